"""What words show of whom they are for, and of their writer's own affairs."""

import re

_ASSENT = (
    r"y(es|ep|up|eah)?|aye|ok(ay)?|sure|fine|great|perfect|agreed?|deal|done|brilliant|lovely"
    r"|excellent|super|grand|good|correct|confirmed|absolutely|certainly|you'?re on|it'?s a date"
    r"|(that|it|this) ?('?s|is) (fine|good|great|ok|okay|perfect|right|correct)( (for|by|with) me)?"
    r"|((that|it) )?(works|suits)( (for )?me)?( fine)?|(sounds|looks) (good|fine|great|right)"
    r"( to me)?|(fine|good|ok) (by|with|for) me|see (you|ya) (then|there)( then)?|i can (do|make) "
    r"(that|it)|i'?ll be there|count me in|let'?s do (that|it)|can do|👍"
)
_STARTS_WITH_ASSENT = re.compile(
    rf"\W*?((hi|hello|hey)\b[^,.!]{{0,20}}\W+)?({_ASSENT})(\s*$|\s*[^\w\s])", re.I
)
_ONLY_ASSENT = re.compile(rf"(\W*?({_ASSENT}|please|thanks?( you)?|cheers)(?!\w))+\W*", re.I)
_RESERVATION = re.compile(r"n'?t\b|\b(no|not|but|if|unless|maybe|might|check|instead)\b", re.I)
_POLITE = re.compile(
    r"\b(thank you|see you|if you (please|would|could|can|will|don'?t mind)(?! \w)"
    r"|(could|can|would|will) you( please)?(?= \w+ (my|our)\b))",
    re.I,
)
_FOR_A_PERSON = re.compile(
    r"\b(you|your|yours|you'(ll|re|d|ve)|u|deal|(how|what) about|in (return|exchange)|shall we"
    r"|let'?s|i (propose|suggest|offer|promise|swear)|truce|between us|together)\b",
    re.I,
)
_BARGAIN = re.compile(
    r"\b(deal|(how|what) about|in (return|exchange)|shall we|i (propose|suggest|offer|promise)"
    r"|truce|what do you (think|say|reckon)|(?<!thank )(you|you'll) (will |can |could |then )?"
    r"(take|get|have|keep|go|move|march|support|stay|leave|attack|hold|cover|help|back|let|do)"
    r"|(support|help|back|cover|let|leave) you|your (\w+ )?(army|fleet|lord|men|side|support))\b",
    re.I,
)
_A_PROMISE = re.compile(
    r"\b(i|we) ?('ll|'d|'m|'re|will|shall|am|are|can|could|would|might|won'?t|plan|intend|think)\b",
    re.I,
)
_CAMPAIGN = r"(the|this|our) (campaign|game|league)"
_LEAVING = re.compile(
    rf"\b((drop|pull|bow|back|duck)(ping|ing)? out|step(ping)? (down|away|back)|withdraw(ing)?"
    rf"|quit(ting)?|resign(ing)?|retir(e|ing)|leav(e|ing)(?= {_CAMPAIGN})|stop playing"
    rf"|call it a day|give up(?= (on )?{_CAMPAIGN}| my (seat|place))"
    rf"|(can'?t|cannot|can no longer|not be able to|won'?t be able to|unable to) "
    rf"(carry on|continue|keep (going|playing|up)|go on|play any ?(more|longer)|commit)"
    rf"|count me out|take me (off|out)|remove me|unsubscribe|i'?m out(?=\W*$| of {_CAMPAIGN})"
    rf"|(find|get|need) (a replacement|some(one|body) (else )?to (take over|replace me)))\b",
    re.I,
)
_MAY_BE_AN_ORDER = re.compile(r"(withdraw|retir|pull|back|step)", re.I)
_OF_ONESELF = re.compile(r"\b(i|i'm|im|i'll|i've|i'd|me|my)\b|^\W*(sorry\W+)?\w+(ing|e to)\b", re.I)
_DENIAL = re.compile(r"(\bnot|n't|\bnever|\byou|\bhe|\bshe|\bthey)( \w+){0,3} $", re.I)
_AWAY = re.compile(
    r"\b(on (holiday|hols|vacation|leave|honeymoon)|in hospital|out of (town|the country|action"
    r"|contact|touch)|offline|abroad|travell?ing|(i|we) ?('m|'re|am|are|'ll be|will be|go|'m going"
    r"|am going)( going to be)? (away|off)|^\W*away|won'?t be (around|back|about|here|online))\b",
    re.I,
)
_WAITING = re.compile(
    r"\b(don'?t|do not) (run|play|process|adjudicate|resolve) (it|this|(the|this) \w+) "
    r"(yet|early|until|till|before)"
    r"|\bwait (\w+ ){0,4}(before|to|with) (you )?(run|play|process|adjudicat|resolv)"
    r"|\bwait (until|till|for) the deadline|\bno early (adjudicat|play)"
    r"|\b(than|not) (run|play|process)\w* (it|this|the \w+) early"
    r"|\bhold off (on )?(running|playing|processing)|\bnot ready yet",
    re.I,
)


def plainly(text: str) -> str:
    return text[:2000].replace("’", "'")


def is_assent(text: str) -> bool:
    """Whether it starts with a yes, and takes nothing back."""
    text = plainly(text)
    return bool(_STARTS_WITH_ASSENT.match(text)) and not _RESERVATION.search(text)


def is_only_assent(text: str) -> bool:
    return len(text) < 80 and is_assent(text) and bool(_ONLY_ASSENT.fullmatch(plainly(text)))


def is_a_bargain(text: str) -> bool:
    """Whether it is surely said to another player, whatever moves it mentions."""
    return _BARGAIN.search(plainly(text)) is not None


def may_be_for_a_person(text: str) -> bool:
    text = _POLITE.sub("", plainly(text))
    marks = _FOR_A_PERSON.search(text) or _A_PROMISE.search(text) or _STARTS_WITH_ASSENT.match(text)
    return bool(marks) or ("?" in text and not _POLITE.search(text))


def speaks_of_leaving(sentence: str) -> bool:
    text = plainly(sentence)
    match = _LEAVING.search(text)
    if match is None or _DENIAL.search(text[: match.start()]):
        return False
    is_of_the_campaign = re.search(_CAMPAIGN, text, re.I) is not None
    if _MAY_BE_AN_ORDER.match(match[0]):
        return is_of_the_campaign or bool(
            re.search(r"(?i)\b(have|need|got) to $", text[: match.start()])
            and _OF_ONESELF.search(text)
            and "out" in match[0]
        )
    return (
        is_of_the_campaign
        or bool(_OF_ONESELF.search(text))
        or match.start() == 0
        or "replace" in match[0]
    )


def speaks_of_a_holiday(sentence: str) -> bool:
    text = plainly(sentence)
    match = _AWAY.search(text)
    is_anothers = match and re.search(
        r"(?i)\b(is|was|were|he's|she's|you're|not|been) $", text[: match.start()]
    )
    return bool(match) and not is_anothers


def asks_to_wait(sentence: str) -> bool:
    return _WAITING.search(plainly(sentence)) is not None

"""Replaces each answer among a seat's lines by the suggestion that it chooses."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.ahead import KEEP, requests_to_keep
from judge.campaign.commands.command import Command, Refused, Request
from judge.campaign.commands.registry import VERBS
from judge.campaign.core.campaign import Campaign
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.choice_words import Answer, answers_in
from judge.campaign.letters.script import Part, Text
from judge.errors import Refusal
from judge.rules.orders import Reading
from judge.rules.prose.headings import WRAPPED_LINE
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import reread
from judge.rules.wording import listing
from judge.store.rows import Deed, Question

_MOST_ANSWERS = 30
_ONE_WORD = re.compile(
    r"\W*(?:just |it'?s |as )?([a-z]+)(?: it| them| that)?(?:,? please|,? thanks)?\W*", re.I
)
_SYNONYMS = {
    "press": "send",
    "talk": "send",
    "message": "send",
    "order": "orders",
    "obey": "orders",
}
_YES_AND_MORE = re.compile(r"(yes\b[^.!;]{0,20}[.!;]) +(\S.*)", re.I)


class Choices(Struct):
    """What a letter's answers do."""

    closed: list[Question] = []
    declined: str | None = None
    """The line that said NO."""
    refusal: Refused | None = None
    commands: list[Request] = []
    has_more_orders: bool = False
    """The letter also gives orders of its own."""
    is_a_whole_list: bool = False
    """It settles whether a list is added to or replaced, which must not be asked again."""

    @property
    def is_an_answer(self) -> bool:
        return bool(self.closed or self.refusal)


def read_texts(to: Addressee, texts: Sequence[Text]) -> list[Reading]:
    lines = [text for text in texts if not text.is_comment]
    signature_at = next((at for at, text in enumerate(lines) if text.ends_a_message), None)
    return read_letter(to, [text.line for text in lines], signature_at)


def with_words_as_numbers(campaign: Campaign, seat: str, script: Sequence[Part]) -> list[Part]:
    """A choice such as "SEND it to Wales" can be made by its first word."""
    numbers = {
        choice.split()[0].rstrip(":").lower(): number
        for question in reversed(campaign.questions(seat))
        for number, choice in question.numbered * bool(question.deeds)
        if choice != "RESIGN"
    }
    numbers |= {word: numbers[meant] for word, meant in _SYNONYMS.items() if meant in numbers}

    def answer(part: Part) -> Part:
        word = _ONE_WORD.fullmatch(part.line if isinstance(part, Text) else part.typed)
        return Text(str(numbers[word[1].lower()])) if word and word[1].lower() in numbers else part

    return [*map(answer, script)] if numbers else list(script)


def with_answers(
    campaign: Campaign, seat: str, letter: OpenLetter, texts: list[Text], has_commands: bool
) -> tuple[list[Text], Choices]:
    to = campaign.addressee(seat)
    divided = [part for text in texts for part in _divided(text)]
    found = _answer_lines(to, divided)
    if not found:
        return texts, Choices()
    why_not = _why_unanswerable(campaign, seat, letter)
    # If nothing asked for these words, they mean whatever they would at any other time.
    is_unasked = why_not and not (letter.tokens and letter.tokens[0].asking)
    if is_unasked and (has_commands or any(each.entries for each in read_texts(to, texts))):
        return texts, Choices()
    typed = "\n".join(divided[at].line for at in found)
    rest = [text for at, text in enumerate(divided) if at not in found]
    try:
        if why_not:
            raise Refusal(why_not)
        answers = [answer for each in found.values() for answer in each]
        chosen, declined = _decided(campaign.questions(seat), answers)
    except Refusal as refusal:
        return rest, Choices(refusal=Refused(typed, str(refusal)))
    orders = {question: choice for question, choice in chosen.items() if not question.deeds}
    deeds = [
        (c, deed) for q, c in chosen.items() if q.deeds for deed in q.deeds[q.choices.index(c)]
    ]
    lines = _as_typed(to, list(orders.values()), campaign.clock.asked[seat].filed)
    lines += [line for _, deed in deeds if deed.verb is None for line in deed.lines]
    has_more_orders = any(each.entries for each in read_texts(to.afresh, rest))
    # In the answer's own place, so that a "but only if" beneath it is not lost.
    at = max(found) + 1 - len(found)
    rest[at:at] = map(Text, lines)
    return rest, Choices(
        closed=[*chosen, *declined],
        declined=typed if declined else None,
        has_more_orders=has_more_orders,
        commands=[each for deed in deeds for each in _requests(campaign, seat, *deed)],
        is_a_whole_list=any(_is_about_a_list(to, question) for question in orders),
    )


def _requests(campaign: Campaign, seat: str, choice: str, deed: Deed) -> list[Request]:
    if deed.verb is None:
        return []
    if deed.verb == KEEP.name:
        return requests_to_keep(campaign, seat, choice, deed.args, deed.lines)
    return [Command(VERBS[deed.verb], choice, deed.args, deed.lines, thread=deed.thread)]


def _divided(text: Text) -> list[Text]:
    match = _YES_AND_MORE.fullmatch(text.line)
    if match and answers_in(match[1]) and not answers_in(text.line):
        return [replace(text, line=each) for each in match.groups()]
    return [text]


def _answer_lines(to: Addressee, texts: Sequence[Text]) -> dict[int, list[Answer]]:
    """By their places. A word that may go on from the line above is none."""
    likely = {at: answers_in(text.line) for at, text in enumerate(texts) if not text.ends_a_message}
    found: dict[int, list[Answer]] = {}
    for at in [at for at in likely if likely[at]][:_MOST_ANSWERS]:
        if any(reading.entries for reading in to.game.read(to.view, texts[at].line)):
            continue
        if at == 0 or at - 1 in found or _stands_apart(to, texts[at - 1], likely[at]):
            found[at] = likely[at]
    return found


def _stands_apart(to: Addressee, above: Text, answers: Sequence[Answer]) -> bool:
    if above.line.endswith((":", "?")) or len(above.line) >= WRAPPED_LINE:
        return False
    readings = read_texts(to.afresh, [above])
    # Under an order, "no" is a second thought.
    is_yes = all(answer.is_yes for answer in answers) and not above.line.endswith(",")
    return not any(each.problem or (each.entries and not is_yes) for each in readings)


def _why_unanswerable(campaign: Campaign, seat: str, letter: OpenLetter) -> str | None:
    token = letter.tokens[0] if letter.tokens else None
    if token and token.letter_id:
        return "If you want the letter that I am holding to be obeyed, reply to it with CONFIRM."
    if not campaign.questions(seat):
        return (
            f"No question of mine is open for {campaign.phase.title}, so this changes nothing. "
            "To give an order, write it out."
        )
    asked = campaign.clock.asked[seat]
    if token:
        mail = token.campaign_id, token.phase, token.seat, token.asking
        is_current = mail == (campaign.id, campaign.phase_number, seat, asked.number)
    else:
        is_current = letter.row.id > asked.last_letter
    if is_current:
        return None
    return (
        "This does not answer the mail with my latest question, so I have done nothing with it. "
        "The question is repeated here: please reply to this mail."
    )


def _decided(
    questions: Sequence[Question], answers: Sequence[Answer]
) -> tuple[dict[Question, str], list[Question]]:
    """The suggestion that is chosen for each question, and the questions that are declined."""
    offers = {number: (each, text) for each in questions for number, text in each.numbered}
    yes, no = ({n for a in answers if a.is_yes == is_yes for n in a.numbers} for is_yes in (1, 0))
    if any(not (answer.is_yes or answer.numbers) for answer in answers):
        if any(answer.is_yes for answer in answers):
            raise Refusal("This says both yes and no. Give just the numbers that you want.")
        return {}, list(questions)
    if not offers:
        raise Refusal("I have made no suggestion for this to choose. Please write the order out.")
    advice = f"Reply with {listing(map(str, offers), 'or')}."
    if unknown := sorted((yes | no) - offers.keys()):
        raise Refusal(f"No suggestion with the number {unknown[0]} is open. {advice}")
    if any(answer.is_for_all for answer in answers) or (len(offers) == 1 and not no):
        yes |= offers.keys() - no
    if yes & no or (not yes and any(answer.is_yes for answer in answers)):
        raise Refusal(f"Which do you mean? {advice}")
    chosen = dict(offers[number] for number in sorted(yes))
    if len(chosen) < len(yes):
        raise Refusal("Some of those are different readings of one line. Choose only one of them.")
    return chosen, [q for q in questions if q.choices and all(n in no for n, _ in q.numbered)]


def _as_typed(to: Addressee, choices: Sequence[str], filed: Sequence[str]) -> list[str]:
    """A letter replaces a list, so what its letter had put on that list must come again."""
    lines = [line for choice in choices for line in _lines_of(to, choice)]
    new = reread(to.game, to.view, lines)
    groups = {getattr(order, "group", None) for order in new} - {None}
    kept = [o.text for o in to.sheet if o.group in groups and o.text in filed and o not in new]
    return kept + lines


def _lines_of(to: Addressee, choice: str) -> list[str]:
    is_read_whole = all(reading.entries for reading in to.game.read(to.view, choice))
    return [choice] if is_read_whole else choice.split("; ")


def _is_about_a_list(to: Addressee, question: Question) -> bool:
    """Whether it asked "as well as, or instead?", which must not be asked of its own answer."""
    lines = [line for choice in question.choices for line in _lines_of(to, choice)]
    return any(order in to.sheet and order.group for order in reread(to.game, to.view, lines))

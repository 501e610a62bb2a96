"""Finding lines such as "On Monday 3 March 2025 at 10:00, Ann <ann@example.org> wrote:"."""

import re
from collections.abc import Iterator, Sequence

from judge.mail.markers import OPENING
from judge.mail.quotes.clues import ADDRESS, BRACKETED_ADDRESS, DATE, TIME, has_timestamp

_VERBS = (
    r"(?:\b(?:wrote|writes|(?:ge)?schrieb(?:en)?|écrit|escribió|escriure|escreveu|scritto|scris"
    r"|schreef|geschreven|skrev|skriver|skrifaði|kirjoitti|kirjutas|rašė|rakstīja|nap[ií]sa[lł]a?"
    r"|napsala?|napisao|pisze|írta|yazdı|написа(?:л|ла|в)?|писала?|пишет|пише|έγραψε|menulis|viết"
    r"|כתב|كتب)(?:\(\w{1,2}\)|/\w{1,2})?(?!\w)|写道|寫道|작성|書きました|のメッセージ|เขียนว่า)"
)
# Searched for in lower-cased text, which is several times faster than ignoring case.
_WROTE = re.compile(_VERBS)
_ENDS_IN_WROTE = re.compile(rf"(?:{_VERBS} ?[:：]?|\b(?:said|says|sent) ?:)$")
_RUNS_ON = re.compile(rf"> ?(?:a |ha )?{_VERBS} ?:")
_QUOTING = re.compile(r"(quoting|zitat von|citando|citeren|citerar|selon|cytowanie) ")
_GMAIL_OF_OLD = re.compile(r"2\d\d\d[/-]\d\d?[/-]\d\d?,? .*(>|\bgmt[+-].*)$")
_GROUPWISE = re.compile(r">>> ?[^>].* >>>")
_OPENS_WITH_DATE = re.compile(r"\W*(?:[^\s\d]+ ){0,4}[^\s\d]?\d")
_ON_A_DAY = re.compile(r"(on|le|am|el|em|op|den|il|w dniu|dne) ")
_IN_FIGURES = re.compile(r"\d[/.-]\d\d?[/.-]\d|\d ?[年년]")
_CLOSES_ADDRESS = re.compile(r">[^<>]{0,30}")
_NAME_OR_ADDRESS = re.compile(r'"[^"]*"|(?<!\S)[^\s@]*@\S*')
_PROSE = re.compile(r"\b(?:my|our|here|these|this|but|please|orders?|moves?|instead)\b")
_DECORATION = "*-_=—– "
_MOST_LINES = 5


def find_attributions(lines: Sequence[str], judge_address: str) -> Iterator[tuple[int, int]]:
    """The first index of each, and that after its last. Empty lines are passed over."""
    bare = [line.lower().strip(_DECORATION) for line in lines]
    floor = 0
    for last, line in enumerate(bare):
        if _is_groupwise(line):
            yield last, (floor := last + 1)
        elif _may_end(line) and (line[0] != ">" or _closes_address(bare, last)):
            start = _start(bare, last, floor)
            following = lines[last + 1] if last + 1 < len(lines) else ""
            if _runs_over(bare, last, floor):
                continue
            text = " ".join(bare[start : last + 1])
            if following.startswith((">", OPENING)) and _heads_marked_quote(text):
                yield start, (floor := last + 1)
            elif text[0] != ">" and _is_attribution(text, start == 0, judge_address):
                # Gmail marks its quotes. If there is neither a mark nor a word above, the quote
                # was trimmed away and the answer follows.
                is_trimmed = start == 0 and line[0] == ">" and "mailto:" not in text
                yield start, (floor := last if is_trimmed else last + 1)


def _is_groupwise(line: str) -> bool:
    return bool(_GROUPWISE.fullmatch(line)) and has_timestamp(line)


def _may_end(line: str) -> bool:
    return line.endswith((":", "：", ">")) or bool(
        _WROTE.search(line[-16:]) or TIME.search(line) or _RUNS_ON.search(line)
    )


def _runs_over(lines: Sequence[str], index: int, floor: int) -> bool:
    if _closes_address(lines, index + 1):
        return True
    following = lines[index + 1] if index + 1 < len(lines) else ""
    is_an_end = following.endswith((":", "：")) or _ENDS_IN_WROTE.search(following[-20:])
    return bool(is_an_end) and following[0] != ">" and _start(lines, index + 1, floor) <= index


def _closes_address(lines: Sequence[str], index: int) -> bool:
    """Wrapped just before the address's ">", so that its end looks quoted."""
    if not (0 < index < len(lines) and _CLOSES_ADDRESS.fullmatch(lines[index])):
        return False
    above = lines[index - 1]
    is_open = above.rfind("<") > above.rfind(">") or above.startswith("mailto:")
    return is_open and above[0] != ">" and "@" in above and lines[index].endswith((":", "："))


def _start(lines: Sequence[str], last: int, floor: int) -> int:
    """A wrapped attribution starts at its date or its writer, never at the typed line above."""
    start, text = last, lines[last]
    for index in range(last - 1, max(last - _MOST_LINES, floor - 1), -1):
        line = lines[index]
        if not line or line[0] == ">" or (line.endswith(":") and not line.endswith("mailto:")):
            break
        if _ON_A_DAY.match(text) and not DATE.search(text):
            break
        if DATE.search(text):
            has_writer = BRACKETED_ADDRESS.search(line) and not ADDRESS.search(text)
            return index if has_writer and _continues(line, text) else start
        if DATE.search(line):
            is_head = _opens_with_a_date(line, text) or BRACKETED_ADDRESS.search(line)
            return index if is_head and _continues(line, text) else start
        if not (line == "<" or line.endswith("<") or _wraps_writer(line, text)):
            break
        start, text = index, f"{line} {text}"
    return start


def _opens_with_a_date(line: str, rest: str) -> bool:
    """The 2000 of "LOSSES Percy 2000" is no year, unless a time or the word for "on" shows it."""
    is_dated = _ON_A_DAY.match(line) or TIME.search(f"{line} {rest}") or _IN_FIGURES.search(line)
    return bool(is_dated and _OPENS_WITH_DATE.match(line))


def _wraps_writer(line: str, rest: str) -> bool:
    return bool(ADDRESS.search(line)) and (" " not in line or not ADDRESS.search(rest))


def _continues(line: str, rest: str) -> bool:
    if _is_prose(line) or _is_prose(rest):
        return False
    if ADDRESS.search(rest) or _WROTE.search(f"{line} {rest}"):
        return True
    return line.endswith(">") and (" " not in rest or bool(TIME.search(rest)))


def _is_prose(text: str) -> bool:
    return bool(_PROSE.search(text) and _PROSE.search(_NAME_OR_ADDRESS.sub("", text)))


def _heads_marked_quote(text: str) -> bool:
    if not text.endswith((":", "：")) or text[0] == ">":
        return False
    return has_timestamp(text) or bool(ADDRESS.search(text) or _WROTE.search(text))


def _is_attribution(text: str, is_first: bool, judge_address: str) -> bool:
    address, date, time = ADDRESS.search(text), DATE.search(text), TIME.search(text)
    if not (address or date or time):
        return False
    if _RUNS_ON.search(text):
        return True
    if _is_prose(text):
        return False
    bracketed, colon = BRACKETED_ADDRESS.search(text), text.endswith((":", "："))
    if _ENDS_IN_WROTE.search(text[-20:]):
        return bool(colon or bracketed or (date and (time or address)))
    if _WROTE.search(text):
        return bool((date and (colon or (time and address))) or (colon and judge_address in text))
    if colon:
        return bool(address and ((date and (time or bracketed)) or _QUOTING.match(text)))
    # At the top of a letter, a name and a date are more likely the player's own heading.
    return not is_first and bool((bracketed and date and time) or _GMAIL_OF_OLD.match(text))

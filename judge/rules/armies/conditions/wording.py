"""Reads a condition, as njudge has it or as a postal player writes it."""

import re

from msgspec.structs import replace

from judge.rules.armies.conditions.condition import Condition, by_the_position, denied, joined
from judge.rules.armies.holdings import Holdings
from judge.rules.orders import Illegal

LONGEST = 200
DEEPEST = 6

_WORD = re.compile(r"[()]|[-–>]+|[^\s(),:;–>-]+")
_IDLE = re.compile(r"\b(both|somehow|after the (fall|autumn|moves)|this (turn|season|year))\b")
_LONGEST_TEST = 14
_OWN = ("i", "we", "my", "our", "me", "us", "mine", "ours")
_KINDS = {"army": "A", "a": "A", "fleet": "F", "f": "F", "unit": ""}
_NUMBERS = {word: n for n, word in enumerate("no one two three four five six".split())}
_SPELT_OUT = {"don't": "do not", "doesn't": "does not", "isn't": "is not", "i'm": "i am"}
_NOT = r"(?:do |does )?(?P<no>not |no longer |fails? to )?"
_IS = r"(?:is |am |are |gets? )(?:still )?(?P<no>not |no longer )?"
_IN = r"(?:in|at) (?P<space>.+)"
_BEATEN = "(?:dislodged|beaten|(?:forced|driven|kicked|thrown) out)"
_MOVE = r"(?P<move>.+) (?:-|to|into) (?P<space>.+?)"
_ATTACK = r"(?P<who>.+?) (?:move|attack|convoy|landing) (?:to|on|into|in|at) (?P<space>.+?)"
_WORKS = "(?:succeeds?|works?|(?:is )?successful|(?:goes|gets?) through|comes? off|goes)"
_FAILS = "fails|bounces|is bounced|is stood off|(?:is )?unsuccessful"
_TAKES = "(?:take|get|capture|keep|gain|hold|win)s?|ha(?:s|ve)(?: taken| got)?|took|got"
# Each gives its kind of test. The first that has only real names in it is taken.
_FORMS = [
    (op, re.compile(pattern))
    for op, pattern in (
        ("succeeds", rf"{_MOVE} {_NOT}{_WORKS}"),
        ("succeeds", rf"{_MOVE} (?P<no>{_FAILS})"),
        ("arrives", rf"{_ATTACK} {_NOT}{_WORKS}"),
        ("arrives", rf"{_ATTACK} (?P<no>{_FAILS})"),
        ("arrives", r"(?P<who>.+?) (?:am |is |are |gets? )?(?P<no>bounce[sd]?|stood off) "
                    r"(?:in|at|from|out of) (?P<space>.+)"),
        ("dislodged", rf"(?P<unit>.+?) {_IS}{_BEATEN}"),
        ("dislodged", rf"(?P<unit>.+?) {_NOT}(?:{_BEATEN}|(?:ha(?:s|ve) to|must) retreat)"),
        ("dislodged", r"(?P<unit>.+?) (?P<no>holds|holds out|stands|survives)"),
        ("attacked", rf"(?P<unit>.+?) (?:is |gets )?{_BEATEN} (?:from|by) (?P<move>.+)"),
        ("dislodged", rf"(?P<who>.+?) {_IS}{_BEATEN} (?:from|in|of) (?P<space>.+)"),
        ("builds", r"(?:(?P<who>.+?) (?:only )?(?:ha(?:ve|s)|gets?|earns?) )?(?P<least>at least )?"
                   r"(?:only |just )?(?P<count>\w+)(?P<more> or more)? builds?"),
        ("removes", r"(?P<who>.+?) (?:(?:ha(?:ve|s)|needs?) to|must) (?:remove|disband)"
                    r"(?: one| a unit)?"),
        ("removes", r"(?P<who>.+?) (?:loses?|(?:am|is|are|go(?:es)?) down) (?:a|one) "
                    r"(?:supply )?(?:cent(?:re|er)|city|dot|sc)"),
        ("owns", rf"(?P<who>.+?) (?:still )?{_NOT}(?:owns?|controls?) (?P<space>.+)"),
        ("takes", rf"(?P<who>.+?) (?:still |also )?{_NOT}(?:{_TAKES}) (?P<space>.+)"),
        ("takes", r"(?P<who>.+?) (?P<no>loses?) (?P<space>.+)"),
        ("takes", rf"(?P<space>.+?) {_IS}(?:taken|captured|held) by (?P<who>.+)"),
        ("takes", rf"(?P<space>.+?) {_NOT}falls? to (?P<who>.+)"),
        ("in", rf"(?P<space>.+?) {_IS}occupied(?: by (?P<who>.+))?"),
        ("in", r"(?P<space>.+?) is (?:still )?(?P<no>empty|vacant|unoccupied|open|free)"),
        ("neutral", r"(?P<space>.+?) (?:is (?:still )?|stays |remains )neutral"),
        ("in", rf"there is (?P<no>no |not )?(?P<who>.+?) {_IN}"),
        ("in", rf"(?P<who>.+?) ha(?:s|ve) (?P<no>no )?(?P<kind>(?:an? )?\w+) {_IN}"),
        ("in", rf"(?P<who>.+?) {_IS}{_IN}"),
        ("in", rf"(?P<who>.+?) (?:ha(?:s|ve) )?{_NOT}(?:occup(?:y|ies|ied)|enter(?:s|ed)?|"
               r"(?:move[sd]?|gets?|got) (?:in)?to|(?:ends? up|stays?|remains?) in|in) "
               r"(?P<space>.+)"),
        ("takes", rf"(?P<space>.+?) {_IS}(?P<who>.+)"),
        ("in", r"(?P<no>no )?(?P<unit>.+)"),
    )
]  # fmt: skip
_BARE = _FORMS[-1][1]
_OF_NOW = re.compile(
    r"there is .*|.* (?:(?:is|am|are) (?:not )?(?:in|at|occupied|empty|vacant)|owns?|controls?)\b.*"
    r"|.* ha(?:s|ve) (?:no|an?) \w+ in .*"
)


def read_condition(holdings: Holdings, seat: str, text: str) -> Condition:
    if len(text) > 2 * LONGEST:
        raise Illegal("That condition is too long. Make it shorter.")
    words = [
        w.strip(".").replace("’", "'")
        for w in _WORD.findall(_IDLE.sub("", text.lower()))
        if w.strip(".")
    ]
    words = " ".join("-" if w[0] in "-–>" else _SPELT_OUT.get(w, w) for w in words).split()
    reader = _Reader(holdings, seat, words)
    found = reader.series(0)
    if reader.at < len(words):
        raise Illegal("Its brackets do not match.")
    return found


class _Reader:
    def __init__(self, holdings: Holdings, seat: str, words: list[str]) -> None:
        self._holdings, self._board, self._seat = holdings, holdings.scenario, seat
        self._words, self.at = words, 0
        self._worded: Condition | None = None
        """The last test, if it had a verb."""

    def _takes(self, *words: str) -> str:
        word = "".join(self._words[self.at : self.at + 1])
        self.at += word in words
        return word if word in words else ""

    def series(self, depth: int) -> Condition:
        """With AND first and then OR, reading from the left gives the usual meaning too."""
        found, has_or = self._one(depth), False
        while link := self._takes("and", "or"):
            if has_or and link == "and":
                raise Illegal("With OR before AND it could mean two things. Add brackets.")
            has_or = link == "or"
            found = joined("or" if has_or else "and", [found, self._one(depth)])
        return found

    def _one(self, depth: int) -> Condition:
        if depth > DEEPEST:
            raise Illegal(f"A condition may be nested {DEEPEST} deep.")
        if self._takes("not"):
            return denied(self._one(depth + 1))
        if self._takes("("):
            inner = self.series(depth + 1)
            if not self._takes(")"):
                raise Illegal("Its brackets do not match.")
            return inner
        rest = [*self._words[self.at : self.at + _LONGEST_TEST], ")"]
        rest = rest[: rest.index(")") + 1]
        ends = [n for n, word in enumerate(rest) if word in ("and", "or", ")")]
        for end in reversed(ends):
            if found := self._test(" ".join(rest[:end])):
                self.at += end
                return found
        raise Illegal(
            f'I cannot test "{" ".join(rest[: ends[0]])}". I can test whether a unit is in a '
            f'space, as in "IF {self._board.powers[0]} ARMY {min(self._board.cities)}", and who '
            "owns one."
        )

    def _test(self, text: str) -> Condition | None:
        if self._worded and (space := self._space(text)):
            # As in "if I take Spain and Portugal". After a denial it could mean two things.
            goes_on = self._worded.op in ("in", "owns", "takes")
            is_plain = self._worded.op == "in" or space in self._board.cities
            return replace(self._worded, space=space) if goes_on and is_plain else None
        for op, form in _FORMS:
            if (match := form.fullmatch(text)) and (found := self._built(op, match.groupdict())):
                found = replace(found, is_to_come=not _OF_NOW.fullmatch(text) and form is not _BARE)
                found = denied(found) if match.groupdict().get("no") else found
                self._worded = None if form is _BARE else found
                return found
        return None

    def _built(self, op: str, said: dict[str, str | None]) -> Condition | None:
        subject = self._subject(f"{said.get('who') or ''} {said.get('kind') or ''}")
        space = self._space(said.get("space") or "")
        if op == "succeeds":
            return self._move(said["move"] or "", space) if space else None
        if unit := said.get("unit"):
            subject, space = self._unit(unit)
        if subject is None or not (space or op in ("builds", "removes")):
            return None
        power, kind = subject
        if op == "attacked":
            attack = self._move(said["move"] or "", space)
            return attack and joined(
                "and", [Condition("dislodged", (), power, kind, space), attack]
            )
        if op == "neutral":
            return None if space in self._holdings.cities else denied(Condition("in", space=space))
        if op == "arrives":
            return self._arrival(power or self._seat, space)
        if op in ("builds", "removes"):
            return None if kind else self._builds(power or self._seat, said)
        if op in ("owns", "takes") and not power:
            return None
        if op == "dislodged":
            return Condition("dislodged", (), power, kind, space)
        if op == "in" or kind or space not in self._board.cities:
            return None if op == "owns" else Condition("in", (), power, kind, space)
        return Condition("owns" if op == "owns" else "takes", (), power, "", space)

    def _move(self, mover: str, to: str) -> Condition | None:
        subject, origin = self._unit(
            re.sub(r"^(\w+ )?(move|attack) (from |of )?|( moves?)$", "", mover)
        )
        if subject is None:
            return None
        there = self._holdings.unit_at(origin) if self._holdings.stage == "movement" else None
        power = subject[0] or (there.power if there else self._seat)
        if self._holdings.stage == "movement" and not (there and there.power == power):
            raise Illegal(f"{power} has no unit in {origin}, so I cannot test its move.")
        return Condition("succeeds", (), power, "", to, origin)

    def _arrival(self, power: str, space: str) -> Condition | None:
        """With a unit of its own there already, the position would not show how the move went."""
        there = Condition("in", power=power, space=space)
        return None if by_the_position(self._holdings, there) else there

    def _builds(self, power: str, said: dict[str, str | None]) -> Condition | None:
        if not (word := said.get("count")):
            return denied(Condition("builds", power=power))
        count = int(word[:2]) if word.isascii() and word.isdigit() else _NUMBERS.get(word)

        def at_least(builds: int) -> Condition:
            return Condition("builds", power=power, count=builds)

        if count is None or said["least"] or said["more"]:
            return None if count is None else at_least(count)
        no_more = denied(at_least(count + 1))
        return joined("and", [at_least(count), no_more]) if count else no_more

    def _space(self, text: str) -> str:
        """A coast makes no difference."""
        name = re.sub(r"^the |/[nsew]c$", "", text)
        by_code = (s for s, code in self._board.abbreviations.items() if code.lower() == name)
        by_end = [s for s in self._board.terrain if s.lower().endswith(f" {name}")]
        exact = next(by_code, None) or self._board.places.find(name)
        return exact or "".join(by_end[:1] * (not by_end[1:]))

    def _unit(self, text: str) -> tuple[tuple[str, str] | None, str]:
        words = text.split()
        for at in range(len(words)):
            before = re.sub(r" ?\b(in|at)$", "", " ".join(words[:at]))
            if (space := self._space(" ".join(words[at:]))) and (subject := self._subject(before)):
                return subject, space
        return None, ""

    def _subject(self, text: str) -> tuple[str, str] | None:
        """The power and the kind, each empty if it may be any."""
        words = [word.removesuffix("'s") for word in text.split()]
        kind = _KINDS[words.pop()] if words and words[-1] in _KINDS else ""
        name = " ".join(words)
        bare = re.sub(r"^(the|an?|any|anyone|anybody|someone|somebody)\b ?| an?$", "", name)
        if not bare or bare in _OWN:
            return self._seat if bare else "", kind
        # By its letter, or by its first three.
        starts = {p: p.removeprefix("Power ").lower() for p in self._board.powers}
        lettered = [p for p, start in starts.items() if name in (start[0], start[:3])]
        names = self._board.power_names
        power = names.find(name) or names.find(bare) or "".join(lettered[:1] * (not lettered[1:]))
        return (power, kind) if power else None

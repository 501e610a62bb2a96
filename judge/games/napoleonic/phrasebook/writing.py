"""What the functions that write canonical orders have in common."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from judge.games.napoleonic.orders import Order
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Match, Shape, Written


def signed(match: Match, line: str) -> str:
    return f"{match['who']}: {line}" if match.values.get("who") else line


def signing(line: str) -> Callable[[Match], str]:
    """Fills in the slots of a line, and starts it with the power that was named, if any."""

    def write(match: Match) -> str:
        lists = {slot: ", ".join(v) for slot, v in match.values.items() if type(v) is tuple}
        return signed(match, line.format_map({**match.values, **lists}))

    return write


def written(shape: Shape, match: Match) -> Sequence[str] | None:
    write = signing(shape.write) if isinstance(shape.write, str) else shape.write
    lines = write(match)
    return [lines] if isinstance(lines, str) else lines


def given(match: Match, **values: object) -> Match:
    return replace(match, values={**match.values, **values})


def also(cues: str, shape: Shape) -> Shape:
    """It needs these too. In `needs` they would count as verbs, and make talk look like orders."""

    def write(match: Match) -> Written:
        is_met = all(match.cues.intersection(either.split("|")) for either in cues.split())
        return written(shape, match) if is_met else None

    return replace(shape, write=write, allows=f"{shape.allows} {cues.replace('|', ' ')}")


def asking(question: str) -> Callable[[Match], Written]:
    """For words that are plainly meant as an order, and leave out what it needs."""

    def write(match: Match) -> Written:
        raise Illegal(question)

    return write


def last_order(match: Match) -> Order | None:
    return next((order for order in match.in_letter[-1:] if isinstance(order, Order)), None)


def orders_of(match: Match, nation: str) -> list[Order]:
    """Those on file, and those of this letter so far."""
    return [order for order in match.earlier if isinstance(order, Order) and order.nation == nation]


def amount(count: str | None, unit: str | None) -> int | None:
    """A division with no number is one."""
    return int(count) if count else 1 if unit == "division" else None

"""Where a battle stands, given all that its two sides and the GM have said."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from judge.rules.battles.battle import WINNER, Battle, Claim, How, Report, Value

Status = Literal["unreported", "incomplete", "unanswered", "disputed", "dice", "settled"]


class Statement(Struct, frozen=True):
    seat: str | None
    """None is the GM."""
    claim: Claim


class Assessment(Struct, frozen=True, kw_only=True):
    status: Status
    report: Report | None = None
    """The result if it is settled, or the one that will stand if it stays unanswered."""
    waiting_for: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The titles of the fields that nobody has given."""


class _Account(Struct):
    """What one party says now."""

    fields: dict[str, Value] = {}
    seen: dict[str, Value] = {}
    """The other side's fields when this one last reported, and did not contradict them."""
    disputes: bool = False
    wants_dice: bool = False


def assess(
    battle: Battle, statements: Sequence[Statement], caretakers: Collection[str] = ()
) -> Assessment:
    """A seat among `caretakers` cannot come to the table, so it counts as asking for dice."""
    accounts = {seat: _Account(wants_dice=seat in caretakers) for seat in battle.seats}
    ruling = _Account()
    conceder = None
    for said in statements:
        if said.claim.battle != battle.id or said.claim.act == "postpone":
            continue
        if said.seat is None:
            _hear(ruling, _Account(), said.claim)
        elif said.claim.act == "concede":
            conceder = conceder or said.seat
        else:
            _hear(accounts[said.seat], accounts[battle.opponent(said.seat).seat], said.claim)
    first, second = accounts.values()
    if ruling.wants_dice:
        return Assessment(status="dice")
    conflicts = _conflicts(first, second)
    uncontested = {k: v for k, v in (first.fields | second.fields).items() if k not in conflicts}
    if ruling.fields and not _missing(battle, uncontested | ruling.fields):
        return _settled(battle, uncontested | ruling.fields, "ruled")
    if conceder:
        # Losses already reported stand, or conceding would be a way to escape them.
        victor = battle.opponent(conceder)
        fields = uncontested | accounts[victor.seat].fields | {WINNER: victor.name}
        is_whole = not _missing(battle, fields)
        return _settled(battle, fields if is_whole else {WINNER: victor.name}, "conceded")
    if first.wants_dice and second.wants_dice:
        return Assessment(status="dice")
    if first.disputes or second.disputes or conflicts:
        return Assessment(status="disputed")
    return _compare(battle, accounts)


def postponements(battle: Battle, statements: Sequence[Statement]) -> int:
    """How many times both sides have asked for more time."""
    granted, asking = 0, set()
    for said in statements:
        if said.claim.battle == battle.id and said.claim.act == "postpone":
            asking.add(said.seat)
            if asking >= set(battle.seats):
                granted, asking = granted + 1, set()
    return granted


def _hear(own: _Account, other: _Account, claim: Claim) -> None:
    if claim.act == "dispute":
        own.disputes, own.wants_dice = True, False
    elif claim.act == "dice":
        own.wants_dice = True
    else:
        differed = not _includes(own, other)
        said = {name: own.fields[name] for name in claim.presumed if name in own.fields}
        own.fields |= other.fields if claim.act == "agree" else claim.fields | said
        own.seen = dict(other.fields)
        own.wants_dice = False
        if claim.act == "agree" or own.fields == other.fields:
            own.disputes = False
        # The other side's dispute ends only by giving way to it, never by repeating oneself.
        if differed and _includes(own, other):
            other.disputes = False


def _includes(own: _Account, other: _Account) -> bool:
    return other.fields.items() <= own.fields.items()


def _compare(battle: Battle, accounts: dict[str, _Account]) -> Assessment:
    first, second = accounts.values()
    merged = first.fields | second.fields
    if not merged:
        undecided = tuple(seat for seat, account in accounts.items() if not account.wants_dice)
        return Assessment(status="unreported", waiting_for=undecided)
    if missing := _missing(battle, merged):
        return Assessment(status="incomplete", waiting_for=battle.seats, missing=missing)
    owners = {field.name: field.owner for field in battle.fields}
    silent = tuple(
        seat
        for seat, account in accounts.items()
        if any(
            (account.seen | account.fields).get(name) != value
            and owners.get(name) != battle.opponent(seat).seat
            for name, value in merged.items()
        )
    )
    if silent:
        report = Report(_with_defaults(battle, merged), "unanswered")
        return Assessment(status="unanswered", report=report, waiting_for=silent)
    return _settled(battle, merged, "agreed")


def _conflicts(first: _Account, second: _Account) -> list[str]:
    return [name for name, value in first.fields.items() if second.fields.get(name, value) != value]


def _missing(battle: Battle, fields: dict[str, Value]) -> tuple[str, ...]:
    needed = {WINNER: "the winner"} | {f.name: f.title for f in battle.fields if f.default is None}
    return tuple(dict.fromkeys(title for name, title in needed.items() if name not in fields))


def _with_defaults(battle: Battle, fields: dict[str, Value]) -> dict[str, Value]:
    return {f.name: f.default for f in battle.fields if f.default is not None} | fields


def _settled(battle: Battle, fields: dict[str, Value], how: How) -> Assessment:
    return Assessment(status="settled", report=Report(_with_defaults(battle, fields), how))

"""Where a battle stands, given all that its two sides and the GM have said."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from judge.rules.battles.battle import WINNER, Battle, Claim, How, Report, Value

Status = Literal["unreported", "incomplete", "unanswered", "disputed", "dice", "settled"]


class Said(Struct, frozen=True):
    seat: str | None
    """None is the GM."""
    claim: Claim


class Standing(Struct, frozen=True, kw_only=True):
    status: Status
    report: Report | None = None
    """The result if it is settled, or the one that will stand if it stays unanswered."""
    waiting_for: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The titles of the fields that nobody has given."""


class _Account:
    """What one party says now."""

    def __init__(self) -> None:
        self.fields: dict[str, Value] = {}
        self.seen: dict[str, Value] = {}
        self.disputes = False
        self.wants_dice = False


def assess(battle: Battle, talk: Sequence[Said]) -> Standing:
    accounts = {seat: _Account() for seat in battle.seats}
    ruling = _Account()
    conceder = None
    for said in talk:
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
        return Standing(status="dice")
    if ruling.fields:
        uncontested = first.fields | second.fields
        for name in _conflicts(first, second):
            del uncontested[name]
        if not _missing(battle, uncontested | ruling.fields):
            return _settled(battle, uncontested | ruling.fields, "ruled")
    if conceder:
        return _settled(battle, {WINNER: battle.opponent(conceder).name}, "conceded")
    if first.wants_dice and second.wants_dice:
        return Standing(status="dice")
    if first.disputes or second.disputes or _conflicts(first, second):
        return Standing(status="disputed")
    return _compare(battle, accounts)


def postponements(battle: Battle, talk: Sequence[Said]) -> int:
    """How many times both sides have asked for more time."""
    granted, asking = 0, set()
    for said in talk:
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
        own.fields |= other.fields if claim.act == "agree" else claim.fields
        own.seen = dict(other.fields)
        own.wants_dice = False
        if claim.act == "agree":
            own.disputes = other.disputes = False


def _compare(battle: Battle, accounts: dict[str, _Account]) -> Standing:
    first, second = accounts.values()
    merged = first.fields | second.fields
    if not merged:
        undecided = tuple(seat for seat, account in accounts.items() if not account.wants_dice)
        return Standing(status="unreported", waiting_for=undecided)
    if missing := _missing(battle, merged):
        return Standing(status="incomplete", waiting_for=battle.seats, missing=missing)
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
        return Standing(status="unanswered", report=report, waiting_for=silent)
    return _settled(battle, merged, "agreed")


def _conflicts(first: _Account, second: _Account) -> list[str]:
    return [name for name, value in first.fields.items() if second.fields.get(name, value) != value]


def _missing(battle: Battle, fields: dict[str, Value]) -> tuple[str, ...]:
    needed = {WINNER: "the winner"} | {f.name: f.title for f in battle.fields if f.default is None}
    return tuple(dict.fromkeys(title for name, title in needed.items() if name not in fields))


def _with_defaults(battle: Battle, fields: dict[str, Value]) -> dict[str, Value]:
    return {f.name: f.default for f in battle.fields if f.default is not None} | fields


def _settled(battle: Battle, fields: dict[str, Value], how: How) -> Standing:
    return Standing(status="settled", report=Report(_with_defaults(battle, fields), how))

"""Where a battle stands, given all that its two sides and the GM have said."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import WINNER, Battle, Claim, Fields, How, Report, Value

Status = Literal["unreported", "incomplete", "unanswered", "queried", "disputed", "dice", "settled"]


class Statement(Struct, frozen=True):
    seat: str | None
    """None is the GM."""
    claim: Claim


class Assessment(Struct, frozen=True, kw_only=True):
    status: Status
    report: Report | None = None
    """The result if it is settled, or the one that will stand if nothing more is said."""
    waiting_for: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The titles of the fields that nobody has given. Dice give those that a report lacks."""
    is_asking: bool = False
    """Nobody has spoken of the fields that are asked."""

    def said(self, battle: Battle) -> Fields:
        """The report's fields, less any that are still being asked about."""
        unsaid = [field.name for field in battle.fields if field.is_asked and self.is_asking]
        fields = self.report.fields if self.report else {}
        return {name: value for name, value in fields.items() if name not in unsaid}


class _Account(Struct):
    """What one party says now."""

    fields: dict[str, Value] = {}
    seen: dict[str, Value] = {}
    """The other side's fields when this one last reported, and did not contradict them."""
    adopted: set[str] = set()
    """The fields that it has only by agreeing to them."""
    is_corrected: bool = False
    """The other side has put right a figure of its own that this one gave."""
    disputes: bool = False
    wants_dice: bool = False


def assess(
    battle: Battle,
    statements: Sequence[Statement],
    caretakers: Collection[str] = (),
    objector: str | None = None,
) -> Assessment:
    """A seat among `caretakers` cannot come to the table, so it counts as asking for dice.

    The `objector` has answered the report, in words that neither accept nor contradict it.
    """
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
            own, other = accounts[said.seat], accounts[battle.opponent(said.seat).seat]
            _hear(own, other, said.claim)
            _correct(
                other, own, [f.name for f in battle.fields if f.owner == said.seat], said.claim
            )
    first, second = accounts.values()
    conflicts = _conflicts(first, second)
    uncontested = {k: v for k, v in (first.fields | second.fields).items() if k not in conflicts}
    if ruling.wants_dice:
        return _diced(battle, first, second, uncontested, ruling.fields)
    if ruling.fields and WINNER in uncontested | ruling.fields:
        return _settled(battle, uncontested | ruling.fields, "ruled")
    if conceder:
        # Losses already reported stand, or conceding would be a way to escape them.
        victor = battle.opponent(conceder)
        fields = uncontested | accounts[victor.seat].fields | {WINNER: victor.name}
        given = {WINNER: victor.name} if battle.missing_from(fields) else fields
        return Assessment(status="settled", report=_report(battle, given, "conceded"))
    if first.wants_dice and second.wants_dice:
        return _diced(battle, first, second, uncontested, {})
    if first.disputes or second.disputes or conflicts:
        return Assessment(status="disputed")
    standing = _compare(battle, accounts)
    if not (first.wants_dice or second.wants_dice):
        standing = _with_question(battle, statements, standing)
    if objector and standing.report and objector in standing.waiting_for:
        return replace(standing, status="queried", waiting_for=(objector,))
    return standing


def postponements(battle: Battle, statements: Sequence[Statement]) -> int:
    """How many times both sides have asked for more time."""
    granted, asking = 0, set()
    for said in statements:
        if said.claim.battle == battle.id and said.claim.act == "postpone":
            asking.add(said.seat)
            if asking >= set(battle.seats):
                granted, asking = granted + 1, set()
    return granted


def _with_question(
    battle: Battle, statements: Sequence[Statement], standing: Assessment
) -> Assessment:
    asked = {field.name for field in battle.fields if field.is_asked}
    claims = (said.claim for said in statements if said.claim.battle == battle.id)
    is_answered = any(claim.act == "agree" or asked & claim.fields.keys() for claim in claims)
    if is_answered or not (asked and standing.report):
        return standing
    if standing.status == "settled":
        standing = replace(standing, status="unanswered", waiting_for=battle.seats)
    return replace(standing, is_asking=True)


def _hear(own: _Account, other: _Account, claim: Claim) -> None:
    if claim.act == "dispute":
        own.disputes, own.wants_dice = True, False
    elif claim.act == "dice":
        own.wants_dice = True
    else:
        differed = not _includes(own, other)
        said = {name: own.fields[name] for name in claim.presumed if name in own.fields}
        is_agreeing = claim.act == "agree"
        own.adopted |= other.fields.keys() - own.fields.keys() if is_agreeing else set()
        own.adopted -= claim.fields.keys()
        own.fields |= other.fields if is_agreeing else claim.fields | said
        own.seen = dict(other.fields)
        own.wants_dice = own.is_corrected = False
        if is_agreeing or own.fields == other.fields:
            own.disputes = False
        # The other side's dispute ends only by giving way to it, never by repeating oneself.
        if differed and _includes(own, other):
            other.disputes = False


def _correct(other: _Account, owner: _Account, owned: Sequence[str], claim: Claim) -> None:
    """A side's later word on its own losses replaces the other's, and is no dispute."""
    for name in claim.fields.keys() & owned:
        if other.fields.get(name, owner.fields[name]) != owner.fields[name]:
            del other.fields[name]
            other.is_corrected |= name not in other.adopted


def _includes(own: _Account, other: _Account) -> bool:
    return other.fields.items() <= own.fields.items()


def _diced(
    battle: Battle, first: _Account, second: _Account, uncontested: Fields, ruled: Fields
) -> Assessment:
    """Dice never overrule a winner whom both have named, or whose report only lacks figures."""
    shared = dict(first.fields.items() & second.fields.items())
    kept = {**(shared if first.disputes or second.disputes else uncontested), **ruled}
    if WINNER in shared or (WINNER in kept and battle.missing_from(kept)):
        return _settled(
            battle, dict(sorted(kept.items())), "ruled" if WINNER in ruled else "agreed"
        )
    return Assessment(status="dice")


def _compare(battle: Battle, accounts: dict[str, _Account]) -> Assessment:
    first, second = accounts.values()
    merged = first.fields | second.fields
    asking = [seat for seat, account in accounts.items() if account.wants_dice]
    undecided = tuple(seat for seat in accounts if seat not in asking)
    if not merged:
        return Assessment(status="unreported", waiting_for=undecided)
    missing = battle.missing_from(merged)
    if WINNER not in merged:
        return Assessment(status="incomplete", waiting_for=battle.seats, missing=missing)
    owners = {field.name: field.owner for field in battle.fields}
    silent = tuple(
        seat
        for seat, account in accounts.items()
        if account.is_corrected
        or any(
            (account.seen | account.fields).get(name) != value
            and owners.get(name) != battle.opponent(seat).seat
            for name, value in merged.items()
        )
    )
    report = _report(battle, merged, "unanswered" if silent else "agreed")
    if missing and not asking:
        return Assessment(
            status="incomplete", report=report, waiting_for=undecided, missing=missing
        )
    if missing:
        # The side that has not asked for dice has its time to give the figures that it knows.
        owing = {field.owner for field in battle.fields if field.title in missing}
        silent = tuple(seat for seat in undecided if seat in silent or owing & {seat, None})
    if silent:
        return Assessment(status="unanswered", report=report, waiting_for=silent, missing=missing)
    return _settled(battle, merged, "agreed")


def _conflicts(first: _Account, second: _Account) -> list[str]:
    return [name for name, value in first.fields.items() if second.fields.get(name, value) != value]


def _report(battle: Battle, fields: Fields, how: How) -> Report:
    defaults = {f.name: f.default for f in battle.fields if f.default is not None}
    return Report(defaults | dict(fields), how)


def _settled(battle: Battle, fields: Fields, how: How) -> Assessment:
    report, missing = _report(battle, fields, how), battle.missing_from(fields)
    return Assessment(status="settled", report=report, missing=missing)

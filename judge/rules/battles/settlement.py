"""Where a battle stands, given all that its two sides and the GM have said."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import (
    BY_DICE,
    CONCEDED,
    DRAW,
    WINNER,
    Battle,
    Claim,
    Fields,
    How,
    Report,
    Value,
)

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
    conceded: tuple[str, ...] = ()
    """The sides that have given up a battle which others go on with."""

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
    caretakers = () if battle.is_casual else caretakers
    accounts = {s.seat: _Account(wants_dice=set(s.seats) <= set(caretakers)) for s in battle.sides}
    ruling, conceders = _hear_all(battle, statements, accounts)
    found = _weighed(battle, statements, accounts, ruling, conceders, objector)
    if not conceders or found.status == "settled":
        return found
    return replace(found, conceded=tuple(battle.side_of(seat).name for seat in conceders))


def _weighed(
    battle: Battle,
    statements: Sequence[Statement],
    accounts: dict[str, _Account],
    ruling: _Account,
    conceders: Sequence[str],
    objector: str | None,
) -> Assessment:
    uncontested = _merged(accounts.values())
    for name in _conflicts(accounts.values()):
        del uncontested[name]
    fighting = {seat: account for seat, account in accounts.items() if seat not in conceders}
    if ruling.wants_dice:
        return _diced(battle, list(accounts.values()), uncontested, ruling.fields)
    if ruling.fields and WINNER in uncontested | ruling.fields:
        return _settled(battle, uncontested | ruling.fields, "ruled")
    if len(fighting) == 1:
        # Losses already reported stand, or conceding would be a way to escape them.
        ((seat, account),) = fighting.items()
        fields = uncontested | account.fields | {WINNER: battle.side_of(seat).name}
        given = {WINNER: fields[WINNER]} if battle.missing_from(fields) else fields
        return Assessment(status="settled", report=_report(battle, given, "conceded"))
    if all(account.wants_dice for account in fighting.values()):
        return _diced(battle, list(fighting.values()), uncontested, {})
    if any(account.disputes for account in fighting.values()) or _conflicts(fighting.values()):
        return Assessment(status="disputed")
    standing = _compare(battle, fighting)
    if not any(account.wants_dice for account in fighting.values()):
        standing = _with_question(battle, statements, standing)
    awaited = tuple(s for seat in standing.waiting_for for s in battle.side_of(seat).seats)
    if objector and standing.report and objector in awaited:
        return replace(standing, status="queried", waiting_for=(objector,))
    is_idle = battle.is_casual and standing.status == "unreported"
    return replace(standing, waiting_for=() if is_idle else awaited)


def report_to_play(battle: Battle, assessment: Assessment) -> Report | None:
    is_diced = assessment.status == "dice" or battle.if_unplayed == "dice"
    if assessment.conceded and is_diced and assessment.report is None:
        return Report({CONCEDED + name: True for name in assessment.conceded}, "diced")
    is_by_request = assessment.status == "dice" and battle.if_unplayed != "dice"
    return BY_DICE if is_by_request else assessment.report


def postponements(battle: Battle, statements: Sequence[Statement]) -> int:
    """How many times both sides have asked for more time."""
    granted, asking = 0, set()
    for said in statements:
        if said.claim.battle == battle.id and said.claim.act == "postpone":
            asking.add(said.seat and battle.side_of(said.seat).seat)
            if asking >= {side.seat for side in battle.sides}:
                granted, asking = granted + 1, set()
    return granted


def _hear_all(
    battle: Battle, statements: Sequence[Statement], accounts: dict[str, _Account]
) -> tuple[_Account, list[str]]:
    """Fills in each side's account. Returns the GM's, and the sides that have given up."""
    ruling, conceders, latest_last = _Account(), list[str](), list(accounts)
    for said in statements:
        if said.claim.battle != battle.id or said.claim.act == "postpone":
            continue
        if said.seat is None:
            _hear(ruling, [], said.claim)
            continue
        seat = battle.side_of(said.seat).seat
        if said.claim.act == "concede":
            # The last side left has nobody to concede to.
            if seat not in conceders and len(conceders) < len(accounts) - 1:
                conceders.append(seat)
            continue
        latest_last = [*(each for each in latest_last if each != seat), seat]
        others = [accounts[each] for each in latest_last[:-1]]
        _hear(accounts[seat], others, said.claim)
        owned = [field.name for field in battle.fields if field.owner == seat]
        for other in others:
            _correct(other, accounts[seat], owned, said.claim)
    return ruling, conceders


def _with_question(
    battle: Battle, statements: Sequence[Statement], standing: Assessment
) -> Assessment:
    is_drawn = standing.report is not None and standing.report.winner == DRAW
    asked = {f.name for f in battle.fields if f.is_asked and not (f.is_for_a_win and is_drawn)}
    claims = (said.claim for said in statements if said.claim.battle == battle.id)
    is_answered = any(claim.act == "agree" or asked & claim.fields.keys() for claim in claims)
    if is_answered or not (asked and standing.report):
        return standing
    if standing.status == "settled":
        everybody = tuple(side.seat for side in battle.sides)
        standing = replace(standing, status="unanswered", waiting_for=everybody)
    return replace(standing, is_asking=True)


def _hear(own: _Account, others: Sequence[_Account], claim: Claim) -> None:
    if claim.act == "dispute":
        own.disputes, own.wants_dice = True, False
    elif claim.act == "dice":
        own.wants_dice = True
    else:
        differed, theirs = [each for each in others if not _includes(own, each)], _merged(others)
        said = {name: own.fields[name] for name in claim.presumed if name in own.fields}
        is_agreeing = claim.act == "agree"
        own.adopted |= theirs.keys() - own.fields.keys() if is_agreeing else set()
        own.adopted -= claim.fields.keys()
        own.fields |= theirs if is_agreeing else claim.fields | said
        own.seen = theirs
        own.wants_dice = own.is_corrected = False
        if is_agreeing or own.fields == theirs:
            own.disputes = False
        # Another side's dispute ends only by giving way to it, never by repeating oneself.
        for other in differed:
            other.disputes &= not _includes(own, other)


def _merged(accounts: Iterable[_Account]) -> dict[str, Value]:
    return {name: value for account in accounts for name, value in account.fields.items()}


def _correct(other: _Account, owner: _Account, owned: Sequence[str], claim: Claim) -> None:
    """A side's later word on its own losses replaces the other's, and is no dispute."""
    for name in claim.fields.keys() & owned:
        if other.fields.get(name, owner.fields[name]) != owner.fields[name]:
            del other.fields[name]
            other.is_corrected |= name not in other.adopted


def _includes(own: _Account, other: _Account) -> bool:
    return other.fields.items() <= own.fields.items()


def _diced(
    battle: Battle, accounts: Sequence[_Account], uncontested: Fields, ruled: Fields
) -> Assessment:
    """Dice never overrule a winner whom both have named, or whose report only lacks figures."""
    shared = dict(set.intersection(*(set(each.fields.items()) for each in accounts)))
    kept = {**(shared if any(each.disputes for each in accounts) else uncontested), **ruled}
    if WINNER in shared or (WINNER in kept and battle.missing_from(kept)):
        how: How = "ruled" if WINNER in ruled else "agreed"
        return _settled(battle, dict(sorted(kept.items())), how)
    return Assessment(status="dice")


def _compare(battle: Battle, accounts: dict[str, _Account]) -> Assessment:
    merged = _merged(accounts.values())
    asking = [seat for seat, account in accounts.items() if account.wants_dice]
    undecided = tuple(seat for seat in accounts if seat not in asking)
    if not merged:
        return Assessment(status="unreported", waiting_for=undecided)
    missing = battle.missing_from(merged)
    if WINNER not in merged:
        return Assessment(status="incomplete", waiting_for=tuple(accounts), missing=missing)
    owners = {field.name: field.owner for field in battle.fields}
    silent = tuple(
        seat
        for seat, account in accounts.items()
        if account.is_corrected
        or any(
            (account.seen | account.fields).get(name) != value
            and owners.get(name) not in [side.seat for side in battle.opponents(seat)]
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


def _conflicts(accounts: Collection[_Account]) -> set[str]:
    merged = _merged(accounts)
    return {
        name for each in accounts for name, value in each.fields.items() if merged[name] != value
    }


def _report(battle: Battle, fields: Fields, how: How) -> Report:
    defaults = {f.name: f.default for f in battle.fields if f.default is not None}
    return Report(defaults | dict(fields), how)


def _settled(battle: Battle, fields: Fields, how: How) -> Assessment:
    report, missing = _report(battle, fields, how), battle.missing_from(fields)
    return Assessment(status="settled", report=report, missing=missing)

"""A letter's way through the judge: identify, read, hold or obey, answer."""

from judge.campaign.commands.command import Refused
from judge.campaign.core.actor import Actor
from judge.campaign.core.home import UnitOfWork
from judge.campaign.letters.answering import answer
from judge.campaign.letters.fates import Fate, Late, Obeyed
from judge.campaign.letters.obeying import obey
from judge.campaign.letters.opening import OpenLetter, open_letter, put_away
from judge.campaign.letters.reading.whole_letter import read
from judge.campaign.letters.sender.admission import admit, vouched_for
from judge.campaign.letters.sender.confirmation import confirmations
from judge.campaign.letters.sender.identity import identify
from judge.campaign.letters.timing import reason_to_wait, times_of
from judge.store.rows import LetterRow


def handle(
    work: UnitOfWork, row: LetterRow, *, take_late: bool, confirmed_by: str | None = None
) -> Fate:
    """If it is `Late`, nothing that was done for it may be kept."""
    letter = open_letter(work, row)
    fate = _decide(letter, take_late, confirmed_by)
    if not isinstance(fate, Late):
        answer(letter, fate)
        put_away(letter)
    return fate


def _decide(letter: OpenLetter, take_late: bool, confirmed_by: str | None) -> Fate:
    # A letter that the GM has released is proven before it is read.
    is_confirmed = confirmed_by is not None or letter.row.is_proven
    actor = vouched_for(letter, confirmed_by) if is_confirmed else admit(letter)
    if not isinstance(actor, Actor):
        return actor

    answers_requests = not is_confirmed and actor.address is not None
    outcomes = _release(letter, actor, take_late) if answers_requests else []
    refusals = [each for each in outcomes if isinstance(each, Refused)]
    if late := next((each for each in outcomes if isinstance(each, Late)), None):
        return late
    if has_released := len(outcomes) > len(refusals):
        # What was released may have changed the campaign, or made a stranger a member of it.
        actor = identify(letter)

    contents = read(actor, letter)
    if answers_requests:
        contents = contents.with_confirmations_done(refusals)
    if has_released and not (contents.has_orders or contents.requests):
        return Obeyed(actor, None)

    if wait := reason_to_wait(letter, actor, contents, is_confirmed, take_late):
        return wait
    return Obeyed(actor, obey(actor, letter.mail, contents, *times_of(letter, actor)))


def _release(letter: OpenLetter, actor: Actor, take_late: bool) -> list[Fate | Refused]:
    """Handle each held letter that this one confirms, as of its first arrival."""
    return [
        held
        if isinstance(held, Refused)
        else handle(letter.work, held, take_late=take_late, confirmed_by=actor.address)
        for held in confirmations(letter, actor)
    ]

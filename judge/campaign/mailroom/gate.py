"""The one gate through which anything worked out from a seat's view reaches another seat.

A campaign notes each private view that is asked of it. So a command need do nothing to be safe:
whatever it says after such a look is withheld from a rival, and the attempt is announced.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.people import who_plays
from judge.campaign.mailroom.announcements import announce
from judge.errors import Refusal
from judge.rules.events import UMPIRE
from judge.rules.wording import listing


def announce_look(campaign: Campaign, seat: str | None, deed: str, by: Actor | None = None) -> None:
    """A GM or deputy who plays may see a rival's secrets, but never unknown. None is every seat."""
    address, office = (by and by.address) or campaign.work.config.gm, by.office if by else "GM"
    if not campaign.may_see(address, seat):
        text = f"The {office}, {who_plays(campaign, address)}, {deed}."
        announce(campaign, "gm", f"The {office} has seen a rival's orders", text)


def shown(actor: Actor, seat: str, text: str) -> str:
    """The text, or for a rival of that seat nothing."""
    address = actor.address or actor.work.config.gm
    return text if actor.need_campaign().may_see(address, seat) else ""


@contextmanager
def withholding(actor: Actor, keyword: str) -> Iterator[None]:
    """Around a command of the GM's or the deputy's, whose refusal may quote a hand or a sheet."""
    campaign, address = actor.campaign, actor.address or actor.work.config.gm
    if campaign is None:
        yield
        return
    campaign.looked_at.clear()
    try:
        yield
    except Refusal:
        rivals = [seat for seat in campaign.looked_at if not campaign.may_see(address, seat)]
        if not rivals:
            raise
        # That it was refused is itself a clue.
        own = listing(campaign.seats_of(address))
        rivals = ["another side"] if UMPIRE in rivals else rivals
        what = f"{keyword} for {listing(rivals)}"
        text = (
            f"The {actor.office}, {who_plays(campaign, address)}, sent a {what}, which was refused."
        )
        announce(campaign, "gm", f"A refused {what}", text)
        raise Refusal(
            f"Nothing was done. You play {own}, so I cannot say why: the reason could show what "
            f"{listing(rivals)} holds or has ordered. Everybody is told that you tried. A deputy "
            "who holds no seat would be given the reason."
        ) from None

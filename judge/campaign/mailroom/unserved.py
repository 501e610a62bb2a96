"""Letters that the server lists but will not give. Phases wait a day for one, and then go on."""

from datetime import timedelta

from judge.campaign.core.home import UnitOfWork
from judge.campaign.mailroom.notices import Notice
from judge.campaign.mailroom.outbox import Draft, send, tell_gm
from judge.mail.faults import Unserved
from judge.store.rows import MemberRow

WAITED_FOR = timedelta(days=1)
# More than this is a broken server, and an outage never plays a turn.
MOST_PASSED_OVER = 3


class LetterUnserved(Notice):
    template = "post.txt"
    folder: str
    sender: str | None
    said: str
    is_waited_for: bool


class YourLetterUnserved(Notice):
    template = "post.txt"


def is_waited_for(work: UnitOfWork, letter: Unserved) -> bool:
    """The first time, this tells the GM, and its writer if he plays."""
    sender, key = letter.sender, f"told of/{letter.folder}/{letter.uidvalidity}/{letter.uid}"
    is_player = work.tx.count(MemberRow, address=sender, role="player") > 0
    may_matter = is_player or sender in (None, work.config.gm)
    told = work.flag(key)
    if told is None or told > work.now:
        work.set_flag(key)
    if told is None:
        tell_gm(work, LetterUnserved(letter.folder, sender, letter.said, may_matter))
        if sender and is_player:
            send(work, sender, Draft(YourLetterUnserved()))
    return may_matter and (told is None or work.now - told < WAITED_FOR)

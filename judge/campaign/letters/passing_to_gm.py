"""A letter from which nothing was taken goes to the GM, unless that would show a rival's plans."""

from msgspec import Struct

from judge.campaign.commands.messages import LONGEST_MESSAGE
from judge.campaign.core import people, tone
from judge.campaign.core.actor import Actor
from judge.campaign.letters.limits import DAY
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.mailroom import notices, threads
from judge.campaign.play.questions import offer, shortened
from judge.rules.prose.sentences import sentences_in
from judge.store.rows import Deed, MailRow, MemberRow, Question, Thread

MOST_PASSED_ON = 5
"""From one address in a day."""
_UNASKED = "unasked/"


class Heard(Struct, frozen=True):
    said: str = ""
    """For the receipt."""
    offer: Question | None = None
    is_a_repeat: bool = False


def let_the_gm_hear(actor: Actor, contents: Contents, *, may_offer: bool) -> Heard:
    """`may_offer` unless a YES is already wanted for something else."""
    work, campaign, lines = actor.work, actor.campaign, _within_limit(contents.words)
    sent = work.tx.all(MailRow, caused_by=actor.address, created_at__from=work.now - DAY)
    topics = [mail.topic for mail in sent if (mail.thread or "").startswith(_UNASKED)]
    if threads.words_topic(lines) in topics:
        return Heard("I have already passed these words on.", is_a_repeat=True)
    if len(topics) >= MOST_PASSED_ON:
        return Heard(
            f"I pass on {MOST_PASSED_ON} such letters a day, so not this one. For the GM to see "
            "it, start it with GM:",
            is_a_repeat=True,
        )
    if campaign is None:
        is_a_player = work.tx.count(MemberRow, address=work.config.gm, role="player")
        return Heard() if is_a_player else _pass(actor, "GM", lines)
    is_secret = actor.seat is not None and any(_is_of_the_game(contents, line) for line in lines)
    if office := people.confidant(campaign, actor.seat) if is_secret else "GM":
        return _pass(actor, office, lines)
    plays = people.who_plays(campaign, work.config.gm).removeprefix("who ")
    why = f"The GM {plays}, so I have not passed this on."
    if not may_offer:
        return Heard(f"{why} If you want that, send it again after GM:")
    deed = Deed("press", lines=tuple(lines), thread=Thread(key=threads.new_key(), office="GM"))
    return Heard(offer=offer("\n".join(lines), why, "SEND it to the GM", deed))


def _is_of_the_game(contents: Contents, line: str) -> bool:
    """ "Drop out" and "hold the turn" only sound like orders."""
    return any(
        contents.ear.names_the_game(each)
        if tone.speaks_of_leaving(each) or tone.speaks_of_a_holiday(each)
        else contents.ear.touches_the_game(each)
        for each in sentences_in(line)
    )


def _pass(actor: Actor, office: people.Office, lines: list[str]) -> Heard:
    to = Thread(key=_UNASKED + threads.new_key(), office=office)
    actor.work.caused_by = actor.address
    threads.pass_on(actor, to, notices.ForTheGm(threads.speaker(actor, to), actor.address, lines))
    actor.work.caused_by = None
    whom = "the GM" if office == "GM" else "the GM's deputy, who holds no seat"
    return Heard(f"I have passed your letter to {whom}. Any answer will come through me.")


def _within_limit(lines: list[str]) -> list[str]:
    return shortened("\n".join(lines), LONGEST_MESSAGE).split("\n")

"""Records what became of a letter, and tells whoever should know."""

from judge.campaign.core.passwords import without_password
from judge.campaign.letters import fates
from judge.campaign.letters.limits import may_answer_stranger
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.receipt import send_receipt
from judge.campaign.letters.sender.confirmation import ask_to_confirm, offer_address
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, send, tell_gm, tell_gm_once
from judge.campaign.mailroom.refusals import report_bounce


def answer(letter: OpenLetter, fate: fates.Fate) -> None:
    work, row, mail = letter.work, letter.row, letter.mail
    work.tx.update(row, status="read" if isinstance(fate, fates.Obeyed) else "ignored")
    match fate:
        case fates.Obeyed(actor, receipt) if receipt:
            send_receipt(actor, receipt, mail.message_id)
            if actor.is_handed_in:
                deed = f"The GM handed in orders for {actor.seat}."
                put_on_record(actor.need_campaign(), "gm", deed)
        case fates.Held():
            ask_to_confirm(letter, fate)
        case fates.Automatic() if mail.bounce:
            report_bounce(work, mail.bounce, row.arrived_at)
        case fates.FromAStranger() if not mail.is_junk:
            _turn_away(letter)
        case fates.OverTheLimit(most, is_news=True) if mail.sender:
            send(work, mail.sender, Draft(notices.TooMany(mail.sender, most), kind="receipt"))
            tell_gm(work, notices.TooMany(mail.sender, most))
        case fates.MisnamedFile(why):
            path = f"{row.file_campaign}/{row.file_seat}.txt"
            work.home.troubles.append(f"The order file {path} was not filed. {why}")
            lines = [without_password(line.text) for line in letter.lines]
            tell_gm(work, notices.MisnamedFile(path, why, lines))
    if isinstance(fate, fates.Obeyed):
        offer_address(letter, fate.actor)


def _turn_away(letter: OpenLetter) -> None:
    """The answer names no campaign and no player, and is the same whatever the letter said."""
    work, mail = letter.work, letter.mail
    tell_gm_once(work, f"stranger/{work.now.date()}", notices.StrangerWrote(mail.sender))
    if mail.sender and mail.dmarc != "fail" and may_answer_stranger(work, mail.sender, 1):
        draft = Draft(notices.Stranger(), "stranger", in_reply_to=mail.message_id, with_token=False)
        send(work, mail.sender, draft)

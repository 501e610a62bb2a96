"""Decides what becomes of one letter: obeyed, held for CONFIRM, or passed over."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from judge.campaign.commands.syntax import Command
from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import RESTORED, UnitOfWork
from judge.campaign.core.options import named_seat
from judge.campaign.core.passwords import without_password
from judge.campaign.letters import confirmation
from judge.campaign.letters.identity import Actor, identify, is_proven, known_tokens
from judge.campaign.letters.reading import Contents, sort_script
from judge.campaign.letters.receipt import Receipt, obey, send_receipt
from judge.campaign.letters.script import commands, own_lines, read_script, with_subject
from judge.campaign.mailroom.outbox import Draft, notice, put_on_record, send, tell_gm
from judge.campaign.mailroom.sending import report_undeliverable
from judge.errors import Refusal
from judge.mail.letters import read_letter, transcript
from judge.mail_types import Arrival, Bounce, OrderFile
from judge.store.rows import LetterRow, MailRow, MemberRow, PhaseRow


class Late(Exception):
    """The letter came after its phase closed, and must wait until that has been played."""

    def __init__(self, phase: int) -> None:
        self.phase = phase


class Handling:
    def __init__(self, work: UnitOfWork, row: LetterRow, *, take_late: bool) -> None:
        self._work = work
        self._row = row
        self._take_late = take_late
        file = OrderFile(row.file_campaign, row.file_seat or "") if row.file_campaign else None
        self._arrival = Arrival(row.raw, row.size, row.arrived_at, row.fingerprint, file)
        authserv_id = work.config.imap.authserv_id if work.config.imap else None
        self._letter = read_letter(self._arrival, work.config.address, authserv_id)
        self._tokens = known_tokens(work, self._letter)
        self._token = next((t for t in self._tokens if t.address == self._letter.sender), None)
        self._lines = with_subject(self._letter, own_lines(self._letter.lines, self._sent_texts()))
        self._script = read_script(self._lines)

    def handle(self) -> None:
        work, letter = self._work, self._letter
        if letter.automatic:
            work.tx.update(self._row, status="ignored")
            if letter.bounce:
                _report_bounce(work, letter.bounce)
        elif self._arrival.order_file:
            self._handle_file(self._arrival.order_file)
        else:
            self._handle_mail()
        self._finish()

    def submit(self, actor: Actor, written: datetime, *, check: bool) -> Receipt:
        """Obey an order file that the GM hands in at the terminal, whatever the clock says."""
        contents = sort_script(actor, self._script)
        if check:
            # A ROLL that was shown and then taken back would be a look at the real dice.
            contents.commands = [
                each if each.verb in ("mistyped", "refused") else replace(each, verb="unchecked")
                for each in contents.commands
            ]
        receipt = obey(actor, self._letter, contents, written, self._work.now)
        receipt.is_check = check
        self._work.tx.update(self._row, status="read")
        self._finish()
        return receipt

    def release(self, by: str | None) -> None:
        """Obey a held letter as of its first arrival. `by` is None if the GM releases it."""
        work, row = self._work, self._row
        work.tx.update(row, is_proven=True)
        actor = self._identify()
        if by is None or by != actor.address:
            # Somebody else can vouch for a seat's orders, but not for the sender's own powers.
            actor.office = None
            if row.campaign_id and row.seat:
                campaign = Campaign.with_id(work, row.campaign_id)
                actor = Actor(work=work, campaign=campaign, seat=row.seat)
        self._go_on(actor, sort_script(actor, self._script), is_confirmed=True)
        self._finish()

    def _identify(self) -> Actor:
        letter = self._letter
        if letter.sender is None:
            return Actor(work=self._work, is_stranger=True)
        return identify(self._work, letter.sender, letter.subject, self._script, self._token)

    def _handle_file(self, file: OrderFile) -> None:
        work = self._work
        try:
            campaign = Campaign.named(work, file.campaign)
            seat = named_seat(file.seat, list(campaign.row.seats))
        except Refusal as refusal:
            path = f"{file.campaign}/{file.seat}.txt"
            work.home.troubles.append(f"The order file {path} was not filed. {refusal}")
            lines = [without_password(line.text) for line in self._lines]
            tell_gm(work, notice(work, "misnamed_file", path=path, why=str(refusal), lines=lines))
            work.tx.update(self._row, status="ignored")
            return
        work.tx.update(self._row, is_proven=True)
        actor = Actor(work=work, campaign=campaign, seat=seat)
        self._go_on(actor, sort_script(actor, self._script))
        if self._row.status == "read":
            put_on_record(campaign, "gm", f"The GM handed in orders for {seat}.")

    def _handle_mail(self) -> None:
        work, row, letter = self._work, self._row, self._letter
        actor = self._identify()
        if actor.address is None or (actor.is_stranger and not self._is_applying()):
            self._handle_stranger()
            return
        unproven = confirmation.letters_today(work, actor.address, proven=False)
        guessing = unproven >= 2 * confirmation.MOST_UNPROVEN_LETTERS
        if not is_proven(actor, letter, self._script, self._token, guessing):
            self._hold(actor, "failed" if letter.dmarc == "fail" else "unproven")
            return
        count = confirmation.letters_today(work, actor.address, proven=True)
        work.tx.update(row, is_proven=True)
        plays = actor.office or work.tx.count(MemberRow, address=actor.address, role="player")
        most = confirmation.MOST_LETTERS if plays else confirmation.MOST_LETTERS_OF_AN_ONLOOKER
        if count >= most:
            work.tx.update(row, status="ignored")
            if count == most and not actor.is_stranger:
                text = notice(work, "too_many", address=actor.address, most=most)
                send(work, actor.address, Draft(text=text, kind="receipt"))
                tell_gm(work, text)
        elif actor.conflict:
            self._hold(actor, "conflict", conflict=actor.conflict)
        else:
            self._confirm_and_go_on(actor)

    def _is_applying(self) -> bool:
        asked_to_confirm = self._token is not None and self._token.letter_id is not None
        return asked_to_confirm or bool(commands(self._script, "join", "watch"))

    def _handle_stranger(self) -> None:
        """One who answers a seat's mail is most likely its player, at another address."""
        for token in self._tokens[:1]:
            if token.campaign_id and token.seat and self._lines:
                campaign = Campaign.with_id(self._work, token.campaign_id)
                if token.address in campaign.addresses(token.seat):
                    actor = Actor(work=self._work, campaign=campaign, seat=token.seat)
                    self._hold(actor, "other address")
                    return
        confirmation.turn_away(self._work, self._row, self._letter)

    def _confirm_and_go_on(self, actor: Actor) -> None:
        refusals, released = [], False
        for command in commands(self._script, "confirm")[: confirmation.MOST_UNPROVEN_LETTERS]:
            try:
                held = confirmation.held_letter(actor, command, self._token)
            except Refusal as refusal:
                refusals.append(Command("refused", command.typed, (str(refusal),)))
            else:
                Handling(self._work, held, take_late=self._take_late).release(actor.address)
                released = True
        # What was released may have changed the campaign, or made a stranger a member of it.
        actor = self._identify() if released else actor
        contents = sort_script(actor, self._script)
        contents.commands = [c for c in contents.commands if c.verb != "confirm"] + refusals
        if released and not contents.has_orders and not contents.commands:
            self._work.tx.update(self._row, status="read")
        else:
            self._go_on(actor, contents)

    def _go_on(self, actor: Actor, contents: Contents, *, is_confirmed: bool = False) -> None:
        campaign, row = actor.campaign, self._row
        written, arrived = row.written_at, self._arrived(campaign)
        restored = self._work.flag(RESTORED)
        if restored and row.arrived_at < restored and contents.commands and not is_confirmed:
            self._hold(actor, "restored")
            return
        if campaign and campaign.is_playing:
            if contents.needs_open_phase and (closed := self._closed_phase(campaign, is_confirmed)):
                self._hold(actor, "late", closed=closed, open=campaign.phase.title)
                return
            closing = deadlines.closing_time(campaign) if contents.has_orders else None
            if closing and arrived > closing and not self._take_late:
                raise Late(campaign.row.phase)
            # A phone whose clock is years slow must not lose to every other letter.
            written = max(written, campaign.clock.accepts_from)
        receipt = obey(actor, self._letter, contents, written, arrived)
        self._work.tx.update(row, status="read")
        send_receipt(actor, receipt, self._letter.message_id)

    def _arrived(self, campaign: Campaign | None) -> datetime:
        """A letter from beyond a pretended present bears a real time, which says nothing."""
        home, arrived = self._work.home, self._row.arrived_at
        if campaign and home.is_pretending and arrived > home.now:
            return campaign.clock.accepts_from
        return min(arrived, home.now)

    def _closed_phase(self, campaign: Campaign, is_confirmed: bool) -> str | None:
        """The title of the earlier phase for which the letter may have been written."""
        token, meant = self._token, self._row.meant_for_phase
        if not is_confirmed and token and token.campaign_id == campaign.row.id:
            meant = token.phase if meant in (None, campaign.row.phase) else meant
        elif meant is None and self._arrived(campaign) < campaign.clock.accepts_from:
            meant = campaign.row.phase - 1
        # Nobody can have written orders for the set-up.
        if not meant or meant == campaign.row.phase:
            return None
        return campaign.one(PhaseRow, number=meant).title

    def _hold(self, actor: Actor, why: str, **facts: object) -> None:
        campaign = actor.campaign
        if campaign and campaign.is_playing and why != "late":
            # One CONFIRM settles both doubts, so the notice must mention both.
            facts |= {"closed": self._closed_phase(campaign, False), "open": campaign.phase.title}
        confirmation.hold(actor, self._row, self._letter, self._lines, why, **facts)

    def _sent_texts(self) -> Sequence[str]:
        if not any(line.kind == "echoed" for line in self._letter.lines):
            return ()
        tx = self._work.tx
        return [body for t in self._tokens for body in tx.column(MailRow, "body", token=t.token)]

    def _finish(self) -> None:
        changes: dict[str, object] = {"read_at": self._work.now, "attempts": 0}
        lines = self._letter.lines
        if any(without_password(line.text) != line.text for line in lines):
            raw = transcript(self._arrival, [without_password(line.text) for line in self._lines])
            changes |= {"raw": raw, "size": len(raw)}
        self._work.tx.update(self._row, **changes)


def _report_bounce(work: UnitOfWork, bounce: Bounce) -> None:
    """Anybody can write a bounce, so only one about a mail of ours or a member is believed."""
    mails = [m for each in bounce.message_ids[:20] if (m := work.tx.last(MailRow, message_id=each))]
    if mails and mails[0].kind != "stranger":
        report_undeliverable(work, mails[0].recipient, bounce.reason, mails[0])
    elif not mails:
        for address in bounce.recipients[:20]:
            if work.tx.count(MemberRow, address=address):
                report_undeliverable(work, address, bounce.reason, None)

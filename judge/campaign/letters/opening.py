"""A stored letter, decoded and divided into its parts."""

import re

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.syntax import parse_command
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.passwords import lacks_its_password, password_apart, without_password
from judge.campaign.letters.script import Part, own_lines, with_subject
from judge.campaign.letters.sender.confirming_replies import read_reply
from judge.mail.letters import read_letter, transcript
from judge.mail_types import Arrival, Letter, Line, OrderFile
from judge.reports.structure import BLANK, blank_lines, every_word
from judge.store.rows import LetterRow, MailRow, TokenRow

_MOST_BYTES_KEPT = 500_000
_MENTIONS_ONE = re.compile(rb"passw|signon", re.I)


class OpenLetter(Struct, frozen=True):
    work: UnitOfWork
    row: LetterRow
    arrival: Arrival
    mail: Letter
    tokens: list[TokenRow]
    lines: list[Line]
    """Those that its sender wrote."""
    script: list[Part]
    came_from: str | None = None
    """If it answers a request from another address. Its `mail.sender` is then the one asked."""
    unproven: list[str] = []
    """The other lines of such an answer, which are left out of its script."""

    @property
    def token(self) -> TokenRow | None:
        """The reply token that was made for its sender."""
        return next((each for each in self.tokens if each.address == self.mail.sender), None)


def open_letter(work: UnitOfWork, row: LetterRow) -> OpenLetter:
    file = OrderFile(row.file_campaign, row.file_seat or "") if row.file_campaign else None
    arrival = Arrival(row.raw, row.size, row.arrived_at, row.fingerprint, file)
    authserv_id = work.config.imap.authserv_id if work.config.imap else None
    mail = read_letter(arrival, work.config.address, authserv_id)
    tokens = [known for each in mail.tokens if (known := work.tx.last(TokenRow, token=each))]
    quoted = tokens if any(line.kind == "echoed" for line in mail.lines) else []
    sent = [
        every_word(body)
        for each in quoted
        for body in work.tx.column(MailRow, "body", token=each.token)
    ]
    written = _less_unfilled(work, tokens, own_lines(mail.lines, sent))
    lines = with_subject(mail, _passwords_apart(written))
    answer = read_reply(work, mail, next(iter(tokens), None), lines)
    letter = OpenLetter(work, row, arrival, mail, tokens, lines, answer.script)
    if answer.on_behalf_of is None:
        return letter
    as_asked = replace(mail, sender=answer.on_behalf_of, dmarc=None)
    return replace(letter, mail=as_asked, came_from=mail.sender, unproven=answer.unread)


def _less_unfilled(work: UnitOfWork, tokens: list[TokenRow], lines: list[Line]) -> list[Line]:
    """A line of a button's letter whose gaps are all left as they were says nothing."""
    if not any(BLANK in line.text for line in lines):
        return lines
    bodies = (body for each in tokens for body in work.tx.column(MailRow, "body", token=each.token))
    unfilled = {line for body in bodies for line in blank_lines(body)}
    return [line for line in lines if line.text not in unfilled]


def _passwords_apart(lines: list[Line]) -> list[Line]:
    """Each on a line of its own with its keyword, so that it can be struck out and nothing else."""
    result: list[Line] = []
    for line in lines:
        is_one_word = " " not in line.text and line.text != "END"
        if (
            result
            and is_one_word
            and lacks_its_password(result[-1].text)
            and not parse_command(line.text)
        ):
            result[-1] = replace(line, text=f"{result[-1].text} {line.text}")
        else:
            result += [replace(line, text=piece) for piece in password_apart(line.text)]
    return result


def put_away(letter: OpenLetter) -> None:
    """Note that it has been read, and keep only its own lines if it is huge or has a password."""
    changes: dict[str, object] = {"read_at": letter.work.now, "attempts": 0}
    is_huge = len(letter.row.raw) > _MOST_BYTES_KEPT and letter.row.status != "held"
    if is_huge or _may_hold_a_password(letter):
        lines = [without_password(line.text) for line in letter.lines]
        raw = transcript(letter.arrival, without_password(letter.mail.subject), lines)
        changes |= {"raw": raw, "size": len(raw)}
    letter.work.tx.update(letter.row, **changes)


def _may_hold_a_password(letter: OpenLetter) -> bool:
    mail = letter.mail
    texts = [mail.subject, *(line.text for line in (*letter.lines, *mail.lines))]
    if any(without_password(text) != text or lacks_its_password(text) for text in texts):
        return True
    # One can lie where we do not read, as in an attached mail or a letter past the limits.
    if letter.row.status == "held":
        return mail.refusal is not None and bool(_MENTIONS_ONE.search(letter.row.raw))
    return not mail.lines or bool(_MENTIONS_ONE.search(letter.row.raw))

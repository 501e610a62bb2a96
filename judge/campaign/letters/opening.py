"""A stored letter, decoded and divided into its parts."""

from msgspec import Struct

from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.passwords import without_password
from judge.campaign.letters.script import Part, own_lines, read_script, with_subject
from judge.mail.letters import read_letter, transcript
from judge.mail_types import Arrival, Letter, Line, OrderFile
from judge.store.rows import LetterRow, MailRow, TokenRow


class OpenLetter(Struct, frozen=True):
    work: UnitOfWork
    row: LetterRow
    arrival: Arrival
    mail: Letter
    tokens: list[TokenRow]
    lines: list[Line]
    """Those that its sender wrote."""
    script: list[Part]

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
    sent = [body for each in quoted for body in work.tx.column(MailRow, "body", token=each.token)]
    lines = with_subject(mail, own_lines(mail.lines, sent))
    return OpenLetter(work, row, arrival, mail, tokens, lines, read_script(lines))


def put_away(letter: OpenLetter) -> None:
    """Note that it has been read, and keep it without its password."""
    changes: dict[str, object] = {"read_at": letter.work.now, "attempts": 0}
    if any(without_password(line.text) != line.text for line in letter.mail.lines):
        raw = transcript(letter.arrival, [without_password(line.text) for line in letter.lines])
        changes |= {"raw": raw, "size": len(raw)}
    letter.work.tx.update(letter.row, **changes)

"""What can go wrong with a mail server, in words for the GM."""

import socket
import ssl
from collections.abc import Iterator
from typing import NamedTuple

from judge.config import FILE_NAME, Server
from judge.errors import Refusal
from judge.mail_types import Blame

_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "UNKNOWN_PROTOCOL")


class MailFault(Refusal):
    """The server or the account as a whole is not usable now."""

    def __init__(self, text: str, said: str = "") -> None:
        super().__init__(f'{text} The server said: "{said}"' if said else text)
        self.said = said
        """The server's own words, less any secret, if it has answered at all."""


class QuotaReached(MailFault):
    """The account may send no more for the time being."""


class Unserved(NamedTuple):
    folder: str
    uidvalidity: int
    uid: int
    sender: str | None
    said: str


class LettersUnserved(MailFault):
    """The server lists these letters, but will not give them. All others have been fetched."""

    def __init__(self, letters: list[Unserved]) -> None:
        count = f"{len(letters)} letters" if letters[1:] else "a letter"
        text = f"The IMAP server will not give {count} that it lists. The judge will try again."
        super().__init__(text, letters[0].said)
        self.letters = letters


class MailRefused(Exception):
    """One mail was refused. The connection is still good for the next."""

    def __init__(self, reason: str, permanent: bool, blame: Blame = None) -> None:
        super().__init__(reason, permanent)
        self.reason = reason
        self.permanent = permanent
        self.blame = blame

    def __str__(self) -> str:
        return self.reason


def server_fault(server: Server, section: str, cause: str, cure: str, said: str = "") -> MailFault:
    return MailFault(f"The {section.upper()} server {server.host} {cause}. {cure}", said)


def connection_fault(
    error: BaseException, server: Server, section: str, said: str = ""
) -> MailFault:
    """The wording leaves out the error's own text, which can quote what was sent."""
    settings = f"under [{section}] in {FILE_NAME}"
    retry = "The judge will try again; if this goes on, check"
    explanations: list[tuple[type[OSError], str, str]] = [
        (
            ssl.SSLCertVerificationError,
            "has a certificate that cannot be trusted",
            f"Check this computer's clock, and host and ca_file {settings}.",
        ),
        (
            TimeoutError,
            "took too long to answer",
            f"{retry} the network, and port and security {settings}.",
        ),
        (socket.gaierror, "could not be found", f"{retry} the network, and host {settings}."),
        (
            ConnectionRefusedError,
            f"is not answering on port {server.port}",
            f"{retry} host and port {settings}.",
        ),
    ]
    causes = list(_causes(error))
    for kind, cause, cure in explanations:
        if any(isinstance(each, kind) for each in causes):
            return server_fault(server, section, cause, cure)
    if any(getattr(each, "reason", None) in _NOT_TLS for each in causes):
        cause = f"does not speak TLS on port {server.port}"
        cure = f'Check the port {settings}, or try security = "starttls" there.'
        return server_fault(server, section, cause, cure)
    cause = "could not be reached, or dropped the connection"
    cure = f"{retry} the network and the settings {settings}."
    return server_fault(server, section, cause, cure, said)


def login_fault(server: Server, section: str, said: str) -> MailFault:
    secret = (
        "that token_command gives a fresh token"
        if server.token_command
        else "the password (most providers want an app password, and Microsoft a token_command)"
    )
    cure = f"Check user under [{section}] in {FILE_NAME}, and {secret}."
    return server_fault(server, section, f"refused the login of {server.user}", cure, said)


def starttls_fault(server: Server, section: str) -> MailFault:
    cause = "does not offer STARTTLS, so nothing was sent to it"
    cure = f'Use security = "tls" and the port for that under [{section}] in {FILE_NAME}.'
    return server_fault(server, section, cause, cure)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__

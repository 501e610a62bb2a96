"""A logged-in IMAP connection that cannot outstay its time."""

import ast
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError, ProtocolError

from judge.config import FILE_NAME, Config, Server
from judge.mail.credentials import read_secret, tls_context
from judge.mail.faults import MailFault, connection_fault, login_fault, server_fault, starttls_fault
from judge.mail.text import excerpt

_T = TypeVar("_T")
# imaplib shows a server's words as Python writes bytes.
_BYTES = re.compile(r"""\bb(['"])(?:[^\\]|\\.)*?\1""")


class Session:
    """Every command goes through `ask`, which raises nothing but MailFault for the server."""

    def __init__(
        self, server: Server, secret: str, operation_seconds: float, total_seconds: float
    ) -> None:
        self.server = server
        self.client: Any = None
        self.last_refusal = ""
        """Why the server would not open a folder."""
        self._secret = secret
        self._operation_seconds = operation_seconds
        self._deadline = time.monotonic() + total_seconds
        self._context = None if server.security == "none" else tls_context(server, "imap")

    def ask(self, command: Callable[..., _T], *args: object, **options: object) -> _T:
        try:
            return _within(self._deadline - time.monotonic(), lambda: command(*args, **options))
        except LoginError as error:
            said = self._words(error)
            is_busy = "[UNAVAILABLE]" in str(error) or "[LIMIT]" in str(error)
            if is_busy or isinstance(error.__context__, IMAPClientAbortError):
                raise connection_fault(error, self.server, "imap", said) from None
            raise login_fault(self.server, "imap", said) from None
        except (OSError, IMAPClientAbortError) as error:
            if "unexpected response" in str(error):
                raise self.unhelpful() from None
            raise connection_fault(error, self.server, "imap", self._words(error)) from None
        except (IMAPClientError, ValueError) as error:
            raise self.unhelpful(self._words(error)) from None

    def _words(self, error: Exception) -> str:
        """What the server said. A library's own complaint may quote a letter, and is left out."""
        is_ours = isinstance(error, OSError | ValueError | ProtocolError)
        if is_ours or "socket error" in str(error):
            return ""
        text = re.sub(r"^command: \w+ => ", "", str(error))
        return excerpt(_BYTES.sub(_as_text, text), self._secret)

    def examine(self, folder: str) -> dict[bytes, Any] | None:
        """Open a folder to read, and give its status. None if the server will not."""

        def status_or_nothing() -> dict[bytes, Any]:
            try:
                return dict(self.client.select_folder(folder, readonly=True))
            except IMAPClientAbortError:
                raise
            except IMAPClientError as error:
                self.last_refusal = self._words(error)
                return {}

        status = self.ask(status_or_nothing)
        return status if b"UIDVALIDITY" in status else None

    def unhelpful(self, said: str = "") -> MailFault:
        return server_fault(
            self.server,
            "imap",
            "refused a request or gave an answer that makes no sense",
            "The judge will try again; if this goes on, open the mailbox with a mail program, "
            f"and check port under [imap] in {FILE_NAME}.",
            said,
        )

    def connect(self) -> None:
        """And log in. A connection that it had before is dropped."""
        self.hang_up()
        self.client = self.ask(
            IMAPClient,
            self.server.host,
            self.server.port,
            ssl=self.server.security == "tls",
            ssl_context=self._context,
            timeout=self._operation_seconds,
        )
        # The default shifts each time by today's offset from UTC, not by its own.
        self.client.normalise_times = False
        self._log_in()

    def _log_in(self) -> None:
        client, user, secret = self.client, self.server.user or "", self._secret
        if self.server.security == "starttls":
            if not self.ask(client.has_capability, "STARTTLS"):
                raise starttls_fault(self.server, "imap")
            self.ask(client.starttls, self._context)
        if self.server.token_command is not None:
            self.ask(client.oauth2_login, user, secret)
        elif (user + secret).isascii():
            self.ask(client.login, user, secret)
        else:
            self.ask(client.plain_login, user, secret)

    def hang_up(self) -> None:
        if self.client is None:
            return
        # The socket goes first, to wake a command that is still waiting on it.
        with suppress(OSError):
            self.client.socket().shutdown(socket.SHUT_RDWR)
        with suppress(OSError):
            self.client.shutdown()


@contextmanager
def open_session(
    config: Config, operation_seconds: float, total_seconds: float
) -> Iterator[Session]:
    if config.imap is None:
        raise MailFault(f"{FILE_NAME} has no [imap] section. Add one to fetch mail from a server.")
    secret = read_secret(config.imap, "imap", config.home)
    session = Session(config.imap, secret, operation_seconds, total_seconds)
    try:
        session.connect()
        yield session
        with suppress(MailFault):
            session.ask(session.client.logout)
    finally:
        session.hang_up()


def _as_text(literal: re.Match[str]) -> str:
    try:
        return bytes(ast.literal_eval(literal[0])).decode(errors="replace")
    except (SyntaxError, ValueError):
        return literal[0]


def _within(seconds: float, work: Callable[[], _T]) -> _T:
    """A socket's timeout starts afresh with each byte, so it never stops a server that trickles."""
    if seconds <= 0:
        raise TimeoutError
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)

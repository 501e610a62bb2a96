"""Sending finished mail through an SMTP server."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPException,
    SMTPNotSupported,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)

from judge.config import FILE_NAME, Config, Server
from judge.mail.blame import blame
from judge.mail.credentials import read_secret, tls_context
from judge.mail.faults import (
    MailFault,
    MailRefused,
    QuotaReached,
    connection_fault,
    login_fault,
    server_fault,
    starttls_fault,
)
from judge.mail.text import excerpt
from judge.mail_types import Parcel

OPERATION_SECONDS = 60.0
QUIT_SECONDS = 5.0

_CLOSING = 421
_TOO_BIG = 552
_LOGIN_CODES = (530, 534, 535, 538)
_BAD_SENDER = re.compile(r"sender address rejected|SendAsDenied", re.I)
_NO_RELAY = re.compile(r"relay(ing)? (access )?(denied|not permitted)", re.I)


@contextmanager
def connect(config: Config) -> Iterator[Callable[[Parcel], None]]:
    """Gives a function that sends a parcel, or raises MailFault or MailRefused."""
    server = config.smtp
    if server is None:
        raise MailFault(f"{FILE_NAME} has no [smtp] section. Add one to send mail by a server.")
    secret = "" if server.user is None else read_secret(server, "smtp", config.home)
    client = SMTP(
        hostname=server.host,
        port=server.port,
        use_tls=server.security == "tls",
        start_tls=False,
        tls_context=None if server.security == "none" else tls_context(server, "smtp"),
        local_hostname="[127.0.0.1]",
        timeout=OPERATION_SECONDS,
    )
    with asyncio.Runner() as runner:
        try:
            runner.run(_open(client, server, secret))
            yield lambda parcel: runner.run(_send(client, server, config.address, parcel, secret))
        finally:
            runner.run(_close(client))


async def _open(client: SMTP, server: Server, secret: str) -> None:
    try:
        await client.connect()
        client.local_hostname = _own_address(client) or client.local_hostname
        if server.security == "starttls":
            await client.ehlo()
            if not client.supports_extension("starttls"):
                raise starttls_fault(server, "smtp")
            await client.starttls()
        if server.user is not None:
            await _log_in(client, server, server.user, secret)
    except SMTPAuthenticationError as error:
        said = _words(error, secret)
        if error.code < 500:
            raise _busy(server, said) from None
        raise login_fault(server, "smtp", said) from None
    except SMTPResponseException as error:
        raise _busy(server, _words(error, secret)) from None
    except (SMTPException, OSError, UnicodeError) as error:
        raise connection_fault(error, server, "smtp") from None


def _own_address(client: SMTP) -> str | None:
    """For EHLO, as mail programs give it. A shared host takes its own domain there for a fraud."""
    local = client.get_transport_info("sockname")
    if not local:
        return None
    return f"[IPv6:{local[0].partition('%')[0]}]" if ":" in local[0] else f"[{local[0]}]"


def _words(reply: SMTPResponseException, secret: str) -> str:
    return excerpt(f"{reply.code} {reply.message}", secret)


async def _log_in(client: SMTP, server: Server, user: str, secret: str) -> None:
    await client.ehlo()
    oauth = server.token_command is not None
    if oauth and "xoauth2" in client.server_auth_methods:
        await client.auth_xoauth2(user, secret)
    elif not oauth and client.supported_auth_methods:
        await client.login(user, secret)
    else:
        cause = f"offers no login by {'OAuth2 token' if oauth else 'password'}"
        cure = f"Check port, security and the way of logging in under [smtp] in {FILE_NAME}."
        raise server_fault(server, "smtp", cause, cure)


async def _send(client: SMTP, server: Server, sender: str, parcel: Parcel, secret: str) -> None:
    options = [] if (sender + parcel.recipient).isascii() else ["SMTPUTF8"]
    try:
        await client.sendmail(sender, [parcel.recipient], parcel.raw, mail_options=options)
    except SMTPRecipientsRefused as error:
        raise _explain(error.recipients[0], server, sender, secret) from None
    except SMTPResponseException as error:
        raise _explain(error, server, sender, secret) from None
    except SMTPNotSupported:
        reason = "The mail server cannot handle addresses with accented or non-Latin letters."
        raise MailRefused(reason, permanent=True, blame="mailbox") from None
    except (SMTPException, OSError) as error:
        raise connection_fault(error, server, "smtp") from None
    except ValueError:
        reason = "This is not an address that mail can go to."
        raise MailRefused(reason, permanent=True, blame="mailbox") from None


def _explain(reply: SMTPResponseException, server: Server, sender: str, secret: str) -> Exception:
    """Whether a refusal says that it is about the whole account."""
    said = _words(reply, secret)
    if blame(said) == "account":
        return QuotaReached(
            f"The account {sender} has sent as much mail as {server.host} allows for now. "
            "The rest is kept, and will go when the limit is lifted, usually within a day.",
            said,
        )
    if reply.code in _LOGIN_CODES or (server.user is None and _NO_RELAY.search(said)):
        if server.user is not None:
            return login_fault(server, "smtp", said)
        cure = f"Add user and a password under [smtp] in {FILE_NAME}."
        return server_fault(server, "smtp", "wants a login", cure, said)
    at_sender = isinstance(reply, SMTPSenderRefused) and reply.code != _TOO_BIG
    if reply.code == _CLOSING or not 400 <= reply.code < 600 or (at_sender and reply.code < 500):
        return _busy(server, said)
    if at_sender or _BAD_SENDER.search(said):
        cure = f"Check that address under [judge] in {FILE_NAME} belongs to the account."
        return server_fault(server, "smtp", f"will not send mail from {sender}", cure, said)
    return MailRefused(said, permanent=reply.code >= 500, blame=blame(said))


def _busy(server: Server, said: str) -> MailFault:
    cure = "The judge will try again; if this goes on, ask the mail provider."
    return server_fault(server, "smtp", "is not taking mail just now", cure, said)


async def _close(client: SMTP) -> None:
    transport = client.transport
    with suppress(SMTPException, OSError):
        await client.quit(timeout=QUIT_SECONDS)
    client.close()
    # A polite TLS shutdown would outlast the event loop and leave the socket open.
    if isinstance(transport, asyncio.WriteTransport):
        transport.abort()
    await asyncio.sleep(0)

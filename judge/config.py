"""A home and its `judge.toml`."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.decoding import decode
from judge.errors import Refusal
from judge.rules.validation import convert, parse_toml
from judge.rules.wording import hint, listing

FILE_NAME = "judge.toml"
LOG = "state/run.log"
SECRET_KEYS = ("password_env", "password_file", "password_command", "token_command")
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w-]+(\.[\w-]+)*")
_CAMPAIGN = "{campaign}"
_STARTTLS_PORTS = (25, 143, 587)

Trust = Literal["proof", "address"]


class Identity(Struct, frozen=True):
    address: str
    gm: str
    timezone: str = "UTC"
    trust: Trust | None = None
    daily_backups: Annotated[int, Meta(ge=0)] = 0


class Server(Struct, frozen=True, kw_only=True):
    """Once loaded, `port` and `security` are set and the two paths are absolute."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] = 0
    security: Literal["tls", "starttls", "none"] | None = None
    user: str | None = None
    password_env: str | None = None
    password_file: str | None = None
    password_command: str | None = None
    token_command: str | None = None
    ca_file: str | None = None


class ImapServer(Server, frozen=True, kw_only=True):
    authserv_id: str | None = None


class Publishing(Struct, frozen=True):
    url: str | None = None
    """Where `state/archive/` can be read, or with `{campaign}` in it, one campaign's folder."""
    publish_command: str | None = None

    def url_of(self, campaign: str) -> str | None:
        if self.url is None or _CAMPAIGN in self.url:
            return self.url and self.url.replace(_CAMPAIGN, campaign)
        return f"{self.url.rstrip('/')}/{campaign}/index.html"


class _File(Struct, frozen=True):
    judge: Identity
    imap: ImapServer | None = None
    smtp: Server | None = None
    record: Publishing = Publishing()


class Config(Struct, frozen=True, kw_only=True):
    home: Path
    address: str
    gm: str
    timezone: str
    trust: Trust
    daily_backups: int = 0
    imap: ImapServer | None = None
    smtp: Server | None = None
    record: Publishing = Publishing()

    @property
    def state(self) -> Path:
        return self.home / "state"

    @property
    def inbox(self) -> Path:
        return self.state / "inbox"

    @property
    def outbox(self) -> Path:
        return self.state / "outbox"

    @property
    def archive(self) -> Path:
        return self.state / "archive"

    @property
    def alarm(self) -> Path:
        """This file exists while the GM has been told that the judge has had to stop."""
        return self.state / "alarm-raised"

    @property
    def in_use(self) -> Path:
        """This file exists once the home has had a campaign."""
        return self.state / "in-use"

    @property
    def backups(self) -> Path:
        return self.state / "backups"

    @property
    def spare_letters(self) -> Path:
        return self.state / "spare-letters"

    @property
    def database(self) -> Path:
        return self.state / "judge.db"


def load_config(home: Path) -> Config:
    path = home / FILE_NAME
    if not path.is_file():
        raise Refusal(
            f"There is no {FILE_NAME} in {home.resolve()}. Go to the judge's home, or name it with "
            "--home. Run `judge init` only if you have none yet."
        )
    try:
        return parse_config(decode(path.read_bytes()), home.resolve())
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def parse_config(text: str, home: Path) -> Config:
    file = convert(parse_toml(text), _File)
    return Config(
        home=home,
        address=checked_address(file.judge.address, "judge.address"),
        gm=checked_address(file.judge.gm, "judge.gm"),
        timezone=checked_timezone(file.judge.timezone, "judge.timezone"),
        trust=file.judge.trust or ("proof" if file.imap else "address"),
        daily_backups=file.judge.daily_backups,
        imap=file.imap and _complete(file.imap, "imap", home, tls_port=993, plain_port=143),
        smtp=file.smtp and _complete(file.smtp, "smtp", home, tls_port=465, plain_port=587),
        record=_checked_publishing(file.record),
    )


def _checked_publishing(record: Publishing) -> Publishing:
    url, command = ((each or "").strip() or None for each in (record.url, record.publish_command))
    if url and not re.fullmatch(r"(?i)https?://[^\s<>\"]+", url):
        raise Refusal(
            f"record.url is {url[:80]!r}, but an address like https://example.org was expected."
        )
    return Publishing(url, command)


def checked_address(text: str, what: str) -> str:
    """The address in lower case, from `ann@example.org` or `Ann <ann@example.org>`."""
    named = re.fullmatch(r"[^<>@\r\n]*<([^<>]*)>", text.strip())
    address = (named[1] if named else text).strip().lower()
    if len(address) > 254 or not _ADDRESS.fullmatch(address):
        raise Refusal(f"{what} is {text[:80]!r}, but an address like ann@example.org was expected.")
    return address


def checked_timezone(name: str, what: str) -> str:
    try:
        return ZoneInfo(name.strip()).key
    except (KeyError, ValueError, OSError):
        zones = {zone.lower(): zone for zone in available_timezones()}
    if zone := zones.get(name.strip().lower().replace(" ", "_")):
        return zone
    raise Refusal(
        f'{what} is "{name}", but a time zone like "Europe/London" was expected. '
        + hint(name, zones.values())
    )


_S = TypeVar("_S", bound=Server)


def _complete(server: _S, section: str, home: Path, tls_port: int, plain_port: int) -> _S:
    host = server.host.strip()
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*\.?", host) and not _is_loopback(host):
        raise Refusal(f'{section}.host is "{host}", but a name like mail.example.org was expected.')
    security = server.security or ("starttls" if server.port in _STARTTLS_PORTS else "tls")
    if security == "none" and not _is_loopback(host):
        raise Refusal(
            f'{section}.security is "none", which would send the password in the clear. '
            'It is allowed only for localhost: "tls" or "starttls" was expected.'
        )
    secrets = [key for key in SECRET_KEYS if getattr(server, key) is not None]
    if server.user is None and (secrets or section == "imap"):
        raise Refusal(f"{section}.user is missing: the name to log in with was expected.")
    if server.user is not None and len(secrets) != 1:
        raise Refusal(
            f"[{section}] has {listing(secrets) or 'no password'}, "
            f"but exactly one of {listing(SECRET_KEYS, 'or')} was expected."
        )
    return replace(
        server,
        host=host,
        security=security,
        port=server.port or (tls_port if security == "tls" else plain_port),
        password_file=_in_home(server.password_file, home),
        ca_file=_in_home(server.ca_file, home),
    )


def _in_home(path: str | None, home: Path) -> str | None:
    return None if path is None else str(home / Path(path).expanduser())


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"

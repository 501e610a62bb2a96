"""Makes a home."""

import json
import sys
from functools import partial
from pathlib import Path

from msgspec import Struct

from judge.config import FILE_NAME, parse_config
from judge.errors import Refusal
from judge.reports.render import renderer

PASSWORD_FILE = "state/password"
PLATFORM = sys.platform


class Provider(Struct, frozen=True):
    name: str
    imap_host: str
    smtp_host: str
    smtp_port: int
    advice: str
    authserv_id: str | None = None
    needs_token: bool = False


_GMAIL = Provider(
    "Gmail",
    "imap.gmail.com",
    "smtp.gmail.com",
    465,
    "Turn on 2-Step Verification in the Google account, then make one under App passwords.",
    authserv_id="mx.google.com",
)
_FASTMAIL = Provider(
    "Fastmail",
    "imap.fastmail.com",
    "smtp.fastmail.com",
    465,
    "Make one in Fastmail's settings, under Privacy & Security, with access to IMAP and SMTP.",
)
_ICLOUD = Provider(
    "iCloud",
    "imap.mail.me.com",
    "smtp.mail.me.com",
    587,
    "Make one in the Apple Account's Sign-In and Security settings, under App-Specific Passwords.",
)
_MICROSOFT = Provider(
    "Microsoft",
    "outlook.office365.com",
    "smtp-mail.outlook.com",
    587,
    "Microsoft takes no passwords from programs. The judge needs a command that prints an OAuth2 "
    "token; an account with Gmail or Fastmail is much easier.",
    needs_token=True,
)
_DOMAINS = {
    _GMAIL: "gmail.com googlemail.com",
    _FASTMAIL: "fastmail.com fastmail.fm fastmail.net fastmail.org fastmail.co.uk fastmail.com.au",
    _ICLOUD: "icloud.com me.com mac.com",
    _MICROSOFT: "outlook.com outlook.de outlook.es outlook.fr outlook.it hotmail.com hotmail.co.uk "
    "hotmail.de hotmail.es hotmail.fr hotmail.it live.com live.ca live.co.uk live.com.au live.de "
    "live.fr live.it live.nl msn.com",
}
# Whole domains only, since a wrong guess would hand the password to another company.
_PROVIDERS = {domain: each for each, domains in _DOMAINS.items() for domain in domains.split()}


class Answers(Struct, frozen=True, kw_only=True):
    address: str = "judge@example.org"
    gm: str = "gm@example.org"
    timezone: str = "Europe/London"
    provider: Provider | None = None
    """None keeps the mail in folders."""
    imap_port: int = 993
    password: str = ""
    token_command: str | None = None
    daily_backups: int = 7


def known_provider(address: str) -> Provider | None:
    return _PROVIDERS.get(address.rpartition("@")[2].lower())


def require_no_home(path: Path) -> None:
    if (path / FILE_NAME).exists():
        raise Refusal(f"{path} is a home already. To change its settings, edit {FILE_NAME} there.")


def make_home(path: Path, answers: Answers) -> None:
    require_no_home(path)
    quoted = partial(json.dumps, ensure_ascii=False)  # A JSON string is a TOML one too.
    text = renderer().text("judge.toml.txt", a=answers, password_file=PASSWORD_FILE, quoted=quoted)
    config = parse_config(text, path)
    path.mkdir(parents=True, exist_ok=True)
    for folder in (config.state, config.inbox, config.outbox, config.archive):
        folder.mkdir(mode=0o700, exist_ok=True)
    if answers.password:
        (path / PASSWORD_FILE).touch(mode=0o600)
        (path / PASSWORD_FILE).write_text(answers.password + "\n", "utf-8")
    (path / FILE_NAME).write_text(text + "\n", "utf-8")

"""The questions that `judge init` asks on a terminal."""

from collections.abc import Callable

import click
from msgspec.structs import replace

from judge.admin.init import Answers, Provider, known_provider
from judge.config import checked_address, checked_timezone
from judge.errors import Refusal

_PORT = click.IntRange(1, 65535)


def interview() -> Answers:
    click.echo("The judge needs a mailbox of its own, which nobody uses for anything else.")
    has_account = click.confirm("Have you one ready? (If not, mail stays in folders.)", True)
    address = _ask("The judge's address", checked_address) if has_account else Answers().address
    answers = Answers(
        address=address,
        gm=_ask("Your own address, as GM", checked_address),
        timezone=_ask("The club's time zone", checked_timezone, Answers().timezone),
    )
    return _account(answers) if has_account else answers


def _account(answers: Answers) -> Answers:
    provider = known_provider(answers.address)
    if provider:
        click.echo(f"That is {provider.name}, whose servers I know.")
    else:
        domain = answers.address.rpartition("@")[2]
        click.echo("Your mail provider's help pages give the next four answers.")
        imap_host = click.prompt("IMAP server", f"imap.{domain}")
        answers = replace(answers, imap_port=click.prompt("IMAP port", 993, type=_PORT))
        smtp_host = click.prompt("SMTP server", f"smtp.{domain}")
        smtp_port = click.prompt("SMTP port", 465, type=_PORT)
        advice = "If your provider has them, look for one in the account's security settings."
        provider = Provider(domain, imap_host, smtp_host, smtp_port, advice)
    if provider.needs_token:
        click.echo(provider.advice)
        return replace(answers, provider=provider, token_command=click.prompt("Token command"))
    click.echo(
        "An app password is an extra password for one program, which you can revoke on its own. "
        f"The account's usual password will seldom work. {provider.advice}"
    )
    password = click.prompt("App password (not shown)", hide_input=True)
    return replace(answers, provider=provider, password=password.strip())


def _ask(question: str, check: Callable[[str, str], str], default: str | None = None) -> str:
    while True:
        try:
            return check(click.prompt(question, default), "That")
        except Refusal as refusal:
            click.echo(refusal)

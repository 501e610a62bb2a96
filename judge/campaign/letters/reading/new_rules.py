"""Finds a rules file that the GM has attached to a letter."""

from msgspec.structs import replace

from judge.campaign.commands.command import Command, is_verb
from judge.campaign.commands.registry import VERBS
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.mailroom.attachments import files_of
from judge.mail.photos import files_in
from judge.rules.home_made import home_made


def note_new_rules(contents: Contents, letter: OpenLetter) -> None:
    """The file is enough, with no UPDATE line."""
    actor, requests, row = contents.actor, contents.requests, letter.row
    has_rules = any(name.lower().endswith(".toml") for name in letter.mail.unread_attachments)
    if not (has_rules and actor.office and actor.campaign and home_made(actor.campaign.game)):
        return
    files = tuple(files_in(row.raw, files_of(letter.work.config, row.fingerprint)))
    if not any(is_verb(each, "update") for each in requests):
        requests.append(Command(VERBS["update"], ", ".join(file.name for file in files)))
    requests[:] = [
        replace(each, photos=files) if is_verb(each, "update") else each
        for each in requests
        if not is_verb(each, "account_found")
    ]

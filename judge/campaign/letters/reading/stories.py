"""Finds an account of a battle in a letter, and gives it the letter's photos."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judge.campaign.commands.command import Command, is_verb
from judge.campaign.commands.registry import ACCOUNT_FOUND
from judge.campaign.core import tone
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.mailroom.attachments import files_of
from judge.campaign.mailroom.threads import battle_of
from judge.campaign.play.chronicle import battles_of
from judge.campaign.play.reports import claims_in
from judge.mail.photos import photos_in
from judge.mail_types import Photo

_FEWEST_WORDS = 25
"""Fewer, with no photo, are only a remark."""
_OF_A_GAME = re.compile(r"\b(battle|game|fight|table|last night|pics?|photos?|pictures?)\b", re.I)
_MAY_HAVE_PHOTOS = re.compile(rb"image/|\.(jpe?g|png|gif|webp|heic)\b", re.I)


def note_story(contents: Contents, letter: OpenLetter) -> None:
    actor, requests = contents.actor, contents.requests
    if not (actor.campaign and actor.seat) or actor.campaign.stage == "forming":
        return
    if headed := next((each for each in requests if is_verb(each, "account")), None):
        requests[requests.index(headed)] = replace(headed, photos=_photos(letter))
        return
    reported = {claim.battle for claim in claims_in(contents.readings)}
    names = [battle.name for battle in actor.campaign.battles if battle.id in reported]
    photos, lines = _photos(letter), _prose(contents)
    text = " ".join(lines)
    is_a_story = len(text.split()) >= _FEWEST_WORDS
    if len(names) == 1 and (photos or is_a_story):
        # Words to an opponent may hold plans, which nobody else should see unasked.
        is_plain = is_a_story and photos and not any(map(tone.may_be_for_a_person, lines))
        sure = ("photos", "words") if is_plain else ("photos",)
        body = tuple(lines) if is_a_story else ()
        requests.append(
            Command(ACCOUNT_FOUND, _typed(photos), (names[0], *sure), body, photos=photos)
        )
        _leave_out(contents, body)
    elif photos and _may_be_of_a_battle(contents, text):
        body = tuple(lines) if is_a_story else ()
        requests.append(Command(ACCOUNT_FOUND, _typed(photos), (text,), body, photos=photos))


def _photos(letter: OpenLetter) -> tuple[Photo, ...]:
    row = letter.row
    if letter.mail.refusal or row.file_campaign or not _MAY_HAVE_PHOTOS.search(row.raw):
        return ()
    return tuple(photos_in(row.raw, files_of(letter.work.config, row.fingerprint)))


def _typed(photos: Sequence[Photo]) -> str:
    return ", ".join(photo.name for photo in photos) or "Your story of the battle"


def _prose(contents: Contents) -> list[str]:
    """The lines that are neither orders nor commands. A reply's talk is among them."""
    taken = {part for r in contents.readings if r.entries for part in r.typed.split("\n")}
    for request in contents.requests:
        if not (isinstance(request, Command) and request.thread):
            taken |= {request.typed, *((isinstance(request, Command) and request.body) or ())}
    return [line for line in contents.words if line not in taken]


def _may_be_of_a_battle(contents: Contents, text: str) -> bool:
    actor = contents.actor
    is_unlikely = contents.has_commands or actor.thread or any(r.entries for r in contents.readings)
    is_likely = battle_of(actor.thread) or (not is_unlikely and _OF_A_GAME.search(text))
    return bool(is_likely) and any(battles_of(*actor.need_seat()))


def _leave_out(contents: Contents, story: Sequence[str]) -> None:
    """A story is not asked about, unless it seems to hold an order or a figure for the report."""
    whole = " ".join(" ".join(story).split())

    def is_only_story(typed: str) -> bool:
        is_in_it = " ".join(typed.split()) in whole
        may_be_a_move = contents.ear.names_the_game(typed) and contents.ear.may_be_a_move(typed)
        return is_in_it and not (may_be_a_move or re.search("[0-9]", typed))

    contents.readings = [r for r in contents.readings if r.entries or not is_only_story(r.typed)]

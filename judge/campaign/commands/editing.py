"""Edits the position in the game's own words: those of its plain form, as `show --json` has it."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.options import option_key
from judge.campaign.mailroom.announcements import announce, put_on_record
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.play.lost_orders import all_sheets, report_lost_orders
from judge.campaign.play.phases import amend
from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.events import UMPIRE
from judge.rules.game import AnyGame
from judge.rules.home_made import home_made
from judge.rules.wording import listing

Path = tuple[str, ...]
_SWITCHES = {"yes": True, "true": True, "no": False, "false": False}
_NEW_ENTRY = re.compile(r"(?P<table>[^=]+?)\badd\b(?P<keys>[^=]+)=(?P<value>.+)", re.IGNORECASE)


def edit(actor: Actor, command: Command) -> Reply:
    """What the public cannot see is edited in private, and shown at the end."""
    campaign = actor.need_playing()
    game, state = campaign.game, campaign.state
    public = _position(game, state, None)
    try:
        position, (edited, paths) = public, _edited(public, command, campaign)
    except Refusal:
        if not campaign.has_secrets:
            raise
        announce_look(campaign, None, "used the umpire's view for an edit", actor)
        position = _position(game, state, UMPIRE)
        edited, paths = _edited(position, command, campaign)
    patch = {key: value for key, value in edited.items() if value != position.get(key)}
    after = _checked(actor, patch)
    if _position(game, after, campaign.whole_truth) == _position(game, state, campaign.whole_truth):
        raise Refusal("That changes nothing: it is so already, or it follows from something else.")
    sheets = all_sheets(campaign)
    amend(campaign, position=patch)
    campaign.set_options(changed_options(state.options, after.options))
    campaign.note_letter()
    changes = {path: _change(path, position, edited) for path in paths}
    seen = [
        changes[path] for path in changes if position is public or path in dict(_entries(public))
    ]
    text = f"The {actor.office} edited the position: {'; '.join(changes.values())}."
    if seen:
        told = f"The {actor.office} edited the position: {'; '.join(seen)}."
        announce(campaign, "gm", "The position is edited", told)
    if is_private := len(seen) < len(changes):
        put_on_record(campaign, "private", text)
    report_lost_orders(campaign, sheets)
    return Reply(
        f"{text} {'The record shows it at the end' if is_private else 'Everybody is told'}."
    )


def _position(game: AnyGame, state: Any, reader: str | None) -> dict[str, Any]:
    rules = home_made(game)
    return (rules.position_to_edit if rules else game.position)(game.view(state, reader))


def _edited(
    position: dict[str, Any], command: Command, campaign: Campaign
) -> tuple[dict[str, Any], list[Path]]:
    edited, parts = copy.deepcopy(position), map(str.strip, command.args[0].rstrip(".").split(";"))
    return edited, [apply_edit(edited, part, list(campaign.seats)) for part in parts if part]


def _checked(actor: Actor, patch: dict[str, Any]) -> Any:
    """The state after the patch."""
    campaign = actor.need_playing()
    game, state = campaign.game, campaign.state
    try:
        after = game.amend(state, patch)
    except Refusal as refusal:
        if campaign.has_secrets if home_made(game) else getattr(game, "secret_until_the_end", True):
            # The whole state was checked, secrets and all.
            announce_look(campaign, None, "tried an edit that was refused, and was told why", actor)
        raise Refusal(f"That would not be a legal position: {refusal}") from None
    is_same = game.phase(after).code == campaign.phase.code and game.seats(after) == game.seats(
        state
    )
    if game.outcome(after) or not is_same:
        raise Refusal("An edit cannot change the phase or the seats, nor end the campaign.")
    return after


def apply_edit(position: dict[str, Any], text: str, seats: list[str]) -> Path:
    """Carry out `Percy: ARMY 650` or `Wales: UNITS ADD A Gwent`, and say which entry it was."""
    if new := _NEW_ENTRY.fullmatch(text):
        return _add(position, new["table"], new["keys"], new["value"].strip())
    path, rest = _find(position, text, seats)
    holder, key = _holder(position, path), path[-1]
    holder[key] = _changed(holder.get(key, []), rest)
    return path


def _add(position: dict[str, Any], table: str, keys: str, value: str) -> Path:
    """`forces France ADD Dijon: divisions = 2`. A key is spelt, and typed, as it is elsewhere."""
    entries = dict(_entries(position))
    tables = [path for path, entry in entries.items() if isinstance(entry, dict)]
    found = [path for path in tables if _names(path, slug(table))]
    if len(found) != 1:
        options = listing((f'"{" ".join(path)}"' for path in (found or tables)[:8]), "or")
        raise Refusal(f"Before ADD, name the table that gets the new entry, such as {options}.")
    spelling = {_singular(slug(path[-1])): path[-1] for path in entries}
    added = [spelling.get(_singular(slug(key)), key.strip()) for key in keys.split(":")]
    path = (*found[0], *added)
    holder = position
    for step in path[:-1]:
        holder = holder.setdefault(step, {})
        if not isinstance(holder, dict):
            raise Refusal(f"{step} has a value, and no entries of its own.")
    if path in entries:
        raise Refusal(f'"{" ".join(path)}" is there already. Change it without ADD.')
    is_list = any(at[-1] == path[-1] and isinstance(each, list) for at, each in entries.items())
    holder[path[-1]] = _changed([], f"set {value}") if is_list else _changed(None, value)
    return path


def _entries(node: dict[str, Any], above: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in node.items():
        yield (*above, key), value
        if isinstance(value, dict):
            yield from _entries(value, (*above, key))


def _holder(position: dict[str, Any], path: Path) -> dict[str, Any]:
    for step in path[:-1]:
        position = position.get(step, {})
    return position


def _change(path: Path, before: dict[str, Any], after: dict[str, Any]) -> str:
    old, new = (_shown(_holder(each, path).get(path[-1], [])) for each in (before, after))
    entry = f"{path[-1]} ({path[-2]})" if path[:-1] else path[-1]
    return f"{entry} was {old}, and is now {new}"


def changed_options(old: Struct, new: Struct) -> dict[str, str]:
    """A game's position may include its options, and then the campaign's must keep in step."""
    changed = (f for f in fields(new) if getattr(new, f.name) != getattr(old, f.name))
    return {option_key(f.encode_name): _shown(getattr(new, f.name)) for f in changed}


def _paths(node: dict[str, Any], seats: list[str], above: Path = ()) -> Iterator[Path]:
    for key, value in node.items():
        if isinstance(value, dict):
            yield from _paths(value, seats, (*above, key))
        else:
            yield (*above, key)
    # A list by seat leaves out the seats for which it is empty.
    if above and all(key in seats and isinstance(value, list) for key, value in node.items()):
        yield from ((*above, seat) for seat in seats if seat not in node)


def _find(position: dict[str, Any], text: str, seats: list[str]) -> tuple[Path, str]:
    """The entry whose last key, and most of its others, the text starts with, in any order."""
    words = list(re.finditer(r"[^\s:=,]+", text))
    best: list[tuple[int, Path]] = []
    for path in _paths(position, seats):
        for count in range(1, min(len(words), 8)):
            if _names(path, slug(text[: words[count - 1].end()])):
                best.append((count, path))
    most = max((count for count, _ in best), default=0)
    found = [path for count, path in best if count == most]
    if len(found) == 1:
        return found[0], text[words[most].start() :]
    if found:
        options = listing((f'"{" ".join(path)}"' for path in found[:8]), "or")
        raise Refusal(f"Which do you mean: {options}?")
    first = slug(words[0][0]) if words else ""
    near = [path for path in _paths(position, seats) if first in map(slug, path)]
    entries = dict.fromkeys(" ".join(path[-2:]) for path in near or _paths(position, seats))
    raise Refusal(
        f'I cannot find "{text[:60]}" in the position. Name an entry and then its new value. '
        f"The entries include: {', '.join(list(entries)[:12])}. "
        'For one that is not there yet, write "table ADD entry = value".'
    )


def _names(path: Path, typed: str) -> bool:
    rest = f"-{_singular(typed)}-"
    keys = [_singular(slug(part)) for key in path for part in key.split("/")]
    if f"-{keys[-1]}-" not in rest:
        return False
    for key in sorted(keys, key=len, reverse=True):
        rest = rest.replace(f"-{key}-", "-", 1)
    return rest == "-"


def _singular(words: str) -> str:
    """So that ARMY finds `armies`."""
    return re.sub(r"s\b", "", re.sub(r"ies\b", "y", words))


def _changed(old: Any, text: str) -> Any:
    if isinstance(old, list):
        return _changed_list(old, text)
    if text.lower() in ("none", "nobody"):
        return None
    if isinstance(old, bool):
        return _SWITCHES.get(text.lower(), text)
    if number := re.fullmatch(r"([+-]?) ?£?([0-9][0-9,]{0,11})", text):
        value = int(number[1] + number[2].replace(",", ""))
        return old + value if number[1] and isinstance(old, int) else value
    return text


def _changed_list(old: list[Any], text: str) -> list[Any]:
    verb, _, rest = text.partition(" ")
    if verb.lower() not in ("add", "remove", "set", "none"):
        raise Refusal(
            f"That is a list, now {_shown(old)}. Say ADD, REMOVE, SET or NONE after its name."
        )
    items = [item.strip() for item in rest.split(",") if item.strip()]
    if verb.lower() != "remove":
        return old + items if verb.lower() == "add" else items
    for item in items:
        if slug(item) not in (slug(str(each)) for each in old):
            raise Refusal(f'"{item}" is not in that list, which is {_shown(old)}.')
    return [each for each in old if slug(str(each)) not in map(slug, items)]


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)

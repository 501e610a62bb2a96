"""Reads [battle] and [track]."""

from collections.abc import Collection
from dataclasses import replace

from judge.games.club.board import Board, Place
from judge.games.club.file.counters import Counters
from judge.games.club.file.logic import Logic
from judge.games.club.file.moments import A_PLACE, BATTLE_WORDS, BattleScopes
from judge.games.club.file.section import Section
from judge.games.club.scenario import BattleRules, Figure, Step, Track
from judge.games.club.values import NUMBER, flag_in, key_of, number_in

MOST_FIGURES = 12
MOST_STEPS = 100
_ROLES = ("attacker", "defender", "draw")


class BattleReader:
    """Its figures are read first, since the formulas of other sections can name them."""

    def __init__(self, battle: Section, parts: Collection[str]) -> None:
        self._battle, self._parts = battle, parts
        named = (battle.checked_name(name, "a result") for name in battle.names("results"))
        self.results = tuple(filter(None, named))
        self._entries = battle.entries("figures", "a figure", "dice", MOST_FIGURES)
        self._figures = {key_of(name): _figure(name, e) for name, e in self._entries.items()}
        self.scopes = BattleScopes(parts, self._figures, self.results)

    def read(self, logic: Logic) -> BattleRules:
        battle, scopes, figures = self._battle, self.scopes, {}
        for name, entry in self._entries.items():
            dice = logic.formula(entry, "dice", scopes.decided, NUMBER)
            figures[key_of(name)] = replace(self._figures[key_of(name)], dice=dice)
        lines = battle.lines("briefing")
        has_places = "places" in self._parts
        return BattleRules(
            logic.formula(battle, "points", scopes.before, NUMBER),
            battle.line("measure", "points"),
            tuple(logic.text(battle, "briefing", line, scopes.briefed) for line in lines),
            self.results,
            battle.flag("draws", True),
            figures,
            logic.formula(battle, "dice", scopes.briefed, NUMBER),
            logic.formula(battle, "garrison", A_PLACE.with_dice(), NUMBER) if has_places else None,
            battle.checked_name(battle.line("neutrals", "Neutrals"), "a side") or "",
            battle.whole("most", 1, 24),
            battle.choice("unplayed", ("dice", "void", "next turn")),
        )


def _figure(name: str, entry: Section) -> Figure:
    if key_of(name) in BATTLE_WORDS or name[:1].isdigit():
        entry.fault("", f'"{name}" has a meaning of its own in a battle. Use another name.')
    default = entry.raw("default")
    is_a_flag = entry.choice("holds", ("number", "yes or no")) != "number"
    if is_a_flag := is_a_flag or (number_in(default) is None and flag_in(default) is not None):
        usual = None if default is None else int(entry.flag("default"))
    else:
        usual = entry.whole("default", 0, 10**6)
    most = 1 if is_a_flag else entry.whole("max", 1, 10**8) or 100_000
    return Figure(name, entry.flag("each_side"), is_a_flag, usual, most)


class TrackReader:
    """Its steps are places, so they are added to the board before any formula is read."""

    def __init__(self, track: Section, board: Board, counters: Counters) -> None:
        self._track, self._board = track, board
        self._steps = track.entries("steps", "a step", "briefing", MOST_STEPS)
        self._nexts = {name: entry.section("next") for name, entry in self._steps.items()}
        for name, entry in self._steps.items():
            entry.raw("attacker")
            values = counters.values(entry, "place")
            if name not in board.places:
                board.places[name], board.links[name] = Place(values), {}

    def read(self, sides: Collection[str]) -> Track:
        names = list(self._steps)
        is_a_ladder = not any(entry.has("next") for entry in self._steps.values())
        if not names:
            self._track.fault("", 'it has no steps. Add steps = ["North", "Middle", "South"].')
        usual = "".join(names[len(names) // 2 * is_a_ladder :][:1])
        start = self._track.one_of("start", self._track.line("start", usual), "step", [*names, ""])
        steps = {name: self._step(name, sides) for name in names}
        return Track(steps, start or usual, is_a_ladder)

    def _step(self, name: str, sides: Collection[str]) -> Step:
        entry, table, following = self._steps[name], self._nexts[name], dict[str, str]()
        ends = [*(f"{each} wins" for each in (*sides, *_ROLES[:2])), "the end"]
        for typed, goal in table.rest():
            winner = table.one_of(typed, typed, "side or result", [*sides, *_ROLES])
            step = table.one_of(typed, str(goal), "step", [*self._steps, *ends])
            following |= {winner: step} if winner and step else {}
        attacker = entry.line("attacker")
        return Step(
            following, (attacker and entry.one_of("attacker", attacker, "side", sides)) or None
        )

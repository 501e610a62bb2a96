"""Each conformance check fails on a game that has the mistake it looks for, and says what to do."""

import pytest
from msgspec.structs import replace

from judge.conformance import CHECKS, Trial
from judge.errors import GameFault, Refusal
from tests.scaffolded import CODE, LOSSES, SECRET

BRIEFING, EVENTS = "templates/briefing.txt", "templates/events.txt"
LOOP = "        for seat, sheet in orders.items():"
SUGGESTION = 'March(dice.choose(view.ways(view.seat), "march")).text'
GUARD = "            if view.clash or view.seat is None:"
PLAN = """class Plan(api.Struct):
    key, group, text, meaning = "plan", None, "PLAN", "You make a plan."


"""
STORE_PLANS = """\
        state = api.replace(state, plans={s: 1 for s in orders if Plan() in orders[s]})
        orders = {s: [o for o in orders[s] if o != Plan()] for s in orders}
"""
PLANS_IN_EVERY_VIEW = (
    (CODE, "    prizes: dict[str, str]\n", "    prizes: dict[str, str]\n    plans: dict = {}\n"),
    (CODE, "    prize: str | None\n", "    prize: str | None\n    plans: dict\n"),
    (CODE, "state.prizes.get(seat))", "state.prizes.get(seat), state.plans)"),
    (
        CODE,
        "view):\n        return []",
        "view):\n        return [Plan()] * (view.seat in view.plans)",
    ),
    (CODE, "class Marched", PLAN + "class Marched"),
    (CODE, GUARD, "            if clause.rule == 'plan':\n                return Plan()\n" + GUARD),
    (CODE, SUGGESTION, SUGGESTION + ' + "\\nPLAN"'),
    (CODE, LOOP, STORE_PLANS + LOOP),
    ("grammar.lark", "start: march", 'plan: _PLAN\n_PLAN: "plan"\nstart: plan | march'),
)
STANDING = "    def standing(self, view):"
PHRASEBOOK = """\
    def phrasebook(self, view):
        shape = api.Shape("MARCH", (api.Slot("goal", {}),), needs="{}")
        return api.Phrasebook(dict(place=api.Names("place", dict(Mill=()))), [shape])

"""
OMEN = "        omen = orders['North'] and dice.hidden.roll(6, f'omen/{state.turn}')\n"

# The start of a check's name, the message, and the edits to the game with both additions.
MISTAKES = [
    ("caretakers_play", 'North wrote "MARCH Keep" and was told: You can march',
     (CODE, 'dice.choose(view.ways(view.seat), "march")', '"Keep"')),
    ("a_phrasebook", 'the cue "snd". Did you mean "send"',
     (CODE, STANDING, PHRASEBOOK.format('"place"', "snd") + STANDING)),
    ("a_phrasebook", 'the kind "PLACE"',
     (CODE, STANDING, PHRASEBOOK.format('"PLACE"', "send") + STANDING)),
    ("a_phrasebook", 'writes "gaol", no slot. Did you mean "goal"',
     (CODE, STANDING, PHRASEBOOK.format('"place"', "send") + STANDING),
     (CODE, 'Shape("MARCH"', 'Shape("MARCH {gaol}"')),
    ("caretakers_play", "`phase` must await",
     (CODE, "() if self.outcome(state) else self.seats(state)", "self.seats(state)")),
    ("caretakers_play", "Give the option `turns` a default", (CODE, "int = 6", "int")),
    ("every_phase_awaits", 'Two phases have the code "T"', (CODE, 'f"T{state.turn}"', '"T"')),
    ("states_survive", r"changes when it is stored, at prizes.North: \('",
     (CODE, "prizes: dict[str, str]", "prizes: dict"),
     (CODE, "options, prizes)", "options, {s: (p,) for s, p in prizes.items()})")),
    ("canonical_text", 'is "MARCH", which reads back as no order',
     (CODE, 'f"MARCH {self.place}"', '"MARCH"'),
     (CODE, SUGGESTION, '"GO " + view.ways(view.seat)[0]')),
    ("play_does_not_depend", r"first in Turn 1, at events.0.seat: '\w+' against .* sort a set",
     (CODE, LOOP, "        for seat, sheet in ((s, orders[s]) for s in set(orders)):")),
    ("replay_from", "Turn 1 comes out differently .* at events.0.origin: .* roll from `dice`",
     (CODE, "Marched(seat, armies[seat]", "Marched(seat, __import__('uuid').uuid4().hex")),
    ("a_form_sent_back", 'the `form` of North has "MARCH Keep", which is refused',
     (CODE, "March(view.ways(view.seat)[0])", 'March("Keep")')),
    ("a_resent_letter", "Give each order a `key` or a `group`",
     (CODE, 'key = "march"', "key = None")),
    ("a_caretaker_leaves", "`review` says: Your army stays put",
     (CODE, "[] if orders or view.clash", "[] if view.clash")),
    ("jumbled_orders", "the GM, whose seat is None, wrote",
     (CODE, "if view.clash or view.seat is None:", "if view.clash:")),
    ("total_silence", "With no orders, Turn 1 does not end",
     (CODE, "turn=state.turn + 1", "turn=state.turn + bool(events)")),
    ("silence_is_playable", "With no orders, Turn 1 does not end",
     (CODE, "turn=state.turn + 1", "turn=state.turn + bool(events)")),
    ("a_game_with_a_tabletop", "50 games without a battle",
     (CODE, "turns: int = 6", "turns: int = 1")),
    ("a_game_with_a_tabletop", 'of the kind "battles" exactly when',
     (CODE, '"battles", awaited', '"minor", awaited')),
    ("dice_give", "ZeroDivisionError in `fight`", (CODE, "return fields, []", "return 1 / 0")),
    ("dice_give", "Table has no `report_lines`", (CODE, "def report_lines", "def lines")),
    ("dice_give", r"differs at lost/North: \d against nothing",
     (CODE, "for seat in battle.seats]", "for seat in battle.seats[1:]]")),
    ("dice_give", r"the report differs at lost/North: \d against '\d'",
     (CODE, 'int(clause.get("NUMBER"))', 'clause.get("NUMBER")')),
    ("both_sides", "briefing.txt is missing", (BRIEFING, None, None)),
    ("both_sides", "briefing.txt, line 1: .* no attribute 'nmae'", (BRIEFING, ".name", ".nmae")),
    ("a_battle_can_be_won", "cannot be settled with the result draw: .*KeyError in `resolve`",
     (CODE, "seat != report.winner", "armies[report.winner] and seat != report.winner")),
    ("any_battle_can_be_conceded", "(?s)KeyError in `resolve`.*report.fields.get",
     (CODE, '.get(f"lost/{seat}", 0)', '[f"lost/{seat}"]')),
    ("any_battle_can_be_conceded", "word it with `settled`", (EVENTS, "settled(e.how)", "e.seat")),
    ("open_dice", 'the roll "prize/north" decides something that North knows',
     (CODE, "dice.hidden.choose", "dice.choose")),
    ("hidden_dice", '"prize/north" shows in the public\'s events.0.place',
     (CODE, ", audience=(seat,)", "")),
    ("hidden_dice", '"prize/north" shows in the public\'s view.prize',
     (CODE, "state.prizes.get(seat)", 'state.prizes["North"]')),
    ("hidden_dice", '"omen/1" shows in the public\'s events',
     (CODE, "armies[seat], march.place)", "str(omen), march.place)"),
     (CODE, LOOP, OMEN + LOOP)),
    ("a_hidden_roll", '"omen" is made in Turn 1 and again in',
     (CODE, LOOP, "        dice.hidden.roll(6, 'omen')\n" + LOOP)),
    ("a_seats_secret", "South can see a change to prizes.North, at view.prize",
     (CODE, "state.prizes.get(seat)", 'seat and state.prizes["North"]')),
    ("two_worlds", "South can tell the two worlds apart, at .*mail",
     (CODE, "state.prizes.get(seat)", 'seat and state.prizes["North"]')),
    ("nobody_else", "the public can see a change to the standing orders of North",
     *PLANS_IN_EVERY_VIEW),
    ("a_position_is_plain", "the state's own `position` changes it, at turn: 1 against 2",
     (CODE, "turn=new.turn", "turn=new.turn + 1")),
    ("the_fortunes", "from start to end", (CODE, "len(view.held(seat))", "0")),
    ("every_event", "events.txt has no macro called Beaten", (EVENTS, "Beaten", "Lost")),
    ("every_event", r"The `audience` of Dealt is \['north'\]",
     (CODE, "audience=(seat,)", "audience=(seat.lower(),)")),
    ("the_position_can_be_drawn", 'unknown icon "village"', (CODE, '"town"', '"village"')),
]  # fmt: skip


def another_prize(state, seat, dice):
    other = next(place for place in state.prizes.values() if place != state.prizes["North"])
    return seat == "South" and (state, replace(state, prizes=state.prizes | {"North": other}))


def run_check(start):
    (check,) = (each for each in CHECKS if each.__name__.startswith(start))
    check(Trial("border-war", secrets=["prizes"], two_worlds=another_prize))


@pytest.fixture
def game(border_war):
    border_war.add(LOSSES)
    border_war.add(SECRET)
    return border_war


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake[0])
def test_a_mistake_fails_its_check(game, mistake):
    check, message, *edits = mistake
    for edit in edits:
        game.edit(*edit)
    with pytest.raises((AssertionError, GameFault, Refusal), match=message):
        run_check(check)


def test_a_plug_in_that_keeps_its_secret_passes_the_check_of_two_worlds(game):
    run_check("two_worlds")
    with pytest.raises(AssertionError, match="the same state twice"):
        CHECKS[-1](Trial("border-war", two_worlds=lambda state, *_: (state, state)))


def test_every_check_has_a_mistake_above():
    starts = tuple(mistake[0] for mistake in MISTAKES)
    assert [check.__name__ for check in CHECKS if not check.__name__.startswith(starts)] == []


def test_a_deck_may_have_its_top_card_face_up(game):
    deck = "        deck = dice.hidden.shuffle(free, 'deck')\n        events = [Dealt(deck[0])] + ["
    game.edit(CODE, "        events = [Dealt", deck + "Dealt")
    run_check("hidden_dice")
    game.edit(CODE, "Dealt(deck[0])", "Dealt(str(deck))")
    with pytest.raises(AssertionError, match="deck/1"):
        run_check("hidden_dice")


@pytest.mark.parametrize(
    ("check", "edit", "warning"),
    [
        ("replay_from", (CODE, "/{api.slug(seat)}", " of {seat}"), "Keep spaces out of labels"),
        ("a_caretaker", (CODE, '"march")).text', '"march")).text + "\\ndig"'), 'wrote "dig"'),
    ],
)
def test_what_is_only_doubtful_gets_a_warning(game, check, edit, warning):
    game.edit(*edit)
    with pytest.warns(UserWarning, match=warning):
        run_check(check)

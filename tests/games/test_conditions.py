"""Retreats and builds that depend on how the moves come out, and njudge's IF and ENDIF."""

import random

import pytest

from judge.rules.armies.conditions.condition import Condition, by_the_position, folded
from judge.rules.armies.conditions.wording import read_condition
from tests.games.diplomacy.positions import board
from tests.games.heptarchy.positions import board as saxon_board

MOVES = "A Pic - Bel\nF MAO - Por\nA Bur H\n"
BOUNCE, STAB = "F Hol - Bel", "A Mun - Bur\nA Ruh S A Mun - Bur"


def fall():
    return board(
        "F1901M", France="A pic, F mao, A bur", Germany="A ruh, A mun, F hol", England="F eng"
    )


def french_after(plans, **others):
    """Nobody is asked for anything more: what has not been planned is not done."""
    table = fall().play(France=MOVES + plans, **others)
    while table.state.year == 1901:
        table.play()
    return set(table.position["units"]["France"]) - {"A pic", "A bel", "F por", "A bur"}


@pytest.mark.parametrize(
    "plans",
    [
        "If A Pic-Bel succeeds, build F Brest, otherwise build A Paris",
        "If I take Belgium, build F Brest. If not, build A Paris",
        "If I take Belgium I'll build a fleet in Brest.\nOtherwise A Paris.",
        "Builds: if I get Bel F Bre, else A Par",
        "Build F Bre if Bel is mine\nBuild A Par if the attack on Belgium fails",
        "If Pic-Bel bounces B A Par only\nIf my move to Belgium works: F Bre",
        "Build A Paris unless I get both Por and Bel, in which case build F Brest",
        "Builds: if 2, F Bre; if 1, A Par.",
        "1 build: A Par\n2 builds: F Bre",
        "If Belgium is still neutral after the fall, please build an army in Paris, else F Brest",
        "If I take Belgium:\nBuild F Brest\nOtherwise:\nBuild A Paris",
        "IF French Army Bel\nBUILD F Bre\nELSE\nBUILD A Par\nENDIF",
    ],
)
def test_a_build_depends_on_how_the_moves_come_out(plans):
    assert french_after(plans) == {"F bre"}
    assert french_after(plans, Germany=BOUNCE) == {"A par"}


def test_if_that_works_is_of_the_move_before_it():
    letter = "A Pic - Bel. If that works, build F Brest; if not, build A Paris"
    spelt_out = "A Pic - Bel\nIf Pic - Bel succeeds, build F Brest, else build A Paris"
    assert fall().reads("France", letter) == fall().reads("France", spelt_out)


def test_a_list_of_builds_lies_all_under_its_condition():
    plans = "If I get two builds, build F Bre, A Par; if one, build A Mar"
    assert french_after(plans) == {"F bre", "A par"}
    assert french_after(plans, Germany=BOUNCE) == {"A mar"}


@pytest.mark.parametrize(
    ("plans", "after_a_stab"),
    [
        ("If A Bur dislodged, ret Gas", {"A gas"}),
        ("If Bur dislodged from Mun, r Mar\nIf Bur dislodged from Ruh, r Par", {"A mar"}),
        ("Retreat A Bur to Gas if England is in Brest, otherwise Par", {"A par"}),
        ("If Germany takes Burgundy, retreat A Bur - Mar, else retreat A Bur - Gas", {"A mar"}),
        ("If Bur is dislodged, disband it", set()),
    ],
)
def test_a_retreat_depends_on_how_the_moves_come_out_and_nobody_is_waited_for(plans, after_a_stab):
    assert fall().play(France=MOVES + plans, Germany=STAB).state.season == "Winter"
    assert french_after(plans, Germany=STAB) == after_a_stab
    assert french_after(plans) == set()


def test_a_retreat_whose_condition_fails_is_asked_for_as_usual():
    table = fall().play(France=f"{MOVES}If Bur dislodged from Ruh, r Par", Germany=STAB)
    assert (table.phase.code, table.phase.awaited) == ("F1901R", ("France",))


def test_a_removal_depends_on_which_centre_is_lost():
    table = board("F1901M", France="A pic, F mao, A bur", England="F eng")
    table.play(France="If I lose Brest, remove F MAO, else remove A Pic", England="F Eng - Bre")
    while table.state.year == 1901:
        table.play()
    assert table.position["units"]["France"] == ["A bur", "A pic"]


def test_others_are_not_shown_a_plan_that_is_still_waiting():
    table = fall().play(France=f"{MOVES}If I take Belgium, build F Brest", Germany=STAB)
    assert ["BUILD" in str(table.sheet_after(seat, "")) for seat in ("France", "Germany")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("winner", ["Mercia", "Anglia"])
def test_in_heptarchy_a_move_has_succeeded_only_when_its_battle_is_won(winner):
    homes = saxon_board().state.scenario.homes("Mercia")
    first, second = sorted(homes)[:2]
    built = first if winner == "Mercia" else second
    table = saxon_board("F651M", Mercia="A Oxford", Anglia="A London")
    plans = f"If Oxford - London succeeds, build A {first}, otherwise build A {second}"
    table.play(Mercia=f"A Oxford - London\n{plans}")
    table.play({"Anglia" if winner == "Mercia" else "Mercia": "CONCEDE"})
    if table.state.stage == "retreats":
        table.play()
    assert table.sheet_after("Mercia", "") == [f"BUILD A {built}"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("English Fleet Eng", True),
        ("E F eng", True),
        ("English Army Eng", False),
        ("German Eng", False),
        ("fleet eng AND NOT German army bur", True),
        ("Russian Fleet Nth OR Army Ruhr", True),
        ("NOT (Germany Army Munich OR Russian Fleet Nth)", False),
        ("Army Gas AND Army Bur OR Fleet Hol", True),
        ("Belgium is empty", True),
        ("France owns Paris", True),
    ],
)
def test_if_and_else_choose_by_the_position(condition, holds):
    letter = f"IF {condition}\nF MAO - Bre\nELSE\nF MAO - Por\nENDIF\nA Pic - Bel"
    chosen = f"F Mid-Atlantic Ocean - {'Brest' if holds else 'Portugal'}"
    assert fall().reads("France", letter) == [chosen, "A Picardy - Belgium"]


def test_only_the_first_branch_that_holds_is_taken_and_blocks_nest():
    letter = """if Army Gas
        F MAO - Bre
        else if Army Ruhr
          if not Fleet Hol
            F MAO - Por
          else
            F MAO - Spa/sc
          endif
        else if Army Mun
        F MAO - Gas
        endif"""
    assert fall().reads("France", letter) == ["F Mid-Atlantic Ocean - Spain/sc"]


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("IF Germany is friendly\nF MAO - Bre\nELSE\nF MAO - Por\nENDIF", "germany is friendly"),
        ("IF Army Gas\nF MAO - Bre\nELSE IF Army Atlantis\nF MAO - Por\nENDIF", "atlantis"),
        ("IF it rains\nIF Army Ruhr\nF MAO - Bre\nENDIF\nF MAO - Por\nENDIF", "it rains"),
        ("IF Army Ruhr\nF MAO - Bre", "no ENDIF"),
        ("IF (Army Ruhr\nF MAO - Bre\nENDIF", "brackets"),
        ("IF Army Gas OR Army Bur AND Army Ruhr\nF MAO - Bre\nENDIF", "Add brackets"),
        ("IF Pic - Bel succeeds\nF MAO - Bre\nENDIF", "only for retreats and builds"),
        ("IF " + "NOT " * 9 + "Army Ruhr\nF MAO - Bre\nENDIF", "nested"),
        ("If England supports me into Belgium, build A Par", "cannot follow"),
        ("If F Eng-MAO, build F Bre and, if 2 builds, F Mar", "cannot follow"),
        ("If I don't get Por or Bel, build A Par", "cannot follow"),
    ],
)
def test_what_cannot_be_tested_is_refused_with_all_that_is_under_it_and_no_more(block, cause):
    letter = f"A Pic - Bel\n{block}"
    assert fall().files("France", letter) == ["A Picardy - Belgium"]
    assert cause in fall().refusal("France", letter).reason


@pytest.mark.parametrize(
    "condition",
    ["Germany moves to Belgium", "I take Belgium", "England is still in Eng", "I get into Bel"],
)
def test_a_move_cannot_depend_on_what_else_happens_in_its_own_season(condition):
    assert fall().asks("France", f"if {condition}\nF MAO - Bre\nelse\nF MAO - Por\nendif")


def test_a_count_of_centres_is_not_taken_for_one_of_builds():
    assert fall().asks("France", "If 5 centres: F Bre, A Par. If 4: F Bre.")


def test_talk_that_starts_with_if_is_left_alone():
    letter = "If it rains I won't come on Friday\nA Pic - Bel"
    assert fall().reads("France", letter) == ["A Picardy - Belgium"]


def test_the_orders_on_file_can_be_sent_again_as_they_are():
    plans = "If Pic-Bel works, build F Bre, else A Par\nIf Bur is dislodged, disband it"
    sheet = fall().sheet_after("France", plans)
    assert (len(sheet), fall().sheet_after("France", "\n".join(sheet))) == (3, sheet)


def test_any_condition_holds_as_logic_says_and_is_read_back_from_its_text():
    dice, view = random.Random(1), fall().view("France")

    def made(depth):
        op = dice.choice(["in", "and", "or", "not"] if depth else ["in"])
        if op == "in":
            space, kind = dice.choice(["Ruhr", "Holland", "Gascony"]), dice.choice(["A", "F", ""])
            unit = view.unit_at(space)
            return Condition("in", kind=kind, space=space), bool(unit and kind in ("", unit.kind))
        parts, truths = zip(*(made(depth - 1) for _ in range(1 + (op != "not"))), strict=True)
        return Condition(op, parts), {"and": all, "or": any}.get(op, lambda t: not t[0])(truths)

    for _ in range(200):
        condition, truth = made(3)
        read = read_condition(view, "France", condition.text)
        assert folded(read, lambda test: by_the_position(view, test)) is truth, condition.text


def test_a_letter_with_hundreds_of_different_conditions_is_not_read_to_its_end():
    spaces = fall().state.scenario.abbreviations.values()
    blocks = [f"IF {p} Army {s}\nA Bur H\nENDIF" for p in "EGIRT" for s in spaces][:310]
    table = fall()
    lines = "\n".join(blocks).splitlines()
    refused = [r for r in table.game.branches.ahead(table.view("France"), lines) if r.problem]
    assert (len(refused), "too many conditions" in refused[0].problem.reason) == (10, True)


@pytest.mark.parametrize("test", ["Germany moves to Ruhr", "Germany takes Belgium"])
def test_a_move_that_hangs_on_the_same_seasons_moves_is_refused_in_capitals_too(test):
    problem = board().refusal("France", f"IF {test} THEN A Par - Bur")
    assert "only for retreats and builds" in problem.reason

"""A player is told beforehand what his orders will cost him, and afterwards what went wrong."""

import pytest

from judge.games.club.formulas.english import in_english
from tests.games.club.playing import Campaign, text_of

SPREE = "RECRUIT Spears TO Akkar 1\nRECRUIT Archers TO Akkar 2\nRECRUIT Horse TO Akkar 2"


def warnings(campaign, seat, letter):
    return [r.text for r in campaign.check(seat, letter).remarks if r.kind == "warning"]


def test_recruits_that_leave_nothing_for_the_upkeep_are_warned_of():
    empires = Campaign("empires")
    assert "Horse 100 (and 10 a turn)" in empires.page("wanted", "Akkar")
    assert warnings(empires, "Akkar", "RECRUIT Horse TO Akkar 2") == []
    (warning,) = warnings(empires, "Akkar", SPREE)
    assert "upkeep is 40 gold when this turn ends, and these orders leave 0" in warning


def test_the_example_of_recruiting_is_for_an_army_that_can():
    empires = Campaign("empires").put(Akkar_1="F3")
    assert "| RECRUIT Spears TO Akkar 2" in empires.page("wanted", "Akkar")
    assert "RECRUIT Spears" not in empires.put(Akkar_2="F3").page("wanted", "Akkar")


def cut_off():
    march = Campaign("hidden-march").put(I_Corps="Kreuzweg", Main_Body="Lauterbruck")
    march.put(Left_Wing="Moosbach")
    return march.play(Empire="MOVE I Corps TO Lauterbruck", Coalition="MOVE Left Wing TO Kreuzweg")


def test_a_retreat_into_the_enemy_is_not_the_example_and_is_explained_when_it_fails():
    march = cut_off()
    assert "RETREAT I Corps TO Kreuzweg" not in march.page("wanted", "Empire")
    march.play(Empire="RETREAT I Corps TO Kreuzweg\nBATTLE Lauterbruck WINNER Coalition")
    assert "It could not retreat to Kreuzweg." in march.story


def test_a_retreat_to_a_place_that_is_closed_is_warned_of():
    (warning,) = warnings(cut_off(), "Empire", "RETREAT I Corps TO Westerburg")
    assert "cannot retreat to Westerburg" in warning


def test_an_effect_with_nobody_to_act_on_does_not_halt_a_march():
    rule = 'Spies = { when = "army moves", do = "move FIRST(armies WHERE strength < 0) to home" }'
    march = Campaign(f"{text_of('hidden-march')}{rule}\n").play(Empire="MOVE I Corps TO Kreuzweg")
    assert march.at("I Corps") == "Kreuzweg"


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("places WHERE not lookouts", 'its places not marked "lookouts"'),
        ("armies WHERE supplied", "its armies that are supplied"),
        ("forced or not supplied", "it has force marched or it is not supplied"),
    ],
)
def test_a_tag_in_a_formula_is_put_into_a_sentence(formula, words):
    assert in_english(formula) == words

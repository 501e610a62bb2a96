import hashlib
import hmac

import pytest

from judge.errors import Refusal
from judge.rules.dice import Dice, LoadedDice, Roll, commitment, derive_seed, roll_value, slug

SEED = "0123456789abcdef" * 4


def by_hand(label, sides):
    return 1 + int(hmac.new(SEED.encode(), label.encode(), hashlib.sha256).hexdigest(), 16) % sides


def test_a_commitment_is_the_sha256_of_the_seeds_characters():
    assert commitment(SEED) == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"


def test_a_roll_matches_a_value_worked_out_with_openssl():
    assert roll_value(SEED, "siege/pontefract/talbot", 1_000_000) == 721885


@pytest.mark.parametrize("sides", [1, 2, 6, 100, 10**9])
def test_a_roll_follows_the_published_formula(sides):
    labels = ["", "battle/s651-york/1/attacker", "größe/é", *(f"die/{n}" for n in range(50))]
    assert [Dice(SEED).roll(sides, label) for label in labels] == [
        by_hand(label, sides) for label in labels
    ]


def test_rolls_are_recorded_in_order_and_do_not_depend_on_one_another():
    dice = Dice(SEED)
    dice.roll(20, "b")
    dice.roll(6, "a")
    assert dice.rolls == (Roll("b", 20, by_hand("b", 20)), Roll("a", 6, by_hand("a", 6)))


def test_a_label_cannot_be_rolled_twice():
    dice = Dice(SEED)
    dice.roll(6, "a")
    with pytest.raises(ValueError, match="rolled twice"):
        dice.roll(6, "a")


def test_a_shuffle_is_a_series_of_picks_and_the_last_needs_no_roll():
    left = list("abcdefgh")
    expected = [left.pop(by_hand(f"deck/{place}", len(left)) - 1) for place in range(1, 9)]
    dice = Dice(SEED)
    assert dice.shuffle("abcdefgh", "deck") == expected
    assert [roll.sides for roll in dice.rolls] == [8, 7, 6, 5, 4, 3, 2]


def test_hidden_rolls_use_their_own_seed_and_stay_off_the_open_record():
    dice = Dice("f" * 64, hidden=Dice(SEED))
    assert dice.hidden.roll(10**9, "deck") == by_hand("deck", 10**9)
    assert dice.rolls == ()
    with pytest.raises(ValueError, match="no hidden seed"):
        Dice(SEED).hidden.roll(6, "deck")


def test_loaded_dice_give_their_values_and_then_follow_the_seed():
    dice = LoadedDice([4, 2], SEED)
    assert [dice.roll(1000, label) for label in "abc"] == [4, 2, by_hand("c", 1000)]
    with pytest.raises(Refusal, match="6 sides, so it cannot show 7"):
        LoadedDice([7], SEED).roll(6, "a")


def test_a_derived_seed_is_64_hex_digits_and_differs_by_text_and_purpose():
    seeds = {derive_seed(text, purpose) for text in ("a", "é") for purpose in ("one", "two")}
    assert len(seeds) == 4
    assert all(bytes.fromhex(seed).hex() == seed and len(seed) == 64 for seed in seeds)


def test_a_slug_has_only_lower_case_words_and_dashes():
    assert [slug(name) for name in ("King's Lynn", "St. Orrin/Süd")] == [
        "kings-lynn",
        "st-orrin-sud",
    ]

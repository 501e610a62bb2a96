"""Diplomacy's orders as people say them, and what a letter's other lines make of them."""

import pytest

from tests.games.diplomacy.positions import board

SPRING = board()
BURGUNDY, PICARDY = "A Paris - Burgundy", "A Paris - Picardy"
BACKED = f"{BURGUNDY}; A Marseilles S {BURGUNDY}"


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Evening! The army in Paris tramps off to Burgundy.", BURGUNDY),
        ("Into Picardy with the Paris army, please", PICARDY),
        ("Could you send my fleet to the Channel?", "F Brest - English Channel"),
        ("I don't like the look of Germany, so Paris marches on Burgundy", BURGUNDY),
        ("Paris to Burgundy, supported by Marseilles", BACKED),
        ("Paris attacks Burgundy with Marseilles helping", BACKED),
        ("Paris to Burgundy\nwith support from Marseilles", BACKED),
        ("Paris goes to Burgundy and Marseilles backs it up", BACKED),
        ("A Mar support to Bur from Par", f"A Marseilles S {BURGUNDY}"),
        ("A(Par) & A(Mar) stand", "A Paris HOLD; A Marseilles HOLD"),
        ("Both armies sit tight", "A Marseilles HOLD; A Paris HOLD"),
        ("Paris to Picardy. Everyone else holds.", f"{PICARDY}; F Brest HOLD; A Marseilles HOLD"),
        (
            "All hold except Paris, which goes to Picardy",
            f"{PICARDY}; F Brest HOLD; A Marseilles HOLD",
        ),
        (
            "Paris and Marseilles to Picardy and Spain respectively",
            f"{PICARDY}; A Marseilles - Spain",
        ),
        ("Paris to Burgundy. Actually no, make that Picardy", PICARDY),
        ("Paris to Burgundy, no wait, Picardy", PICARDY),
        ("Paris to Burgundy. Sorry, Picardy!", PICARDY),
        ("Paris to Picardy, not Burgundy", PICARDY),
        ("A Par-Pic (as agreed), A Mar-Spa (sorry)", f"{PICARDY}; A Marseilles - Spain"),
        ("FRA: Par (new) to Pic", PICARDY),
        ("Spring 1901\nParis to Picardy", PICARDY),
        ("Paris to Picardy\nThanks for organising this", PICARDY),
    ],
)
def test_an_order_in_plain_english_is_read(typed, orders):
    assert "; ".join(SPRING.reads("France", typed)) == orders


@pytest.mark.parametrize(
    "typed",
    [
        "Paris to Burgundy, avoiding trouble",
        "Paris to Burgundy. Hold off on that",
        "Paris to Burgundy. Picardy is better",
        "Paris to Burgundy. Changed my mind.",
        "Paris to Burgundy, it depends",
        "Paris to Burgundy\nMarseilles to Spain\nsorry, wrong way round",
        "Paris leaves",
        "Both armies defend the north",
        "Germany suggests this:\nParis to Picardy",
        "Autumn:\nParis to Picardy",
        "I'll take Spain, you have Belgium",
        "Surprise me",
    ],
)
def test_a_sentence_that_is_not_wholly_understood_files_nothing(typed):
    assert SPRING.asks("France", typed)


@pytest.mark.parametrize(
    "more",
    [
        "Next year, Paris to Burgundy",
        "phase F1901M\nA Par - Bur",
        "if Germany moves to Ruhr then\nA Par - Bur\nelse\nA Par H\nendif",
        "Marseilles wanders wherever it likes",
    ],
)
def test_a_firm_order_stands_beside_what_is_asked_about(more):
    taken = SPRING.check("France", f"A Par - Pic\n{more}")
    assert [order.text for order in taken.sheet] == [PICARDY]
    assert taken.refused


@pytest.mark.parametrize(
    "typed",
    [
        "Does Paris border Belgium?",
        "Germany, shall we keep out of Burgundy?",
        "Italy is up to something",
        "I reckon England takes the Channel",
        "My email is changing on Friday",
    ],
)
def test_questions_gossip_and_offers_are_not_orders(typed):
    assert SPRING.reads("France", typed) == []


def test_each_reading_of_an_ambiguous_sentence_is_offered():
    assert set(SPRING.refusal("France", "Send an army to Gascony").choices) == {
        "A Marseilles - Gascony",
        "A Paris - Gascony",
    }


def test_a_denied_order_is_not_offered():
    assert SPRING.refusal("France", "Paris will never go to Burgundy").choices == ()


ON_FILE = [BURGUNDY, "A Marseilles - Spain"]


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        ("Scrap the Paris order please", ON_FILE[1:]),
        ("Don't move Marseilles", ON_FILE[:1]),
        ("Take the Paris order off, the rest is fine", ON_FILE[1:]),
        ("Bin everything I sent", []),
        ("Paris to Picardy instead, everything else as before", [ON_FILE[1], PICARDY]),
    ],
)
def test_plain_words_change_what_is_on_file(typed, sheet):
    assert SPRING.sheet_after("France", "\n".join(ON_FILE), typed) == sheet


WINTER = board("W1901A", France="A bur")


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("An army for Paris and a fleet for Brest", ["BUILD A Paris", "BUILD F Brest"]),
        ("Builds:\nParis army\nBrest fleet", ["BUILD A Paris", "BUILD F Brest"]),
        ("Two new armies, one in Paris and one in Brest", ["BUILD A Paris", "BUILD A Brest"]),
        ("+F Bre, +A Mar", ["BUILD F Brest", "BUILD A Marseilles"]),
    ],
)
def test_builds_in_plain_english_are_read(typed, orders):
    assert WINTER.reads("France", typed) == orders


def test_a_name_that_is_spelt_like_a_verb_is_only_a_signature():
    taken = SPRING.check("France", "Paris to Burgundy please.\nRegards, Conroy")
    assert [[entry.text for entry in each.entries] for each in taken.readings] == [[BURGUNDY]]


def test_a_resolve_that_follows_news_is_asked_about():
    typed = "Was going to do a fleet but with Germany getting 3 I'll raise an army in Paris"
    assert WINTER.check("France", typed).refused


def test_one_more_build_does_not_wipe_out_the_first():
    first, second = "BUILD A Paris", "BUILD F Brest"
    assert WINTER.sheet_after("France", first, second) == [first]
    assert WINTER.refusal("France", second, first).choices == (f"{first}; {second}", second)
    assert WINTER.sheet_after("France", first, "Also a fleet in Brest") == [first, second]


def test_instead_of_one_build_leaves_the_other():
    sheet = WINTER.sheet_after(
        "France", "BUILD A Paris\nBUILD F Brest", "An army in Marseilles instead of Paris"
    )
    assert sheet == ["BUILD F Brest", "BUILD A Marseilles"]

import pytest

from tests.games.club.playing import Campaign, text_of


def empires():
    return Campaign("empires")


def battle():
    war = empires().put(Belisar_1="E2").play(Akkar="MOVE Akkar 1 to E2")
    assert war.code == "T1B"
    return war


def graded():
    results = 'results = ["minor victory", "massacre"]\ngarrison ='
    war = Campaign(text_of("empires").replace("garrison =", results))
    return war.put(Belisar_1="E2").play(Akkar="MOVE Akkar 1 to E2")


def league():
    return Campaign("league")


@pytest.mark.parametrize(
    ("make", "seat", "letter", "orders"),
    [
        ("first", "Axis", "we go for sirte", ["ATTACK Sirte"]),
        ("first", "Axis", "Hi Bob, I'll invade Gabes from Tripoli this turn. Cheers",
         ["ATTACK Gabes"]),
        ("first", "Axis", "I'd like to take Sirte please", ["ATTACK Sirte"]),
        ("first", "Axis", "atack Sirt", ["ATTACK Sirte"]),
        ("first", "Allies", "Allies attack Tobruk", ["ATTACK Tobruk"]),
        ("realms", "Red", "I challenge Blue to a feud", ["CHALLENGE feud Blue"]),
        ("realms", "Red", "I want to raid Green", ["CHALLENGE raid Green"]),
        ("ladder", "Highland", "I'll commit 2 reserves", ["COMMIT 2"]),
        ("hidden-march", "Empire", "Send the Hussars to Tiefenau, and I Corps stays where it is",
         ["MOVE Hussars TO Tiefenau", "HOLD I Corps"]),
        ("hidden-march", "Empire", "II Corps will force march to Eichen via Hochfeld",
         ["FORCE MARCH II Corps TO Eichen VIA Hochfeld"]),
        ("hidden-march", "Empire", "The hussars should fall back if outnumbered",
         ["STANCE Hussars FALL BACK IF OUTNUMBERED"]),
        ("hidden-march", "Empire", "The army in Altheim goes to Nordwald",
         ["MOVE II Corps TO Nordwald"]),
        ("hidden-march", "Empire", "Second corps advances to Nordwald, 1st corps hold",
         ["MOVE II Corps TO Nordwald", "HOLD I Corps"]),
        ("hidden-march", "Empire", "I Corps and II Corps attack Kreuzweg",
         ["ATTACK Kreuzweg WITH I Corps", "ATTACK Kreuzweg WITH II Corps"]),
        ("hidden-march", "Empire", "Westerburg - Kreuzweg", ["MOVE I Corps TO Kreuzweg"]),
        ("hidden-march", "Empire", "Everybody holds",
         ["HOLD I Corps", "HOLD II Corps", "HOLD Hussars"]),
        ("banners", "Boar", "Boar 1 fortifies", ["FORTIFY WITH Boar 1"]),
        (empires, "Akkar", "Please buy two spears for my first army",
         ["RECRUIT 2 Spears TO Akkar 1"]),
        (battle, "Akkar", "I won at E2. My 1st Spears lost 2.",
         ["BATTLE E2 WINNER Akkar", "BATTLE E2 LOSSES Akkar: 1st Spears = 2"]),
        (battle, "Akkar", "We lost, and the archers were wiped out",
         ["BATTLE E2 WINNER Belisar", "BATTLE E2 LOSSES Akkar: 1st Archers = 2"]),
        (league, "Red", "Played Blue last night and I won", ["BATTLE Red v Blue WINNER Red"]),
        (league, "Red", "Played Gold, and lost", ["BATTLE Red v Gold WINNER Gold"]),
        (league, "Red", "Had a game with Gold and we drew", ["BATTLE Red v Gold DRAW"]),
        (battle, "Akkar", "Spears lost 2 and the archers are fine",
         ["BATTLE E2 LOSSES Akkar: 1st Spears = 2", "BATTLE E2 LOSSES Akkar: 1st Archers = 0"]),
        (battle, "Akkar", "I lost 3 Spears. No other losses.",
         ["BATTLE E2 LOSSES Akkar: 1st Spears = 3", "BATTLE E2 NO LOSSES"]),
        (battle, "Akkar", "Lost all my archers", ["BATTLE E2 LOSSES Akkar: 1st Archers = 2"]),
        (battle, "Akkar", "Akkar 1 legs it to D1", ["RETREAT Akkar 1 TO D1"]),
        (battle, "Akkar", "BATTLE E2 LOSSES Akkar: 1st Spears = __", []),
        (graded, "Akkar", "Belisar beat me, minor victory",
         ["BATTLE E2 WINNER Belisar", "BATTLE E2 RESULT minor victory"]),
        (graded, "Akkar", "A massacre for him",
         ["BATTLE E2 WINNER Belisar", "BATTLE E2 RESULT massacre"]),
        (league, "Red", "Green beat me", ["BATTLE Red v Green WINNER Green"]),
        (league, "Red", "I beat Blue and took 3 objectives",
         ["BATTLE Red v Blue WINNER Red", "BATTLE Red v Blue objectives taken for Red = 3"]),
    ],
)  # fmt: skip
def test_a_letter_is_read_as_it_is_meant(make, seat, letter, orders):
    war = Campaign(make) if isinstance(make, str) else make()
    assert war.reads(seat, letter) == orders


@pytest.mark.parametrize(
    "letter",
    [
        "I won't attack Sirte",
        "Should I attack Sirte?",
        "If Vichy moves I might attack Gabes",
        "Vichy will attack Sirte",
    ],
)
def test_what_is_no_order_files_none(letter):
    assert Campaign("first").files("Axis", letter) == []


@pytest.mark.parametrize("letter", ["Blue challenges me to a feud", "Green raids me every year"])
def test_a_rivals_doings_are_no_challenge(letter):
    assert Campaign("realms").files("Red", letter) == []

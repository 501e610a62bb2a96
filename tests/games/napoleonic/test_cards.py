"""When cards can be played, and that each one in the deck does what its data says."""

import pytest

from tests.games.napoleonic.positions import (
    COALITION,
    EUROPE,
    FOUR,
    SIX,
    THREE,
    TWO,
    UNALIGNED,
    at,
    board,
    card,
    event,
    force,
    hand,
    held,
    income,
    interphase,
    last_round,
    pools,
    power,
    told,
    where,
    why,
)


def deck(*triggers):
    return [number for number, each in EUROPE.cards.items() if each.trigger in triggers]


def holding(nation, number):
    """Hands in which that nation has the card, and both sides a Reserve to act with."""
    return {"hands": {nation: [number], "Turkey": [59], "Prussia": [58]}, "spare": False}


def first_throws(table):
    if stormed := told(table, "Stormed"):
        return [len(stormed[0][side]["rolls"]) for side in ("besiegers", "fortress")]
    return list(pools(table))


@pytest.mark.parametrize("number", deck("battle", "siege", "sea battle"))
def test_n10_each_battle_card_changes_the_first_throw(number):
    each = EUROPE.cards[number]
    forces, orders, throws = {
        "battle": (
            {"France": {"Metz": "Ney, 4"}, "Austria": {"Ulm": "5"}},
            "MOVE Ney Metz - Ulm",
            [7, 6],
        ),
        "siege": ({"France": {"Venice": "Ney, 4"}}, "SIEGE Venice", [7, 2]),
        "sea battle": (
            {"France": {"Ionian": "2s"}, "Austria": {"Ionian": "4s"}},
            "PATROL Ionian",
            [4, 4],
        ),
    }[each.trigger]
    side = int(each.role == "defending")
    nation = ("France", "Austria")[side]
    letters = {"France": f"POWER Reserve\n{orders}", "Austria": "POWER Reserve"}
    letters[nation] += f"\nARM {number}"
    t = board(
        **forces, **holding(nation, number), dice=[6, 6] * (each.trigger == "sea battle")
    ).play(letters)
    throws[side] += each.total("dice")
    throws[1 - side] -= each.total("hinder")
    assert (first_throws(t), hand(t, nation), t.state.secrets[nation].standing) == (throws, [], [])


@pytest.mark.parametrize(
    ("arm", "fired"),
    [
        ("", False),
        ("ARM 1", True),
        ("ARM 1 WHEN DEFENDING Ulm", True),
        ("ARM 1 WHEN DEFENDING Vienna", False),
        ("ARM 1 WHEN ATTACKING", False),
        ("ARM 1 AGAINST Spain", False),
    ],
)
def test_a_battle_card_is_held_until_it_is_armed_for_this_battle(arm, fired):
    t = board(
        France={"Metz": "Ney, 4"},
        Austria={"Ulm": "5"},
        hands={"France": [SIX], "Austria": [1, TWO]},
    )
    t.play(France="MOVE Ney Metz - Ulm", Austria=arm)
    assert (pools(t)[1], pools(t, 2)[1]) == (6 + 3 * fired, 6)


@pytest.mark.parametrize("number", deck("card"))
def test_n10_each_cancelling_response_stops_an_enemys_event(number):
    t = event(
        "The Hungarian Levy",
        hands={"France": [number]},
        orders={"France": f"POWER Reserve\nARM {number}"},
    )
    assert (at(t, "Austria", "Buda"), hand(t, "France")) == ({}, [])


@pytest.mark.parametrize("number", deck("entry"))
def test_n10_each_response_to_a_march_halts_or_wastes_it(number):
    each = EUROPE.cards[number]
    t = board(France={"Paris": "Ney, 4"}, **holding("Austria", number), dice=[6])
    t.play(
        France="POWER Reserve\nMOVE Ney Paris - Dijon - Metz - Ulm",
        Austria=f"POWER Reserve\nARM {number} WHEN France ENTERS Metz",
    )
    assert at(t, "France", "Metz" if each.total("halt") else "Ulm") == force(
        f"Ney, {4 - each.total('attrition')}"
    )


@pytest.mark.parametrize("number", deck("attrition"))
def test_n10_each_response_to_attrition_spares_divisions(number):
    t = board(Austria={"Graz": "John, 4"}, **holding("Austria", number), dice=[6] * 4)
    t.play(Austria=f"POWER Reserve\nARM {number}\nMOVE John Graz - Tyrol")
    assert at(t, "Austria", "Tyrol")["divisions"] == EUROPE.cards[number].total("spare")


@pytest.mark.parametrize(
    ("arm", "place"), [("ARM 22", "Agram"), ("ARM 22 AGAINST Austria", "Buda")]
)
def test_n10_a_response_strikes_an_ally_only_if_he_is_named(arm, place):
    t = board(Austria={"Vienna": "John, 4"}, **holding("Russia", 22))
    t.play(Austria="POWER Reserve\nMOVE John Vienna - Buda - Agram", Russia=f"POWER Reserve\n{arm}")
    assert where(t, "John") == place


NOTHING_ELSE = {"generals": [], "squadrons": 0, "contingents": []}


def has_worked(t, each, effect, by, target):
    on = target if effect.on == "chosen" else effect.on or by
    place = target if effect.at == "chosen" else effect.at
    return {
        "troops": lambda: (
            told(t, "Recruited", place=place, how="appeared")[0]["body"]
            == {"nation": on, "divisions": effect.n} | NOTHING_ELSE
        ),
        "draw": lambda: len(told(t, "Drew", nation=on)[0]["cards"]) == effect.n,
        "cp": lambda: income(t, by) == effect.n,
        "discard": lambda: told(t, "Discarded", nation=on, why="forced"),
        "steal": lambda: told(t, "Stolen", nation=by, victim=on) and len(hand(t, by)) == 1,
        "attrition": lambda: (
            [e["place"] for e in told(t, "Wasted", causes=[each.title])]
            == [place or {"Russia": "Minsk", "Spain": "Burgos"}[on]]
        ),
        "shift": lambda: (
            (power(t, on).patron, power(t, on).relation)
            == (by, ("Cordial", "Cooperative")[effect.n - 1])
        ),
        "break": lambda: power(t, on).camp is None,
        "war": lambda: at(t, on, each.title) == {"divisions": effect.n},
        "raid": lambda: at(t, "France", "West Indies"),
        "system": lambda: t.position["open_ports"] == 6,
        "abdication": lambda: t.position["abdicated"],
        "succession": lambda: where(t, on) == "Stockholm",
    }[effect.do]()


@pytest.mark.parametrize("number", deck(None))
def test_n10_each_event_does_what_it_says(number):
    each = EUROPE.cards[number]
    by, deed = (*each.powers, "Austria")[0], each.effects[0].do
    by = "Britain" if (deed, each.effects[0].on) == ("discard", by) else by
    targets = {"troops": "Vienna", "attrition": "Minsk", "shift": "Turkey", "break": "Spain"}
    target = targets.get(deed, "Russia") if each.target else ""
    others = [name for name in (*EUROPE.majors, "Turkey") if name != by]
    t = event(
        each.title,
        by,
        target,
        hands={name: [2 * n + 1, 2 * n + 2] for n, name in enumerate(others)},
        France={"Minsk": "4", "Toulon": "1s"},
        Britain={"Burgos": "4"},
        Russia={"Moscow": "4"},
        Spain={"Valencia": "2"},
        occupied=held("Britain", "Paris")
        if deed == "abdication"
        else {"Warsaw": "France"}
        if "Vistula" in each.title
        else {},
        powers={"Denmark": UNALIGNED} | ({"Prussia": COALITION} if "Vistula" in each.title else {}),
    )
    assert [effect for effect in each.effects if not has_worked(t, each, effect, by, target)] == []
    assert number in t.position["removed" if each.once else "discards"]


@pytest.mark.parametrize("title", ["A Run on the Bank", "Intrigue at Court"])
def test_an_event_against_an_empty_hand_says_why_nothing_happened(title):
    assert "Russia has no card to lose" in event(title, target="Russia").story


def test_ruling_7_a_card_is_not_played_for_a_player_before_he_has_seen_it():
    t = event("A Loan from the City", "France")
    assert (len(hand(t, "Britain")), told(t, "CardPlayed", nation="Britain")) == (2, [])


def test_an_event_that_cannot_happen_is_warned_of_and_stays_in_the_deck():
    number = card("Farewell at Fontainebleau")
    t = board(turn=3, hands={"Austria": [number]})
    assert "abdicates once only" in t.check("Austria", f"PLAY {number} FOR EVENT").remarks[0].text
    assert number in t.play(Austria=f"PLAY {number} FOR EVENT").position["discards"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("PLAY 49", "Add FOR CP or FOR EVENT"),
        ("PLAY 49 FOR EVENT", "the name of a power"),
        ("PLAY 12 FOR EVENT", "waits for its moment"),
        ("PLAY 45 FOR EVENT Spain", "only for its CP"),
        ("PLAY 67 FOR EVENT", "until turn 2"),
        ("PLAY 62 FOR EVENT Austria", "needs a minor"),
        ("ARM 49", "is an event"),
        ("ARM 12 WHEN DEFENDING", "does not wait"),
        ("ARM 12 AT Biscay", "Name a duchy"),
        ("ARM 17 AT Paris", "Name a zone or a port"),
        ("ARM 12 AGAINST France", "Name another power"),
    ],
)
def test_n10_a_card_is_played_only_as_its_text_allows(typed, reason):
    assert reason in why(board(hands={"France": [12, 17, 45, 49, 62, 67]}), "France", typed)


def test_n3_an_abdication_brings_a_sixth_turn_and_napoleon_back_for_it():
    t = event(
        "Farewell at Fontainebleau",
        turn=5,
        spare=False,
        France={"Lyon": "Napoleon"},
        occupied=held("Britain", "Paris"),
    )
    assert (where(t, "Napoleon"), t.phase.code) == (None, "T6I")
    assert where(t.play(), "Napoleon")
    assert last_round(turn=6, abdicated=True).play().outcome


def test_n11_example_4_the_largest_hand_plays_again_after_the_others():
    t = board(France={"Paris": "Ney, 2"}, hands={"France": [TWO, FOUR, SIX], "Britain": [THREE]})
    assert "largest hand" in why(t, "Britain", "PREEMPT 8 FOR CP")
    t.play(France="PLAY 4 FOR CP\nPREEMPT 12 FOR CP\nPREEMPT MOVE Ney Paris - Dijon")
    assert [e["nation"] for e in told(t, "CardPlayed")] == [
        "France",
        "Britain",
        "Sweden",
        "Denmark",
        "France",
    ]
    assert (where(t, "Ney"), hand(t, "France")) == ("Dijon", [FOUR])


def test_n11_nobody_pre_empts_in_the_opening_round_or_with_an_equal_hand():
    assert "largest hand" in why(
        board(round=1, hands={"France": [1, 2, 3]}), "France", "PREEMPT 1 FOR CP"
    )
    assert "largest hand" in why(board(hands={"France": [1, 2]}), "France", "PREEMPT 1 FOR CP")


def test_n12_a_pre_emption_is_void_unless_somebody_else_has_played():
    t = last_round(hands={"France": [TWO, SIX]}).play(France="PLAY 4 FOR CP\nPREEMPT 12 FOR CP")
    assert hand(t, "France") == [SIX]


def test_the_discards_are_shuffled_in_when_the_deck_runs_out():
    t = interphase(discards=list(range(1, 76)), removed=[80]).play()
    assert told(t, "Reshuffled", cards=75)
    assert (sum(t.position["hand_sizes"].values()), t.position["removed"]) == (31, [80])


def test_a_hand_is_mailed_with_each_cards_text_and_the_line_that_plays_it():
    t = board(turn=4, hands={"France": list(EUROPE.cards)}, spare=False)
    page = t.page("position", "France")
    assert "2 Hidden Behind the Ridge: 3 / In a battle on land, defending: 3 dice more" in page
    assert all(f"\n{number} {card.title}: " in page for number, card in EUROPE.cards.items())
    assert ("ARM 2." in page, "PLAY 30 FOR EVENT" in page, "PLAY 45 FOR EVENT" in page) == (
        True,
        True,
        False,
    )

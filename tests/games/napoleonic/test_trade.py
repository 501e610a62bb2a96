import pytest

from judge.games.napoleonic.sea.trade import open_ports
from judge.rules.dice import Dice
from tests.games.napoleonic.positions import (
    COALITION,
    EUROPE,
    IMPERIAL,
    SIX,
    at,
    board,
    event,
    force,
    hand,
    held,
    interphase,
    pools,
    power,
    spent,
    told,
    why,
)

WEST, EAST = "West Indies", "East Indies"
ZONES = [name for name, zone in EUROPE.zones.items() if not zone.island]
OPEN = ["Naples", "Lisbon", "Venice", "Copenhagen", "Stockholm", "St Petersburg"]
BRITAIN = {"Britain": [SIX]}


def raid(**given):
    return event("Corsairs Put to Sea", "France", **given)


def leaving_open(count):
    """A position with that many key ports open, and no capital in enemy hands but Russia's one."""
    if count > len(OPEN):
        return {"occupied": held("Britain", "Amsterdam")}
    shut = OPEN[: len(OPEN) - count]
    allies = {"Copenhagen": "Denmark", "Stockholm": "Sweden"}
    return {
        "occupied": held("France", *(port for port in shut if port not in allies)),
        "powers": {allies[port]: IMPERIAL for port in shut if port in allies},
    }


def test_n111_n112_one_unblockaded_raider_goes_to_each_ocean_with_a_follower():
    t = raid(France={"Toulon": "3s", "Bordeaux": "2s"}, Britain={"Biscay": "1s", "London": "1s"})
    assert [at(t, nation, zone) for nation in ("France", "Britain") for zone in (WEST, EAST)] == [
        force("1s")
    ] * 4
    assert at(t, "France", "Bordeaux") == force("2s")
    assert "No ship can go" in why(
        board(France={"Atlantic": "1s"}), "France", "SAIL Atlantic - West Indies"
    )


def test_n112_a_raider_that_nobody_follows_costs_britain_a_card():
    t = raid(
        France={"Toulon": "2s"},
        Britain={"London": "2s"},
        hands={"Britain": [1, 2, 3]},
        orders={"Britain": "STANDING FOLLOW 2"},
    )
    assert (
        at(t, "Britain", WEST),
        len(told(t, "Discarded", nation="Britain")),
        len(hand(t, "Britain")),
    ) == (force("2s"), 1, 1)


def test_n113_n116_ruling_12_27_example_16_three_raiders_cut_the_deal_and_come_home():
    t = interphase(
        France={WEST: "2s", EAST: "1s"},
        occupied=held("France", "Munich", "Venice", "Naples", "Lisbon"),
        powers={"Britain": COALITION | {"glory": 1}},
    ).play(France="BUILD 1 AT Paris")
    assert (len(hand(t, "France")), power(t, "France").glory) == (8, 1)
    assert (len(hand(t, "Britain")), power(t, "Britain").glory) == (2, 0)
    assert (spent(t), at(t, "France", "Boulogne")) == (3, force("3s"))


@pytest.mark.parametrize(
    ("zones", "given", "reason"),
    [
        (5, {}, None),
        (4, {}, "control of 5"),
        (5, {"France": {EAST: "1s"}}, "raiders"),
        (7, {"open_ports": 4}, "control of 8"),
        (8, {"open_ports": 4}, None),
        (9, {"open_ports": 3}, "fewer than 4"),
    ],
)
def test_n113_n118_the_admiralty_needs_the_seas_and_open_trade(zones, given, reason):
    t = board(Britain=dict.fromkeys(ZONES[:zones], "1s"), **given)
    if reason:
        assert reason in why(t, "Britain", "POWER Admiralty")
    else:
        assert len(hand(t.play(Britain="POWER Admiralty"), "Britain")) == 1


def test_n114_n115_each_hunter_patrols_once_and_duels_alone_against_an_island_base():
    t = board(Britain={WEST: "2s"}, France={WEST: "1s"}, hands=BRITAIN, dice=[1, 1, 6, 6, 1, 1, 6])
    t.play(Britain="PATROL West Indies 5")
    assert dict(told(t, "Attempted", kind="evade")[0]["modifiers"])["for Martinique"] == 2
    assert (spent(t, "Britain"), pools(t), at(t, "France", WEST)) == (1, (4, 2), {})


def test_n114_a_squadron_and_its_companions_come_home_for_one_point():
    t = board(Britain={WEST: "3s"}, hands=BRITAIN).play(
        Britain="SAIL 2 FROM West Indies - Plymouth"
    )
    assert (spent(t, "Britain"), at(t, "Britain", "Plymouth")) == (1, force("2s"))


def test_n116_all_come_home_for_one_point_to_the_port_that_their_player_prefers():
    t = interphase(Britain={WEST: "2s", EAST: "1s", "Martinique": "2"})
    t.play(Britain="BUILD 1 AT London\nSTANDING RETREAT York, Cork")
    assert t.position["forces"]["Britain"] == {"Cork": force("3s"), "London": force("3")}
    assert (spent(t, "Britain"), sum(each["cp"] for each in told(t, "Marched"))) == (3, 1)


def test_the_homecoming_is_counted_by_a_caretaker_and_named_in_a_refusal():
    t = interphase(France={WEST: "1s"})
    assert "bringing them home takes 1." in why(t, "France", "BUILD 9 AT Paris")
    for seed in "abc":
        letter = t.game.suggest(t.view("France"), Dice(seed))
        assert "missing" not in [remark.kind for remark in t.check("France", letter).remarks]


@pytest.mark.parametrize(("hunter", "quarry"), [("France", "Britain"), ("Britain", "France")])
def test_n115_a_captured_island_helps_nobody_to_evade(hunter, quarry):
    t = board(
        **{hunter: {WEST: "1s"}, quarry: {WEST: "1s"}},
        occupied=held("Britain", "Martinique"),
        hands={hunter: [SIX]},
        dice=[6, 6],
    )
    t.play({hunter: "PATROL West Indies", quarry: "STANDING FLEET EVADE ALWAYS"})
    assert list(dict(told(t, "Attempted", kind="evade")[0]["modifiers"])) == ["for seamanship"]


@pytest.mark.parametrize(("squadrons", "taken"), [("2s", True), ("1s", False)])
def test_n115_an_island_falls_to_one_six_from_troops_with_a_squadron_each(squadrons, taken):
    t = board(Britain={WEST: squadrons, "Plymouth": "2"}, hands=BRITAIN, dice=[6])
    t.play(Britain="SHIP 2 FROM Plymouth - Martinique" + "\nSIEGE Martinique" * taken)
    assert (t.position["occupied"], spent(t, "Britain")) == (
        ({"Martinique": "Britain"}, 2) if taken else ({}, 0)
    )


def test_n117_ruling_38_eight_key_ports_count_and_an_imperial_one_is_shut():
    assert sorted(open_ports(board().view(None).board)) == sorted(OPEN)
    t = board(occupied=held("Britain", "Amsterdam", "Cadiz"))
    assert len(open_ports(t.view(None).board)) == 8


@pytest.mark.parametrize(
    ("count", "french", "british"),
    [(7, 6, 4), (6, 7, 4), (5, 8, 4), (4, 8, 4), (3, 9, 4), (2, 9, 3), (1, 9, 3)],
)
def test_n117_n118_ruling_38_the_count_is_made_between_turns_and_felt_after_the_deal(
    count, french, british
):
    t = interphase(open_ports=6, **leaving_open(count)).play()
    assert (t.position["open_ports"], len(hand(t, "France")), len(hand(t, "Britain"))) == (
        count,
        french,
        british,
    )


def test_n118_ruling_38_with_no_port_open_britain_capitulates_at_once():
    t = event("The Ports Are Closed", "France", **leaving_open(0))
    assert told(t, "Defeated", victor="France", loser="Britain", how="capitulation")
    assert (power(t, "France").glory, t.position["open_ports"]) == (1, None)


@pytest.mark.parametrize(("order", "cp", "glory"), [("REPEAL", 6, 1), ("REPEAL WITH GLORY", 0, 0)])
def test_n119_repeal_costs_six_points_or_a_glory(order, cp, glory):
    t = board(open_ports=7, powers={"France": IMPERIAL | {"glory": 1}}).play(France=order)
    assert (t.position["open_ports"], spent(t), power(t, "France").glory) == (None, cp, glory)


def test_n119_only_france_repeals_and_only_a_system_that_is_in_force():
    assert "Only France" in why(board(open_ports=7), "Britain", "REPEAL")
    assert "not in force" in why(board(), "France", "REPEAL")

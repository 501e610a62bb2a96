"""Supply lines, and the random events that can cut them."""

import pytest

from judge.rules.maps.hexes import distance
from tests.games.dragon_king.positions import NORTH, War, battle, fleet, holding

REBELLION, STORM, PLAGUE, RAID = 1, 2, 3, 4


def is_fed(at, *others, **position):
    war = War(f"Elves Red {at}: Scouts", *others, **position)
    return war.view(None).is_supplied(war.state.army("Elves", "Red"))


def struck(region, kind, *forces, dice=None, **position):
    """Turn 2, which has opened with this event."""
    script = {f"event/{region}$": 6, "event/[a-z]+$": 1, "/kind$": kind} | (dice or {})
    return War(*forces, dice=script, options={"event_chance": 1}, **position).play()


def test_d21_supply_is_one_hex_to_a_friendly_city_or_to_a_road_that_reaches_one():
    assert all(map(is_fed, ("C3", "B3", "C7", "C8", "G4")))
    assert not any(map(is_fed, ("A4", "H8", "I4")))


def test_d21_enemy_troops_and_towns_cut_the_road_and_allies_do_not():
    assert is_fed("K4", cities=NORTH)
    assert not is_fed("K4")
    assert not is_fed("K4", "Orcs loose I3: Hordes", cities=NORTH)
    assert is_fed("K4", "Orcs loose I3: Hordes", cities=NORTH, alliances=[["Elves", "Orcs"]])
    assert is_fed("M3", alliances=[["Elves", "Dwarves"]])


def test_d22_an_empty_fleet_at_sea_supplies_24_points_for_one_turn():
    fleets = {"F1": fleet("G7"), "F2": fleet("G8")}
    war = War("Elves Red H8: 4 Elite Foot 1", fleets=fleets)
    assert "out of supply" in war.why("REBUILD U1")
    assert war.play(Elves="REBUILD U1\nSUPPLY Red BY F1 FROM Sallow").sp("U1") == 3
    assert "out of supply" in war.why("REBUILD U1")
    large = War("Elves Red H8: 5 Elite Foot 1", fleets=fleets)
    both = "SUPPLY Red BY F1 FROM Sallow\nSUPPLY Red BY F2 FROM Sallow\nREBUILD Red"
    assert large.play(Elves=both).sp("U1", "U5") == [3, 3]


def test_d22_one_fleet_feeds_24_points_of_a_larger_army_and_those_that_rebuild_first():
    """ "It may supply up to 24 points this way.\""""
    war = War("Elves Red H8: 5 Elite Foot 1", fleets={"F1": fleet("G7")})
    order = "SUPPLY Red BY F1 FROM Sallow"
    assert "U1, U2, U3 and U4 take all" in war.why(f"{order}\nREBUILD Red")
    assert any("leaves out U4" in text for _, text in war.remarks(f"{order}\nREBUILD U5"))
    assert war.play(Elves=f"{order}\nREBUILD U5").sp("U5") == 3
    assert "enough for U1, U2, U3 and U5, but not for U4" in war.story


def test_d22_d23_only_the_units_that_the_fleet_leaves_out_rally_at_a_penalty():
    war = War(
        "Elves Red I3: 5 Elite Foot",
        "Dwarves Red J3: Scouts",
        fleets={"F1": fleet("G7")},
        dice={"/rally/": 3},
    )
    war.play(Elves="SUPPLY Red BY F1 FROM Linden\nMOVE Red J3")
    assert "-3 out of supply" in war.briefing()
    assert war.report("Elves", "U4 2", "U5 2").sp("U4", "U5") == [5, 2]


def test_d22_the_two_hexes_may_be_five_apart_and_no_more_wherever_the_fleet_lies():
    """ "The fleet connects any two hexes up to 5 hexes apart. It must be at sea to do so.\""""
    order, far_off = "SUPPLY Red BY F1 FROM Sallow\nHOLD Red", {"F1": fleet("N9")}
    board = War().state.scenario
    source = board.hex_of["Sallow"]
    assert (distance("N9", source), distance("J3", source)) == (7, 4)
    assert (board.sea_around["J3"], is_fed("J3")) == ((), False)
    assert War("Elves Red L8: Scouts", fleets=far_off).remarks(order) == []
    assert War("Elves Red J3: Scouts", fleets=far_off).remarks(order) == []
    ((kind, text),) = War("Elves Red N6: Scouts", fleets=far_off).remarks(order)
    assert (kind, "within 5 hexes" in text) == ("warning", True)


def test_d22_a_fleet_in_harbour_or_with_troops_or_a_barren_source_cannot_supply():
    order = "SUPPLY Red BY F1 FROM Sallow"
    assert "in harbour" in War("Elves Red H8: Scouts").why(order)
    laden = War("Elves Red H8: Scouts", "Elves loose G7 F1: Scouts", fleets={"F1": fleet("G7")})
    assert "must be empty" in laden.why(order)
    empty = War("Elves Red H8: Scouts", fleets={"F1": fleet("G7")})
    assert "no supplies to give" in empty.why("SUPPLY Red BY F1 FROM Herring")
    assert empty.reads("Elves", order) == [order]
    assert [each.text for each in empty.check("Elves", f"{order}\nSAIL F1 G8").sheet] == [
        "SAIL F1 G8"
    ]


def test_d22_a_ferry_supplies_an_army_that_lands_and_fights_this_turn():
    war = War(
        "Elves Red G7 F1: Scouts",
        "Orcs Red H8: Scouts",
        fleets={"F1": fleet("G7"), "F2": fleet("G8")},
    )
    war.play(Elves="SAIL F1 LAND H8\nSUPPLY Red BY F2 FROM Sallow")
    assert "- Elves: 4 from units\n- Orcs: 4 from units, -3 out of supply" in war.briefing()


def test_d23_out_of_supply_a_beaten_army_goes_two_hexes_and_rallies_at_minus_1():
    war = battle("Scouts", "Heavy Foot", cities=holding(Elves=["Tollen"]), dice={"rally": [5, 4]})
    assert "-3 out of supply, making -3" in war.briefing()
    war.report("Elves", "U2 4")
    assert (war.at("U2"), war.sp("U2")) == ("L4", 6)


def test_d38_ruling_23_each_of_eight_regions_has_an_event_on_a_6():
    war = struck("greenwood", PLAGUE, dice={"event/[a-z]+$": 5})
    assert len(war.rolls("event/[a-z]+$")) == 8
    assert [roll.sides for roll in war.last.rolls if roll.label.endswith("kind")] == [4]
    likelier = War(options={"event_chance": 2}, dice={"event/[a-z]+$": 5}).play()
    assert len(likelier.rolls("/kind$")) == 8


def test_d39_a_conquered_city_rebels_with_four_heavy_foot():
    war = struck("northmarch", REBELLION, cities=holding(Elves=["Tollen"]))
    assert war.position["rebels"] == ["Tollen"]
    assert [unit.kind for unit in war.state.garrison("H2")] == ["Heavy Foot"] * 4
    assert war.position["gold"]["Elves"] == 28


def test_d39_a_homeland_never_rebels_against_its_own_kingdom():
    assert "no conquered city" in struck("greenwood", REBELLION).story


def test_d39_troops_in_a_rebel_city_must_leave_or_fight():
    def rising():
        army, dice = "Elves Red H2: 8 Heavy Missiles", {"t3/event": 1, r"/u\d": 6}
        return struck("northmarch", REBELLION, army, cities=holding(Elves=["Tollen"]), dice=dice)

    assert rising().play(Elves="MOVE Red G3").told("Skirmished") == []
    assert rising().play().told("CityTaken")[0].seat == "Elves"


@pytest.mark.parametrize(("wind", "end"), [(3, "M8"), (4, "J6"), (1, "J5")])
def test_d40_ruling_23_a_storm_drives_a_fleet_three_hexes_or_to_the_coast(wind, end):
    war = struck(
        "northmarch",
        STORM,
        "Elves Red J6 F1: Scouts",
        fleets={"F1": fleet("J6")},
        dice={"sinks": 2, "wind": wind},
    )
    assert (war.state.fleet("F1").at, war.at("U1")) == (end, end)


def test_d40_ruling_23_a_1_sinks_the_fleet_with_its_troops():
    fleets = {"F1": fleet("J6"), "F2": fleet("G8")}
    war = struck("northmarch", STORM, "Elves Red J6 F1: Scouts", fleets=fleets, dice={"sinks": 1})
    assert (list(war.position["fleets"]), war.state.forces) == (["F2"], ())


def test_d40_ruling_1_a_storm_is_known_in_time_to_refuse_a_fleet_leaving_harbour():
    war = struck("greenwood", STORM)
    assert "A storm keeps F1 in Sallow" in war.why("SAIL F1 G7")
    assert war.reads("Orcs", "SAIL F3 G10") == ["SAIL F3 G10"]


def test_d41_a_plague_stops_gold_building_and_supply_for_one_turn():
    war = struck("greenwood", PLAGUE, "Elves Red C8: Scouts 1", dice={"/city$": 4})
    assert war.position["afflicted"] == {"Yew": "plague"}
    assert war.position["gold"]["Elves"] == 27
    assert "because of the plague" in war.why("BUILD Scouts AT Yew")
    assert "out of supply" in war.why("REBUILD U1")
    assert "Red (Elves), in C8, is out of supply" in war.story
    assert War(afflicted={"Yew": "plague"}).play().position["afflicted"] == {}


def test_d41_a_raid_falls_only_on_a_border_city():
    hit = {
        name
        for roll in (1, 2, 3, 4)
        for name in struck("greenwood", RAID, dice={"/city$": roll}).position["afflicted"]
    }
    assert hit == {"Linden", "Sallow", "Yew"}
    assert struck("greenwood", RAID, dice={"/city$": 1}).position["gold"]["Elves"] == 26
    assert "no border city" in struck("northmarch", RAID).story

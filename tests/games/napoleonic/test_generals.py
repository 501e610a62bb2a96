"""Every general's ratings and traits, with the figures of the source's list."""

import pytest

from judge.games.napoleonic.land.command import Occasion, battle_rating, command_rating
from tests.games.napoleonic.positions import (
    COALITION,
    EUROPE,
    FIGHT,
    FIVE,
    FOUR,
    IMPERIAL,
    SIX,
    at,
    board,
    client,
    event,
    interphase,
    last_round,
    pools,
    power,
    throw,
    told,
    where,
    why,
)

RATINGS = {
    (4, 8): "Napoleon",
    (3, 6): "Davout, Soult, Wellington, Charles, Kutuzov",
    (2, 6): "Massena, Lannes, Schwarzenberg, Bagration, Blucher",
    (2, 4): "Moore, Wittgenstein, Bulow, Bernadotte",
}
WARRING = {
    "Prussia": COALITION,
    "Turkey": COALITION,
    "Sweden": COALITION | client("Britain", "Pact"),
    "Denmark": COALITION | client("Britain", "Pact"),
}


def nation_of(general):
    return EUROPE.generals[general].nation


def attack(french, defenders, *dice, nation="Austria", orders=FIGHT, **given):
    """France attacks Ulm from Metz."""
    chief, *rest = french.split(", ")
    t = board(
        France={"Metz": french},
        **{nation: {"Ulm": defenders}},
        dice=dice,
        **{"powers": WARRING} | given,
    )
    seat = nation if nation in EUROPE.majors else "Britain"
    stance = (
        "\n".join(f"{nation}: {line}" for line in orders.splitlines()) if nation != "Turkey" else ""
    )
    return t.play({"France": f"MOVE {chief} WITH {', '.join(rest)} Metz - Ulm", seat: stance})


def test_n120_all_42_generals_have_their_printed_ratings():
    printed = {name: rating for rating, names in RATINGS.items() for name in names.split(", ")}
    assert len(EUROPE.generals) == 42
    assert {
        name: (g.br, g.cr) for name, g in EUROPE.generals.items() if (g.br, g.cr) != (1, 4)
    } == printed


@pytest.mark.parametrize(
    ("name", "occasion", "then", "otherwise"),
    [
        ("Victor", Occasion(role="defending"), 2, 1),
        ("Marmont", Occasion(role="attacking"), 2, 1),
        ("Wellington", Occasion(role="defending"), 4, 3),
        ("Barclay", Occasion(role="defending"), 2, 1),
        ("Stedingk", Occasion(role="defending"), 2, 1),
        ("John", Occasion(role="defending", terrain="pass"), 2, 1),
        ("John", Occasion(role="attacking", terrain="pass"), 1, 1),
        ("Frederik", Occasion("Jutland", "defending"), 2, 1),
        ("Frederik", Occasion("Hanover", "defending"), 1, 1),
        ("Kutuzov", Occasion(foes=("France", "Napoleon")), 2, 3),
        ("Wittgenstein", Occasion(foes=("France", "Napoleon")), 2, 1),
        ("Brunswick", Occasion(foes=("France",)), 1, 2),
        ("Konstantin", Occasion(role="attacking"), 0, 0),
        ("Bernadotte", Occasion(), 1, 1),
    ],
)
def test_n121_ruling_35_a_battle_rating_can_depend_on_the_occasion(name, occasion, then, otherwise):
    s = board().view(None).board
    assert (battle_rating(s, name, occasion), battle_rating(s, name, Occasion())) == (
        then,
        otherwise,
    )


def test_n121_a_battle_uses_the_rating_for_its_occasion():
    assert pools(attack("Napoleon, 2", "Kutuzov, 2", nation="Russia"))[1] == 5


def test_n121_lannes_and_schwarzenberg_improve_on_turn_four():
    early, late = (board(turn=turn).view(None).board for turn in (3, 4))
    assert [battle_rating(s, "Lannes", Occasion()) for s in (early, late)] == [2, 3]
    assert [command_rating(s, "Schwarzenberg") for s in (early, late)] == [6, 8]


def test_n121_bennigsen_has_one_great_battle_when_it_is_armed():
    assert pools(attack("Ney, 2", "Bennigsen, 2", nation="Russia"))[1] == 4
    t = attack("Ney, 2", "Bennigsen, 2", nation="Russia", orders="ARM Bennigsen")
    assert pools(t)[1] == 7
    assert "no great battle" in why(t, "Russia", "ARM Bennigsen")


def test_n120_n121_napoleon_kills_in_the_first_round_and_wellington_in_the_second():
    t = attack("Napoleon, 2", "Wellington, 4", *throw(8), *throw(9, 5), nation="Britain")
    assert [(e["attacker"]["kills"], e["defender"]["kills"]) for e in told(t, "RoundFought")] == [
        (1, 0),
        (0, 1),
    ]
    assert told(attack("Davout, Napoleon, 2", "4"), "RoundFought")[0]["attacker"]["kills"] == 0


@pytest.mark.parametrize("french", ["Davout, 2", "Ney, 2", "Soult, Davout, 2", "Soult, Ney, 2"])
def test_n121_davout_and_ney_ignore_one_disruption_a_battle(french):
    t = attack(
        french,
        "4",
        *[1] * {"Davout": 7, "Ney": 5, "Soult": 8}[french.split(",")[0]],
        5,
        *[1] * 4,
        *[5] * 20,
    )
    assert [e["defender"]["disrupts"] for e in told(t, "RoundFought")] == [0, 5]


@pytest.mark.parametrize(
    ("chief", "aide"),
    [
        ("Wellington", "Hill"),
        ("Charles", "Radetzky"),
        ("Kutuzov", "Bagration"),
        ("Brunswick", "Yorck"),
        ("Brunswick", "Bulow"),
    ],
)
def test_n121_a_good_subordinate_gives_two_dice(chief, aide):
    t = attack("Ney, 2", f"{chief}, {aide}, 2", nation=nation_of(chief))
    assert [f"for {aide}", 2] in told(t, "RoundFought")[0]["defender"]["pool"]


def test_n121_murat_kills_one_more_after_a_rout_and_massena_helps_the_glory_roll():
    t = attack("Soult, Murat, Massena, 2", "John, 6", *throw(9, 5, 5, 5), *throw(8), 2)
    assert (told(t, "BattleEnded")[0]["losses"][1]["divisions"], power(t, "France").glory) == (4, 1)


def test_n121_beresford_saves_one_division_from_attrition():
    t = last_round(Britain={"Ulm": "Moore, Beresford, 3"}, dice=[6, 6]).play()
    assert at(t, "Britain", "Ulm")["divisions"] == 2


def test_n121_skill_at_withdrawing_and_intercepting():
    def skills(trait):
        return {name: getattr(g, trait) for name, g in EUROPE.generals.items() if getattr(g, trait)}

    assert skills("evade") == dict.fromkeys(
        ["Moore", "Charles", "Kutuzov", "Barclay", "Castanos", "Blake"], 1
    ) | {"Wellington": -1}
    assert skills("intercept") == dict.fromkeys(["Napoleon", "Charles", "Blucher"], 1)
    t = attack("Ney, 2", "Wellington", nation="Britain", orders="")
    assert ["for Wellington's skill", -1] in told(t, "Attempted")[0]["modifiers"]


@pytest.mark.parametrize(
    ("name", "place", "elsewhere"),
    [
        ("Eugene", "Milan", "Lyon"),
        ("Poniatowski", "Warsaw", "Posen"),
        ("Blucher", "Posen", "Warsaw"),
        ("Castanos", "Burgos", "Lyon"),
        ("Ali Pasha", "Janina", "Smyrna"),
    ],
)
def test_n121_ruling_35_some_generals_raise_a_free_division(name, place, elsewhere):
    for spot, count in ((place, 1), (elsewhere, 0)):
        t = interphase(**{nation_of(name): {spot: name}}).play()
        assert len(told(t, "Recruited", how="free", place=spot)) == count


def test_n121_generals_enter_and_leave_by_the_turn():
    t = interphase(turn=5, France={"Lyon": "Massena"}).play()
    assert t.position["absent"] == dict.fromkeys(
        ["Massena", "Kutuzov", "Tormassov", "Brunswick"], "retired"
    )
    assert "until turn 4" in why(board(turn=3, hands={"Prussia": [SIX]}), "Prussia", "BUILD Bulow")
    assert board(turn=4, hands={"Prussia": [SIX]}).reads("Prussia", "BUILD Bulow")
    assert "until turn 2" in why(board(powers=WARRING), "Britain", "BUILD Frederik")


@pytest.mark.parametrize(
    ("victor", "absent"), [("Napoleon", {"Charles": "retired"}), ("Davout", {})]
)
def test_n121_charles_leaves_the_game_if_napoleon_beats_him(victor, absent):
    assert attack(f"{victor}, 2", "Charles, 4", 5).position["absent"] == absent


def test_n121_the_proud_will_not_serve():
    t = board(
        Russia={"Minsk": "Barclay, Bagration"},
        Prussia={"Berlin": "Kleist, Brunswick"},
        Turkey={"Sofia": "Yusuf, Mustafa"},
        powers={"Turkey": COALITION | client("Russia", "Pact")},
    )
    for seat, order in [
        ("Russia", "Barclay WITH Bagration Vilna"),
        ("Prussia", "Kleist WITH Brunswick Posen"),
        ("Russia", "Yusuf WITH Mustafa Salonika"),
    ]:
        assert "will not serve" in why(
            t,
            seat,
            f"POWER Reserve\nTurkey: POWER Reserve\nMOVE {order}"
            if seat == "Russia"
            else f"POWER Reserve\nMOVE {order}",
        )
    t = board(
        France={"Metz": "Ney, 2"},
        Russia={"Ulm": "Kutuzov, 2"},
        Turkey={"Ulm": "Mustafa"},
        powers=WARRING,
    )
    assert told(t.play(France="MOVE Ney Metz - Ulm"), "RoundFought")[0]["defender"]["pool"][0] == [
        "for Mustafa",
        1,
    ]


@pytest.mark.parametrize(("kills", "changed"), [(2, ["Brunswick"]), (3, ["Brunswick", "Blucher"])])
def test_n121_defeat_humbles_brunswick_and_a_heavy_one_frees_blucher(kills, changed):
    assert (
        attack("Davout, 6", "Brunswick, 5", *[6] * kills, nation="Prussia").position["changed"]
        == changed
    )
    t = board(Prussia={"Berlin": "Blucher, 2"}, hands={"Prussia": [SIX]}, changed=changed)
    assert bool(t.check("Prussia", "MOVE Blucher Berlin - Posen").refused) == (kills < 3)


def test_n121_some_never_hurry_and_ali_pasha_never_leaves_europe():
    t = board(
        France={"Brest": "Bernadotte, 1"},
        Austria={"Lemberg": "Schwarzenberg, 1"},
        Turkey={"Constantinople": "Ali Pasha, 1"},
        powers={"Turkey": IMPERIAL | client("France", "Pact")},
        hands={"France": [SIX], "Austria": [FIVE], "Turkey": [FOUR]},
    )
    assert "more than 4" in why(t, "France", "MOVE Bernadotte Caen - Paris - Dijon - Lyon - Toulon")
    assert "more than 4" in why(
        t, "Austria", "MOVE Schwarzenberg Cracow - Olmutz - Vienna - Buda - Agram"
    )
    assert "never leaves European Turkey" in why(
        t, "France", "MOVE Ali Pasha Constantinople - Angora"
    )


@pytest.mark.parametrize(
    ("name", "roll", "fate"),
    [("Napoleon", 6, "wounded"), ("Bernadotte", 6, "returning"), ("Bernadotte", 2, "returning")],
)
def test_n121_ruling_35_napoleon_cannot_die_and_a_french_bernadotte_comes_back(name, roll, fate):
    t = board(France={"Ulm": name}, Austria={"Munich": "2"}, hands={"Austria": [SIX]}, dice=[roll])
    assert t.play(Austria="MOVE 2 FROM Munich - Ulm", France=FIGHT).position["absent"] == {
        name: fate
    }


def test_n121_mustafa_is_replaced_free():
    t = attack("Ney, 2", "Mustafa", 1, 1, 6, nation="Turkey")
    assert where(interphase(absent=t.position["absent"]).play(), "Mustafa") == "Constantinople"


@pytest.mark.parametrize(
    ("name", "changed"), [("Gustavus", []), ("Frederik", []), ("Bernadotte", ["Bernadotte"])]
)
def test_n121_a_rulers_death_unaligns_his_nation(name, changed):
    t = attack("Ney, 2", name, 6, nation=nation_of(name), changed=changed)
    assert (power(t, nation_of(name)).camp, power(t, nation_of(name)).patron) == (None, None)
    assert (where(t, "Bernadotte") == "Stockholm") == (name == "Gustavus")


def test_n121_bernadotte_leaves_france_for_sweden_and_his_full_rating():
    t = event(
        "A Marshal for the North",
        France={"Boulogne": "Bernadotte"},
        orders={"France": "Bernadotte PURSUE ALWAYS"},
    )
    assert (t.view(None).ratings("Bernadotte"), t.state.secrets["France"].standing) == ((2, 4), [])
    assert "Bernadotte" in at(t, "Sweden", "Stockholm")["generals"]

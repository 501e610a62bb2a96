import re

import pytest

from tests.games.cases import Table
from tests.games.diplomacy.positions import BOARD, board, season
from tests.games.manuals import examples

FRANCE = "A par, A mar, A bel, F bre, F mao, F eng, F spa/sc, F lyo, F stp/sc, A swe, F ska"


@pytest.fixture(scope="module")
def table():
    return board("F1901M", France=FRANCE, England="F nth, A lon", Germany="A mun")


FORMS = {
    "A Paris - Burgundy": (
        "Army Paris to Burgundy|a par-bur|A par bur"
        "|A par -> bur|A Paris – Burgundy|A(Par)—Bur|par m bur|A Paris moves to Burg."
        "|A par attacks bur|A par -burI|A Paris - Burgandy|France: A par-bur|A par - bur // go"
    ),
    "A Paris HOLD": "A par H|Army Paris Stands|A PAR-H|A PAR-holds|par holding|A par - par",
    "A Marseilles S A Paris - Burgundy": (
        "Army Marseilles support Army Paris to Burgundy|A MAR SA FRANCE PAR-BUR|mar s par-bur"
        "|A mar S *French* A par-bur|A Mar S (A Par->Bur)|A mar supporting par into bur"
    ),
    "A Paris S F Brest": (
        "A PAR S BRE|Army Paris support F Brest|A par SF BRE-BRE|A par S F bre H"
        "|A par support-hold bre|A par support_hold bre|A par supporthold bre"
    ),
    "F Gulf of Lyon S A Marseilles": "F Lyon S Mar|F Gulf of Lyon S Mar|F GoL s mar|F Lyons S Mar",
    "F Skagerrak S A Sweden - Denmark": "F ska S A swe - den|F Skag S swe-den",
    "F English Channel C A Belgium - Wales": (
        "F ENG CA BEL-WAL|F ech t bel-wal|F Channel Convoys A Belgium – Wales|F eng ferry bel-wal"
        "|F eng ff A bel-wal|F eng f A bel-wal"
    ),
    "A Belgium - Wales VIA CONVOY": (
        "A bel-wal|A Bel-Eng-Wal|A bel - wal via convoy|A bel - wal by sea|A bel - wal via eng"
        "|A bel via eng to wal|A bel - wal VIA"
    ),
    "A Belgium - Portugal VIA CONVOY": "A bel-eng-mao-por|A bel to por through eng, mao",
    "F Mid-Atlantic Ocean - Spain/nc": (
        "F mao-spa/nc|F mid - spa(nc)|F mao - spa nc|F mao - Spain/north coast|F mao - NSPA"
        "|Fleet Mid-Atlantic – Spain(North)|F mao - Spain (north coast)|F mao-spanc|F mao-spa/n"
        "|F mao to the north coast of Spain|F mao - Spai(nc)|F mao - Spain(n)"
    ),
    "F St Petersburg/sc - Gulf of Bothnia": (
        "Fleet St.Petersburg (South Coast) Moves to Gulf of Bothnia|F stp/sc -gob|stp-bot"
        "|F St Pete - Bothnia"
    ),
    "F Gulf of Lyon S F Spain/sc - Western Mediterranean": (
        "F lyo Supports F spa/sc -wes|F lyo S F spa - Western Med.|F lyo S spa(sc)-Western"
    ),
    "RETREAT Paris TO Gascony ELSE Picardy": "retreat par to gas or pic|A par R gas, pic",
    "BUILD F Brest": "b f bre|Build Fleet Brest|place F bre|builds bre fleet",
    "REMOVE A Paris": "r a par|A par disbands|d A par|drop A par|A par boom",
    "WAIVE": "w|waive|waive build|waive 1",
}


@pytest.mark.parametrize(
    ("typed", "text"), [(typed, text) for text in FORMS for typed in FORMS[text].split("|")]
)
def test_forms_that_players_are_used_to(table, typed, text):
    assert table.reads("France", typed) == [text]


@pytest.mark.parametrize(
    "line",
    ["A par H;  F bre Holds", "A par Holds  F bre Holds", "a PAR h, f bre H", "A par H. F bre H."],
)
def test_several_orders_on_a_line(table, line):
    assert table.reads("France", line) == ["A Paris HOLD", "F Brest HOLD"]


@pytest.mark.parametrize(
    "line", ["A(Par) stands (retreat: Gas, Pic)", "Army Paris Stands (Retreats to Gascony or Pic)"]
)
def test_a_retreat_beside_an_order(table, line):
    assert table.reads("France", line) == ["A Paris HOLD", "RETREAT Paris TO Gascony ELSE Picardy"]


def test_a_retreat_told_in_the_third_person():
    table = season(Russia="A war - gal, A ukr S A war - gal", Austria="A gal H")
    assert table.reads("Austria", "Austria retreats A GAL to BUD.") == [
        "RETREAT Galicia TO Budapest"
    ]
    assert "never by convoy" in table.refusal("Austria", "A gal - rum via convoy").reason


def test_a_build_needs_no_verb_in_winter():
    table = board("W1901A", France="A bur")
    assert table.reads("France", "France: A Par") == ["BUILD A Paris"]


def test_a_sheet_may_be_wrapped_as_for_njudge_and_its_password_is_no_order(table):
    taken = table.check("France", "SIGNON Fgame se,cret; A par - bur\nA par H\nSIGNOFF")
    assert ([order.text for order in taken.sheet], taken.refused) == (["A Paris HOLD"], [])
    assert [reading.typed for reading in taken.readings] == ["SIGNON", "A par H", "SIGNOFF"]


@pytest.mark.parametrize(
    ("own", "typed", "text"),
    [
        ("A ven", "A ven - tyr", "A Venice - Tyrolia"),
        ("F nap", "F nap - tyr", "F Naples - Tyrrhenian Sea"),
        ("A tyr, F tys", "F tyr H", "F Tyrrhenian Sea HOLD"),
        ("A mos", "A mos - liv", "A Moscow - Livonia"),
        ("A wal", "A wal - liv", "A Wales - Liverpool"),
        ("A swe", "A swe - nor", "A Sweden - Norway"),
        ("F lon", "F lon - nor", "F London - North Sea"),
    ],
)
def test_an_ambiguous_abbreviation_is_settled_by_what_is_legal(own, typed, text):
    assert board(Italy=own).reads("Italy", typed) == [text]


@pytest.mark.parametrize(
    ("own", "typed"),
    [
        ("F edi", "F edi - nor"),
        ("A tyr, F tys", "tyr H"),
        ("A stp, F bar, F nwg, F nao", "A stp - liv"),
    ],
)
def test_an_abbreviation_with_two_legal_meanings_is_queried(own, typed):
    assert "Which is it?" in board(Italy=own).refusal("Italy", typed).reason


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("A par - mun", "Paris does not border Munich. It can move to Brest, Burgundy,"),
        ("A mar - tun", "No chain of fleets at sea could convoy it there."),
        ("A mar - lyo", "An army cannot put to sea."),
        ("F bre - par", "Paris is inland."),
        ("F spa - gas", "on the wrong coast for Gascony"),
        ("F spa/sc - spa/nc", "from one coast of a space to another"),
        ("F bre - eng - lon", "A unit moves one space"),
        ("A par - bur - mun", "A unit moves one space"),
        ("A mun - bur", "You have no unit in Munich."),
        ("Germany: A par H", "You play France, not Germany."),
        ("A par S A mun", "cannot move to Munich, so it cannot support there"),
        ("A par S A par", "cannot support itself"),
        ("A par S A gas", "There is no unit in Gascony."),
        ("A par S A lon - bur", "cannot get to Burgundy"),
        ("F eng S A bel - wal", "cannot do both"),
        ("F eng S A bel - bel", "to its own space"),
        ("F bre C A bel - gas", "Only a fleet at sea"),
        ("F eng C F bre - lon", "only armies are convoyed"),
        ("A par H (retreat mun)", "That is no retreat."),
        ("A par", "gives it no order"),
        ("A par - Madrid", 'no place on this board called "Madrid"'),
        (
            "if Germany A(Mun) retreats to Bur, then A(Par) stands, otherwise A(Par)—Pic",
            "condition",
        ),
    ],
)
def test_a_refusal_names_its_cause(table, line, reason):
    assert reason in table.refusal("France", line).reason


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("A mar S A par - bur\nA par - pic", 'since you have "A Paris - Picardy".'),
        ("A par S F bre\nF bre - gas", 'write "A Paris S F Brest - Gascony".'),
        ("F eng C A bel - wal", 'since you have "A Belgium HOLD".'),
        ("A bel - wal", "unless more of your fleets are ordered to convoy it."),
        ("A par - bre", "your unit in Brest is not leaving, and you cannot dislodge your own."),
        ("F bre - eng\nF eng - bre", "cannot swap places without a convoy."),
    ],
)
def test_the_receipt_warns_of_orders_that_do_not_match(table, lines, warning):
    warnings = [
        each.text for each in table.check("France", lines).remarks if each.kind == "warning"
    ]
    assert warnings
    assert all(text.endswith(warning) for text in warnings)


def test_no_warning_where_orders_match_or_depend_on_another_power(table):
    lines = (
        "A bel - wal\nF eng C A bel - wal\nA par S A mun - bur\nA swe - edi\nF ska C A swe - edi"
    )
    assert {each.kind for each in table.check("France", lines).remarks} == {"missing"}


def test_every_name_and_abbreviation_reads_as_its_own_space():
    for space, short in BOARD.abbreviations.items():
        coast = BOARD.coasts_for("F", space)[0]
        unit = f"A {short}" if BOARD.can_hold("A", space) else f"F {short}{coast}"
        table = board(Italy=unit)
        for name in (space, *BOARD.aliases[space]):
            assert table.reads("Italy", f"{unit[0]} {name} H") == [f"{unit[0]} {space} HOLD"]


def test_every_order_in_the_manual_and_the_welcome_reads():
    units = "A par, A mar, A mun, A lon, A pic, F bre, F mao, F nth, F eng"
    table = board("F1901M", France=units)
    guide = Table("diplomacy").page("guide", "France")
    lines = re.findall(r"^\| (.*)", guide, re.MULTILINE)
    for block in examples("diplomacy", "orders"):
        lines += block.splitlines()
    assert len(lines) > 25
    for line in lines:
        assert table.reads("France", line)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("lon nth", ["F London - North Sea"]),
        ("F lon - nth cheers", ["F London - North Sea"]),
        ("London and Edinburgh hold", ["F London HOLD", "F Edinburgh HOLD"]),
        ("London North Sea", ["F London - North Sea"]),
        ("I'll move London to the North Sea", ["F London - North Sea"]),
        ("All units hold", ["F Edinburgh HOLD", "A Liverpool HOLD", "F London HOLD"]),
        (
            "lon-nth edi-nwg lvp-yor",
            ["F London - North Sea", "F Edinburgh - Norwegian Sea", "A Liverpool - Yorkshire"],
        ),
    ],
)
def test_a_loose_line_with_one_meaning_is_read(typed, orders):
    assert board().reads("England", typed) == orders


def test_two_names_are_not_run_into_one(table):
    assert table.reads("France", "swe den") == ["A Sweden - Denmark"]


def test_one_bad_move_does_not_spoil_those_run_together_with_it():
    taken = board().check("England", "lon-nth edi-nwg lvp-par")
    assert (len(taken.sheet), [each.typed for each in taken.refused]) == (2, ["lvp-par"])


@pytest.mark.parametrize(
    "typed",
    [
        "lon-nth edi-xyz", "A lvp - yor or wal", "A lvp - yor not wal", "F lon - nth if it is free",
        "A lvp lon - nth",
    ],
)  # fmt: skip
def test_no_suggestion_drops_a_part_of_the_line(typed):
    (reading,) = board().check("England", typed).readings
    assert reading.problem.suggestion is None


def test_an_order_is_still_offered_without_the_strange_word_after_it():
    assert board().refusal("England", "F lon - nth stealthily").suggestion == "F London - North Sea"


@pytest.mark.parametrize("typed", ["F lon - not", "F not - bel"])
def test_a_word_that_qualifies_is_never_corrected_into_a_name(typed):
    assert '"not"' in board(England="F lon, F nth").refusal("England", typed).reason


def test_but_is_a_slip_only_where_a_name_is_due(table):
    assert table.reads("France", "A par - but") == ["A Paris - Burgundy"]
    assert '"but"' in table.refusal("France", "A par but").reason


def test_news_is_neither_obeyed_nor_refused():
    assert board().reads("England", "Liverpool beat London") == []


@pytest.mark.parametrize(
    "typed",
    [
        "London calling", "I'll build bridges", "Paris Burgundy", "disband",
        "I live in London near Wales",
    ],
)  # fmt: skip
def test_words_with_something_of_the_game_in_them_are_asked_about(typed):
    assert board().asks("England", typed)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Build armies in Moscow and Warsaw", ["BUILD A Moscow", "BUILD A Warsaw"]),
        ("build two fleets: Sev, Stp/nc", ["BUILD F Sevastopol", "BUILD F St Petersburg/nc"]),
        ("Build a Sevastopol fleet", ["BUILD F Sevastopol"]),
        ("no builds", ["WAIVE"]),
    ],
)
def test_builds_in_plain_words(typed, orders):
    assert board("W1901A", Russia="A ukr").reads("Russia", typed) == orders


MUNICH_FALLS = "A bur - mun, A tyr S A bur - mun"


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("retreat to Ruhr", "RETREAT Munich TO Ruhr"),
        ("mun ruh", "RETREAT Munich TO Ruhr"),
        ("A Mun R Ruh, disband", "RETREAT Munich TO Ruhr"),
        ("disband", "DISBAND A Munich"),
        ("Munich off the board", "DISBAND A Munich"),
    ],
)
def test_a_retreat_in_few_words(typed, order):
    assert season(France=MUNICH_FALLS, Germany="A mun H").reads("Germany", typed) == [order]


def test_of_two_dislodged_units_the_one_that_fits_is_meant():
    table = season(
        France=MUNICH_FALLS, Russia="A pru - ber, F bal S A pru - ber", Germany="A mun H, A ber H"
    )
    assert table.reads("Germany", "retreat to Ruhr") == ["RETREAT Munich TO Ruhr"]
    assert set(table.refusal("Germany", "retreat to Kiel").choices) == {
        "RETREAT Berlin TO Kiel",
        "RETREAT Munich TO Kiel",
    }
    assert set(table.refusal("Germany", "disband").choices) == {
        "DISBAND A Berlin",
        "DISBAND A Munich",
    }


def test_a_bare_disband_in_winter_asks_which_unit():
    table = board("W1901A", France="A par, A bur", centres={"France": "par"})
    assert set(table.refusal("France", "disband").choices) == {
        "REMOVE A Burgundy",
        "REMOVE A Paris",
    }


def test_a_barred_retreat_is_given_its_own_cause():
    table = season(France=MUNICH_FALLS, Germany="A mun H")
    assert "The attack came from Burgundy." in table.refusal("Germany", "A Mun R Bur").reason
    table = season(
        England="F hel - kie, F den S F hel - kie",
        Germany="A kie H",
        France="A bur - ruh, A bel - ruh",
    )
    assert "Ruhr was left empty by a standoff." in table.refusal("Germany", "A Kie R Ruh").reason


def test_the_result_marks_a_holder_that_was_dislodged():
    story = season(France=MUNICH_FALLS, Germany="A mun H, A ber H").story
    assert "A Munich HOLD: dislodged.\n" in story
    assert "A Berlin HOLD\n" in story

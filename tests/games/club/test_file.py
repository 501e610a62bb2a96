"""Reading a rules file: as it is typed, its faults, its formulas and its limits."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.campaign.commands.registry import VERBS
from judge.errors import Refusal
from judge.games.club.book import markdown
from judge.games.club.file.deeds import JUDGES_WORDS
from tests.games.club.playing import CAMPAIGNS, CLUB, Campaign, text_of

FIRST = text_of("first")


def faults(text):
    with pytest.raises(Refusal) as refusal:
        CLUB.load_scenario(text)
    return list(getattr(refusal.value, "faults", [str(refusal.value)]))


def book(text):
    return markdown(CLUB.load_scenario(text))


@pytest.mark.parametrize("path", sorted(CAMPAIGNS.glob("c*.toml")), ids=lambda path: path.stem)
def test_a_published_campaign_is_short_and_has_a_rule_book(path):
    rules = path.read_text().partition("# The map")[0]
    assert len(rules.splitlines()) <= (60 if int(path.stem[1:]) <= 11 else 120)
    assert "## Winning" in book(path.read_text())


@pytest.mark.parametrize(
    "typed",
    [
        re.sub(r'"([^"]*)"', r"“\1”", FIRST),
        re.sub(r'"([^"]*)"', r"‘\1’", FIRST),
        re.sub(r"\b(owner|next_to|title|places|battle|each_turn)\b", lambda m: m[0].upper(), FIRST),
        FIRST.replace('owner = "Axis"', 'owner = "axis"').replace('["Sirte",', '["SIRTE",'),
        FIRST.replace("1250", '"1,250"').replace('["Tobruk", "Kufra"]', '"Tobruk, Kufra"'),
        FIRST.replace("next_to", "neighbours").replace("turns = 6", "format = 1\nturns = 6"),
    ],
)
def test_a_file_is_read_as_a_gm_types_it(typed):
    assert book(typed) == book(FIRST)


TABLE = """name,owner,value,next to,my notes
Tripoli,Axis,,"Sirte, Gabes",
Sirte,,,"Tobruk, Kufra",sand
Tobruk,,3,Cairo,
Cairo,Allies,,Kufra,
Kufra,,,Gabes,
Gabes,Vichy,,,
"""


def with_table(club, content):
    (club.path / "places.csv").write_bytes(content)
    rest = re.sub(r"(?s)\[places\].*?\n\n", "", FIRST)
    (club.path / "ours.toml").write_text(f'places = "places.csv"\n{rest}')
    return club.path / "ours.toml"


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode(),
        f"Our places,,,,\n\n{TABLE}".encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        re.sub(r",(?! )", "\t", TABLE).encode("utf-16"),
        ("sep=;\n" + re.sub(r",(?! )", ";", TABLE).replace('"', "") + ";;;;\n").encode(),
    ],
)
def test_places_can_come_from_any_spreadsheet(club, content):
    explained = club.judge("scenario", "explain", "club", with_table(club, content))
    assert explained == club.judge("scenario", "explain", "club", CAMPAIGNS / "first.toml")


@pytest.mark.parametrize(
    ("table", "says"),
    [
        (TABLE.replace("Cairo,Allies", "Cairo,Alies"), "places.csv, line 5"),
        ("name,tax\nTripoli,N/A\nCairo,5\nGabes,6", 'line 2: tax is "N/A"'),
        ("name;value\nTripoli;1.250\nCairo;2,5", "may be thousands"),
        ("name,value\n", "no rows"),
    ],
)
def test_a_fault_in_a_spreadsheet_is_named(club, table, says):
    path = with_table(club, table.encode())
    assert says in club.judge("scenario", "check", "club", path, code=1)


def test_every_fault_is_listed_at_once_with_its_line_and_a_cure():
    text = FIRST.replace('"Sirte", "Gabes"', '"Sirt", "Gabes"').replace("each_turn", "each_trun")
    text = text.replace("1250", '"1000 + 50 * COUNT(plaecs)"').replace("turns = 6", "turns = 0")
    expected = [
        ("turns = 0", "1 to 500"),
        ("Sirt", "Sirte"),
        ("trun", "each_turn"),
        ("plaecs", "places"),
    ]
    for fault, (slip, cure) in zip(faults(text), expected, strict=True):
        line = text[: text.index(slip)].count("\n") + 1
        assert re.match(rf"line {line}\b.*{cure}", fault)


def rule(do, when="turn ends", more=""):
    return (
        f'{FIRST}\n[counters]\ngold = 0\n[rules]\nOne = {{ when = "{when}", do = "{do}" }}\n{more}'
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (rule("gold += places"), "SUM( ) or COUNT( )"),
        (rule("gold += 1 / 0"), "divides by zero"),
        (rule("gold += (1 + 2"), "brackets"),
        (rule("gold += MAXX(1, 2)"), "MAX"),
        (rule("gold += COUNTIF(places, value > 1)"), "WHERE"),
        (rule("gold += place.value"), '"place"'),
        (rule("gold += __import__('os')"), "__import__"),
        (rule("turn += 1"), "cannot be changed"),
        (rule("no battle"), "at this moment"),
        (rule("gold += 1", "on tuesdays"), "turn begins"),
        (rule("roll on Luck", more='[tables.Luck]\n1 = { do = "roll on Luck" }'), "never end"),
        (rule("roll on Luck", more='[tables.Luck]\n1-3 = "a"\n3-6 = "b"'), "overlap"),
        (rule("gold += 1", more='[orders.READY]\ndo = "gold += 1"'), "something else"),
        (FIRST + '[counters]\na = { formula = "b" }\nb = { formula = "a" }', "from itself"),
        (FIRST.replace("each_turn = 1", 'each_turn = "d3"'), "cannot roll"),
        (FIRST + "\nturns = 5", "above the first"),
        (FIRST + "[sight]", "needs [armies]"),
        ("\n", "empty"),
        ("format = 2\n" + FIRST, "newer judge"),
        (rule("gold += " + "(" * 45 + "1" + ")" * 45), "nested 40 deep"),
        (rule("gold += " + "1 + " * 300 + "1"), "1,000 characters"),
        (rule("if gold > 0 then " * 10 + "gold = 1"), "nested 8 deep"),
        (FIRST + "#" * 300_000, "300,000 characters"),
        ("[grid]\ncolumns = 50\nrows = 50", "1,000 places"),
        ("sides = " + str([f"S{n}" for n in range(25)]), "24 sides"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_played_is_refused_when_it_is_loaded(text, says):
    assert says in faults(text)[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (rule("place.owner = FIRST(rivals)", "place taken"), "set one another off"),
        (rule("gold = gold * 99999 * 99999 + 99999 * 99999 * 99999 * 9"), "too large"),
        (rule("for each all_places: " * 7 + "gold += 1"), "more than 20,000 things"),
    ],
    ids=lambda value: value[-25:],
)
def test_rules_that_run_away_are_stopped(text, says):
    with pytest.raises(Refusal, match=says):
        Campaign(text).play(Axis="ATTACK Sirte")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("750 + 50 * COUNT(places)", 800),
        ("=MAX(500, Tobruk.value + 10% * SUM(all_places.value))", 500),
        ("0.1 + 0.2 - 0.3", 0),
        ("1/3 + 1/6", Fraction(1, 2)),
        ("ROUND(2.5) + ROUND(-2.5) * 10", -27),
        ("ROUNDDOWN(-1.7) + ROUNDUP(1.2) * 10 + INT(-0.5) * 100", -81),
        ("FLOOR(170, 50) + CEILING(101, 25) + ROUND(1234, -2)", 1475),
        ("if(side = Axis and not turn > 1, 4 × 2, 0)", 8),
        ("CHOOSE(2, 5, 6) + LOOKUP(5, 1, 10, 4, 20, 7, 30)", 26),
        ("DISTANCE(home, Cairo) + COUNT(NEAR(home, 1))", 6),
        ("HIGHEST(all_places, value).value + (LOWEST(all_places, value) = Tripoli)", 4),
        ("COUNT(all_places WHERE owner in rivals) + AVERAGE(1, 2) + MOD(7, 4)", Fraction(13, 2)),
        ("2d6 + DICE(3, 6)", 20),
    ],
)
def test_formulas_are_exact_and_read_as_in_a_spreadsheet(formula, value):
    assert Campaign(rule(f"gold = {formula}")).play({"one": 4}).of("Axis", "gold") == value


def test_a_result_shows_its_working():
    story = Campaign(rule("gold += 2 * COUNT(places) + d6")).play({"one": 4}).story
    assert "2 × 1 (the number of its places) + 4 (d6)" in story


@settings(max_examples=150)
@given(st.sampled_from(sorted(CAMPAIGNS.iterdir())), st.randoms(use_true_random=False))
def test_a_file_with_a_slip_in_it_loads_or_is_refused(path, random):
    words = re.findall(r"\w+|\W", path.read_text())
    words[random.randrange(len(words))] = random.choice([*words, "", "-1", "[]", "{}", "true"])
    with suppress(Refusal):
        assert "## Winning" in book("".join(words))


def test_no_order_of_a_files_own_can_take_a_word_of_the_judges():
    assert {re.match(r"\w+", verb.example)[0] for verb in VERBS.values()} <= JUDGES_WORDS


def test_a_kept_card_is_secret_until_it_is_played():
    deck = '[decks.Ruses]\nkeep = true\nBribe = { target = "frontier", do = "place.owner = side" }'
    war = Campaign(rule("draw from Ruses", "start", deck))
    assert [CLUB.position(war.view(seat)).get("hand") for seat in ("Axis", "Vichy", None)] == [
        ["Bribe"],
        None,
        None,
    ]
    assert "Bribe" in war.refuses("Vichy", "PLAY Bribe Kufra")
    assert war.play(Axis="PLAY Bribe Gabes").owners["Gabes"] == "Axis"
    assert war.refuses("Axis", "PLAY Bribe Sirte")


@pytest.mark.parametrize(
    ("method", "count"), [("round robin", 6), ("round robin", 5), ("swiss", 4)]
)
def test_pairings_repeat_no_game_and_share_the_byes(method, count):
    turns = count - 1 + count % 2
    war = Campaign(f'turns = {turns}\npairings = "{method}"', seats=list("ABCDEF"[:count]))
    met = war.until("END").state.world.met
    assert all(sorted([side, *others]) == sorted(met) for side, others in met.items())


def test_a_defender_with_too_many_games_gets_a_stand_in():
    war = Campaign("conquest").give("Dunhold", "Highmoor", "Northgate", "Eastfold")
    war.edit(rules=text_of("conquest").replace("most = 2", "most = 1"))
    war.play(Aldmark="ATTACK Northgate", Brennia="ATTACK Eastfold")
    assert [battle.defender.seat for battle in war.battles] == ["Dunhold", "Corvane"]
    assert war.win("Brennia").owners["Eastfold"] == "Brennia"

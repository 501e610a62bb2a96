"""A club's own game, made as the manual says."""

import re
import subprocess
import sys
import tomllib

import pytest

from judge import api
from judge.conformance import CHECKS, Trial
from judge.rules.prose.clauses import ClauseReader, Context
from judge.rules.prose.sentences import Sentence, Tagger
from tests.club import GM
from tests.scaffolded import CODE, DOCS, LOSSES, SECRET

TUTORIAL = (DOCS / "own-game.md").read_text()
REFERENCE = (DOCS / "own-game-reference.md").read_text()


def first_column(heading):
    rows = REFERENCE.partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return sorted(name for row in rows for name in re.findall(r"`(\w+)[`(]", row.split("|")[1]))


def meet_at_the_mill(club):
    club.judge("edit", "war", "South: ARMY Market")
    assert "Your army marches to Mill." in club.ask("North", "march to mil").text
    club.ask("South", "Go Mill")
    club.run(hours=1)


def test_the_tutorial_is_the_whole_scaffolded_game_in_under_200_lines(border_war):
    code = (border_war.package / CODE).read_text()
    shown = "\n".join(re.findall(r"(?s)```python\n(.*?)```", TUTORIAL))
    assert list(filter(None, shown.splitlines())) == list(filter(None, code.splitlines()))
    assert (border_war.package / "grammar.lark").read_text() in TUTORIAL
    assert len(code.splitlines()) < 200
    assert set(re.findall(r"(?m)^from (judge\S*)", code)) == {"judge", "judge.api"}


def test_a_diagram_has_the_first_place_at_the_top_so_that_north_is_up(border_war):
    scenario = tomllib.loads((border_war.package / "scenario.toml").read_text())
    for roads in (scenario["roads"], dict(reversed(scenario["roads"].items()))):
        at, _ = api.arrange({p: dict.fromkeys(roads[p], 1) for p in roads}, {}, gap=150)
        assert min(at, key=lambda place: at[place][1]) == next(iter(roads))
    assert next(iter(scenario["roads"])) == scenario["homes"]["North"]


def test_installing_it_as_told_brings_pytest(border_war):
    for told in (TUTORIAL, border_war.advice):
        (extra,) = re.findall(r'pip install --editable ".*border-war\[(\w+)\]"', told)
        assert "pytest" in border_war.project["optional-dependencies"][extra]


@pytest.mark.filterwarnings("error")
def test_it_conforms_in_a_game_with_a_battle(border_war):
    trial = Trial("border-war")
    assert any(trial.battles())
    for check in CHECKS:
        check(trial)


def test_with_both_additions_it_passes_its_own_test(border_war):
    border_war.add(LOSSES)
    border_war.add(SECRET)
    command = [sys.executable, "-m", "pytest", "border-war"]
    run = subprocess.run(command, cwd=border_war.folder.parent, capture_output=True, text=True)
    assert re.search(rf"(?m)^[= ]*{len(CHECKS)} passed in ", run.stdout), run.stdout


def test_it_gets_mail_battles_maps_and_a_record(border_war, club):
    assert "border-war: Border War" in club.judge("games")
    meet_at_the_mill(border_war.start("maps=yes", "turns=1"))
    assert "Fight for Mill with equal armies" in club.last("South").text
    club.ask("North", "BATTLE Mill WINNER North")
    club.run(days=2)
    assert club.show()["outcome"]["winners"] == ["North"]
    assert b"image/png" in club.last("South").raw
    assert "replayed 3" in club.judge("verify", club.path / "state/archive/war/record.json")


def test_with_no_phrasebook_a_sentence_is_still_taken_whole_or_asked_about(border_war, club):
    border_war.start()
    assert "QUESTION" in club.ask("North", "March to Mill at a gallop").subject
    assert "REFUSED" in club.ask("North", "MARCH Mill\nunless he is there").text
    assert club.judge("orders", "war", "--seat", "North") == ""


def test_with_a_phrasebook_it_reads_plain_english(border_war, club):
    border_war.add("A phrasebook for your own game", "plain-english.md")
    border_war.start()
    assert "marches to Abbey" in club.ask("North", "Please send the lads over to the Abbey").text
    meet_at_the_mill(club)
    assert "| BATTLE Mill WINNER South" in club.ask("North", "We got thrashed").text


def test_losses_are_taught_asked_for_and_told(border_war, club):
    border_war.add(LOSSES)
    meet_at_the_mill(border_war.start())
    assert "| LOSSES South 2" in club.last("South").text
    receipt = club.ask("North", "BATTLE Mill WINNER North\nlost north one")
    assert "still needs South's losses" in receipt.text
    assert "| BATTLE Mill WINNER North\n| LOSSES North 1\n" in club.last("South").text
    club.ask("South", "AGREE\nLOSSES South 4")
    club.run(hours=1)
    assert "(both sides agree), and goes home with 4 fewer" in club.last("North").text


def test_a_prize_is_told_to_its_seat_alone(border_war, club):
    border_war.add(SECRET)
    border_war.start()
    for seat in ("North", "South"):
        welcome = club.last(seat).text
        (prize,) = re.findall(r"You are dealt (\w+)", welcome)
        assert f"Your secret prize is {prize}." in welcome
    record = (club.path / "state/archive/war/record.json").read_text()
    assert "prize" not in club.last(GM).text + club.judge("show", "war") + record


@pytest.mark.parametrize(
    "name", ["Border War", "../up", "heptarchy", "email", "class", "click", "test-game"]
)
def test_a_name_that_would_not_work_is_refused(club, tmp_path, name):
    club.judge("scaffold", name, "--out", tmp_path / "new", code=1)
    assert not (tmp_path / "new").exists()


def test_the_manual_lists_exactly_the_public_names():
    assert first_column("From `judge.api`") == sorted(api.__all__)


@pytest.mark.parametrize(("kind", "but"), [(api.Clause, {"parts"}), (api.Dice, set())])
def test_the_manual_lists_exactly_the_methods(kind, but):
    public = {name for name in vars(kind) if not name.startswith("_")}
    assert first_column(f"`{kind.__name__}`") == sorted(public - but)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Market", "Quarry"]\nMarket', '"Market", "Ford"]\nMarket', "Ford lists itself"),
        ('["Mill", "Abbey"]', '["Mill", "Abby"]', 'Did you mean "Abbey"?'),
        ("[roads]", "[roads]\nIsland = []", "Island cannot be reached"),
    ],
)
def test_the_check_names_a_faulty_map(border_war, club, tmp_path, old, new, fault):
    text = club.judge("scenario", "export", "border-war")
    assert old in text
    (tmp_path / "ours").write_text(text.replace(old, new, 1))
    assert fault in club.judge("scenario", "check", "border-war", tmp_path / "ours", code=1)


def test_one_more_is_asked_about_and_does_not_take_the_place_of_the_number_on_file():
    class Hire(api.Struct, frozen=True):
        text: str
        key, group, meaning = "hire", None, "You hire."

    def grammar(line):
        return [api.Reading(line, (Hire(line),))]

    hire = api.Shape("HIRE {count}", (api.Slot("count", api.NUMBER, "_ build"),), "build")
    book = api.Phrasebook(shapes=[hire], words={"filler": "guard"})

    def read(text):
        sentence, context = Sentence(text, Tagger(book, {}, ())), Context(on_file=(Hire("HIRE 2"),))
        return ClauseReader(grammar, book).candidates(sentence, 0, len(sentence), context)[0]

    assert read("Hire three guards").text == "HIRE 3"
    assert "as well as HIRE 2" in read("Hire one more guard").problem.reason


def test_a_battle_that_both_sides_leave_to_the_dice_does_not_stop_the_record(border_war, club):
    border_war.edit("__init__.py", "*sides)", '*sides, if_unplayed="void")')
    meet_at_the_mill(border_war.start())
    club.play(North="BATTLE Mill DICE", South="BATTLE Mill DICE")
    assert "by dice" in (club.path / "state/archive/war/phase-002.html").read_text()

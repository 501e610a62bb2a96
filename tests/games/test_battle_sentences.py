"""Results told as sentences, which every game with table battles reads alike."""

from functools import cache

import pytest

from judge.rules.play import open_battles
from tests.games.alto_peru.positions import campaign
from tests.games.dragon_king.positions import War, battle
from tests.games.heptarchy.positions import board, clash_at_cambridge
from tests.games.kingmaker.positions import war

GAMES = {
    "heptarchy": (clash_at_cambridge, board),
    "kingmaker": (
        lambda: war({"Percy": "attacking Coventry"}, {"Talbot": "Coventry"}, phase="1455B"),
        lambda: war({"Percy": "Lincoln"}, {"Talbot": "Coventry"}),
    ),
    "alto-peru": (campaign, lambda: campaign("A2")),
    "dragon-king": (
        lambda: battle("4 Heavy Foot", "4 Heavy Foot"),
        lambda: War("Elves Red I3: Scouts"),
    ),
}
SENTENCES = {
    "I won": "WINNER {us}",
    "We won the battle!": "WINNER {us}",
    "We lost": "WINNER {them}",
    "I lost at {field}": "WINNER {them}",
    "I lost to {them}": "WINNER {them}",
    "{them} won": "WINNER {them}",
    "{them} lost": "WINNER {us}",
    "He won": "WINNER {them}",
    "{us} beat {them}": "WINNER {us}",
    "I beat {them}": "WINNER {us}",
    "Played {them} and lost": "WINNER {them}",
    "Played {them} last night, and won": "WINNER {us}",
    "{them} beat me": "WINNER {them}",
    "That's wrong, I won": "WINNER {us}",
    "It was a draw": "DRAW",
    "{place} was a draw": "DRAW",
    "I don't agree": "DISPUTE",
    "I disagree": "DISPUTE",
    "Let's dice it": "DICE",
}
QUERIED = ["Agree but I lost 5", "Agree, but I lost 5", "That's wrong", "I won at Leicester"]
CHAT = [
    "I won the toss", "I won the bet", "I WON THE CUP", "I lost my keys", "I won't", "I will win",
    "It beats me", "Who won?", "I don't agree with the new scale", "Let's dice with death",
    "I lost my dice", "Me to win",
]  # fmt: skip


@cache
def tables(game):
    """In battle and out of it, the writer, and the names for a sentence."""
    fighting, at_peace = (make() for make in GAMES[game])
    (only,) = open_battles(fighting.game, fighting.state)
    names = {"place": only.name, "us": only.attacker.name, "them": only.defender.name}
    # "I lost at 2" could count the dead.
    names["field"] = f"battle {only.name}" if only.name.isdigit() else only.name
    return fighting, at_peace, only.attacker.seat, names


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_sentence_means_the_same_as_its_battle_line(game, sentence):
    table, _, seat, names = tables(game)
    formal = table.reads(seat, f"BATTLE {{place}} {SENTENCES[sentence]}".format(**names))
    assert len(formal) == 1
    assert table.reads(seat, sentence.format(**names)) == formal


@pytest.mark.parametrize("game", GAMES)
def test_with_no_battle_no_sentence_files_anything(game):
    _, table, seat, names = tables(game)
    for sentence in (*SENTENCES, *QUERIED, *CHAT, "{them} won the rugby", "I beat Bob"):
        assert table.files(seat, sentence.format(**names)) == [], sentence


def test_talk_of_a_battle_between_others_files_nothing():
    table, _, _, names = tables("heptarchy")
    for sentence in (*SENTENCES, "{them} won the rugby", "{them} beat Bob"):
        assert table.files("Wales", sentence.format(**names)) == [], sentence


@pytest.mark.parametrize("game", GAMES)
def test_a_doubtful_sentence_is_refused_whole(game):
    table, _, seat, _ = tables(game)
    for sentence in (*QUERIED, "I beat Bob", "Agree but with other figures"):
        (reading,) = table.check(seat, sentence).readings
        assert reading.problem, sentence


@pytest.mark.parametrize("game", GAMES)
def test_chat_reports_nothing_while_a_battle_is_open(game):
    table, _, seat, names = tables(game)
    for sentence in CHAT:
        assert table.files(seat, sentence) == [], sentence
    for sentence in ("Agreed, but what a game", "Agreed (but never again)"):
        assert table.reads(seat, sentence) == [f"BATTLE {names['place']} AGREE"]
    assert len(table.reads(seat, "Cheers. {us} beat {them}".format(**names))) == 1


def test_with_two_battles_a_sentence_must_show_which():
    table = board(Anglia="A Oxford, F Dover", Mercia="A Cambridge", Wales="A Sussex")
    table.play(Anglia="A Oxford - Cambridge\nF Dover - Sussex")
    assert table.reads("Anglia", "Wales beat me") == ["BATTLE Sussex WINNER Wales"]
    assert table.reads("Anglia", "I won at Cambridge") == ["BATTLE Cambridge WINNER Anglia"]
    for sentence, claim in (("I won", "WINNER Anglia"), ("Let's dice it", "DICE")):
        choices = {f"BATTLE {place} {claim}" for place in ("Cambridge", "Sussex")}
        assert set(table.refusal("Anglia", sentence).choices) == choices
    assert "Name the battle" in table.refusal(None, "I won").reason

"""Heptarchy's own orders, and its battles, as people tell them."""

import pytest

from tests.games.heptarchy.positions import board, clash_at_cambridge

WARY = "A Birmingham - Warwickshire WITHDRAW"


@pytest.mark.parametrize(
    ("seat", "typed", "orders"),
    [
        ("Mercia", "Birmingham to Warwickshire, but don't fight", [WARY]),
        ("Mercia", "Birmingham to Warwickshire\nturn back if anyone is there", [WARY]),
        (
            "Mercia",
            "Send Birmingham to Warwickshire but pull out if outnumbered",
            [f"{WARY} IF OUTNUMBERED"],
        ),
        ("Cornubia", "Morning! Army in Exeter marches to Southampton.", ["A Exeter - Southampton"]),
        ("Ireland", "Turn the Cork fleet into an army", ["F Cork CONVERT"]),
        (
            "Wales",
            "Cardiff digs in, and if it loses it falls back to Gwent",
            ["A Cardiff STAND", "RETREAT Cardiff TO Gwent"],
        ),
    ],
)
def test_an_order_in_plain_english_is_read(seat, typed, orders):
    assert board().reads(seat, typed) == orders


@pytest.mark.parametrize(
    ("typed", "claim"),
    [
        ("Played on Monday and I won 19 to 14", "WINNER Anglia"),
        ("Won at Cambridge, he was good", "WINNER Anglia"),
        ("Won! Sorry Mercia", "WINNER Anglia"),
        ("Defeated Mercia", "WINNER Anglia"),
        ("Defeated by Mercia", "WINNER Mercia"),
        ("Got soundly thrashed, I'm afraid", "WINNER Mercia"),
        ("The winner was Mercia", "WINNER Mercia"),
        ("I won\nno wait I lost", "WINNER Mercia"),
        ("Honours even", "DRAW"),
        ("We can't find a table, so roll for it", "DICE"),
        ("Could we have another week?", "POSTPONE"),
    ],
)
def test_a_battle_told_in_a_sentence_is_read(typed, claim):
    assert clash_at_cambridge().reads("Anglia", typed) == [f"BATTLE Cambridge {claim}"]


@pytest.mark.parametrize(
    "typed",
    [
        "I intend to win", "I'm winning", "I should have won", "I won the roll off", "Good win",
        "I might concede", "Bloody dice", "We drew last time", "Mercia won, I think",
    ],
)  # fmt: skip
def test_a_boast_or_a_musing_reports_nothing(typed):
    assert clash_at_cambridge().files("Anglia", typed) == []


def test_two_results_in_one_sentence():
    table = board(Anglia="A Oxford, F Dover", Mercia="A Cambridge", Wales="A Sussex")
    table.play(Anglia="A Oxford - Cambridge\nF Dover - Sussex")
    assert table.reads("Anglia", "Won at Cambridge, lost at Sussex") == [
        "BATTLE Cambridge WINNER Anglia",
        "BATTLE Sussex WINNER Wales",
    ]

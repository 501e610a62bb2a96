import pytest

from judge.games.alto_peru.orders import Action, Proclaim, Refrain
from tests.games.alto_peru.positions import campaign


def report(text):
    """The winner and each side's losses, as the Royalists' letter gives them."""
    taken = campaign().check("Royalists", text)
    assert not taken.refused, taken.refused
    fields = {name: value for claim in taken.claims for name, value in claim.fields.items()}
    return tuple(map(fields.get, ("winner", "losses/Royalists", "losses/Patriots")))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Their army broke. I killed 6 for the loss of 1", ("Royalists", 1, 6)),
        ("A draw, with three bases down apiece", ("draw", 3, 3)),
        ("Royalist victory. Our losses 3, theirs 6", ("Royalists", 3, 6)),
        ("We got hammered, lost six and only killed one", ("Patriots", 6, 1)),
        ("Won it without losing a single element, he lost 6", ("Royalists", 0, 6)),
        ("My army broke after losing 6, the rebels lost 2", ("Patriots", 6, 2)),
        ("They carried the day, losing 2", ("Patriots", None, 2)),
        ("Elements lost: me 1, him 6", (None, 1, 6)),
        ("Casualties:\nRoyalists 6\nPatriots 4", (None, 6, 4)),
        ("5 of ours gone 3 of theirs", (None, 5, 3)),
        ("I lost 1 to the Patriots' 6", (None, 1, 6)),
        ("We only lost two", (None, 2, None)),
        ("I lost this one", ("Patriots", None, None)),
        ("we lost the second battle", ("Patriots", None, None)),
    ],
)
def test_a_battle_is_told(typed, told):
    assert report(typed) == told


@pytest.mark.parametrize(
    ("phase", "typed", "read"),
    [
        ("A2", "I'll pick up a neutral token", "ACTION TAKE"),
        ("A2", "Token from the middle please", "ACTION TAKE"),
        ("A2", "Make one of his tokens neutral", "ACTION FORCE"),
        ("A2", "Steal a token from the rebels", "ACTION SEIZE"),
        ("A2", "Try to take one of his for myself", "ACTION SEIZE"),
        ("A2", "A free token if there's one left, otherwise force", "ACTION TAKE ELSE FORCE"),
        ("A2", "I won't take any action, and no proclamation", "ACTION NONE; NO PROCLAMATION"),
        ("A2", "Don't proclaim unless I'm on 5", "PROCLAIM IF 5"),
        ("A2", "Proclaim as long as my chance is 4 in 6 or better", "PROCLAIM IF 4"),
        ("A2", "Declare if I have more than 2", "PROCLAIM IF 3"),
        ("B2", "If we win, we'll nick one of theirs", "ACTION SEIZE"),
        ("P2", "Yes please", "PROCLAIM"),
        ("P2", "Not this time", "NO PROCLAMATION"),
        ("P2", "I'd rather not proclaim just yet", "NO PROCLAMATION"),
    ],
)
def test_a_decision_is_read(phase, typed, read):
    assert "; ".join(campaign(phase).reads("Royalists", typed)) == read


@pytest.mark.parametrize(
    ("phase", "typed"),
    [
        ("B2", "I lost about 4"),
        ("B2", "I lost 3 or 4"),
        ("B2", "It was 6-3 in the end"),
        ("B2", "6 of mine to 2 of his"),
        ("B2", "Battle 3 lost"),
        ("B2", "If I lose, seize"),
        ("A2", "Take one of his tokens"),
        ("A2", "Seize a free token"),
        ("A2", "Any token for me"),
        ("A2", "Steal one, or failing that grab a free one"),
        ("A2", "Take, and if that fails force one"),
        ("A2", "Proclaim if capital is under 3"),
        ("A2", "Proclaim if his capital is 4"),
        ("P2", "Don't go for it"),
        ("P2", "Yes make the proclaimation please"),
    ],
)
def test_a_doubtful_sentence_is_asked_about_and_files_nothing(phase, typed):
    taken = campaign(phase).check("Royalists", typed)
    assert taken.refused
    assert not taken.filing
    assert not taken.claims


@pytest.mark.parametrize(
    ("phase", "typed"),
    [
        ("B2", "12 elements each, right?"),
        ("B2", "I'm down to 2 brushes"),
        ("B2", "I'm free on Tuesday"),
        ("A2", "Take that, rebels!"),
        ("A2", "He will seize one"),
        ("A2", "Go for it"),
        ("A2", "Our brave forces"),
        ("P2", "Yes, Tuesday is fine"),
    ],
)
def test_talk_files_nothing(phase, typed):
    taken = campaign(phase).check("Royalists", typed)
    assert not taken.filing
    assert not taken.claims


@pytest.mark.parametrize(
    "order",
    [
        *(Action((deed,)) for deed in ("TAKE", "FORCE", "SEIZE", "NONE")),
        *(Proclaim(), Proclaim(4), Refrain()),
    ],
    ids=lambda order: order.text,
)
def test_an_orders_meaning_can_be_sent_back(order):
    assert campaign("A2").check("Royalists", order.meaning).sheet == (order,)

import pytest

from judge.mail_types import ECHO_PREFIX
from tests.games.heptarchy.positions import (
    CONVOY,
    FERRY,
    KINGDOMS,
    board,
    clash_at_cambridge,
    won_by,
)
from tests.games.manuals import examples

NORTH = board(
    "F651M",
    Scotland=f"{FERRY}, A Edinburgh, A Dumfries, A Tayside, F Glasgow, F Solway Firth, A Durham",
    Ireland="F Belfast, A Southern Uplands",
)


def read(typed, table=NORTH, seat="Scotland"):
    return "; ".join(table.reads(seat, typed))


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Army Edinburgh to Glasgow", "A Edinburgh - Glasgow"),
        ("Army Tayside support Army Edinburgh to Glasgow", "A Tayside S A Edinburgh - Glasgow"),
        ("Fleet N.Channel Moves to Irish Sea", "F North Channel - Irish Sea"),
        ("Army Durham Stands", "A Durham STAND"),
        ("Fleet North Channel to Solway Fir.", "F North Channel - Solway Firth"),
        ("Army Dumfries support A Stranraer", "A Dumfries S A Stranraer"),
        ("Fleet Solway Supports Fleet North Channel", "F Solway Firth S F North Channel"),
        ("Army Durham Stands (Retreats to York)", "A Durham STAND; RETREAT Durham TO York"),
        ("F Glasgow – Argyll", "F Glasgow - Argyll"),
        ("F North Channel Convoys A Stranraer – Belfast", CONVOY),
        ("F North Channel – Argyll(nc)", "F North Channel - Argyll"),
        ("F gla -arg;  A dum Supports A str", "F Glasgow - Argyll; A Dumfries S A Stranraer"),
        ("A dum Holds  A str Holds", "A Dumfries STAND; A Stranraer STAND"),
        ("A dum holds and the army in str holds", "A Dumfries STAND; A Stranraer STAND"),
        ("A edi -glaI", "A Edinburgh - Glasgow"),
        ("F gla Supports F sol -str", "F Glasgow S F Solway Firth - Stranraer"),
        ("F SOL CA DUM-CUM", "F Solway Firth C A Dumfries - Cumbria"),
        ("A STR SF GLA-GLA", "A Stranraer S F Glasgow"),
        ("A DUM-H", "A Dumfries STAND"),
        ("A DUM SA IRELAND UPLANDS-STR", "A Dumfries S A Southern Uplands - Stranraer"),
        ("A STR S *Irish* F bel-north channel", "A Stranraer S F Belfast - North Channel"),
        ("A DUM-holds", "A Dumfries STAND"),
        ("A TAY S EDI", "A Tayside S A Edinburgh"),
        ("f gla-ARG, a TAY S a edi, a EDI h",
         "F Glasgow - Argyll; A Tayside S A Edinburgh; A Edinburgh STAND"),
        ("A(Dur) stands (retreat: Yor, Wol)", "A Durham STAND; RETREAT Durham TO York ELSE Wolds"),
        ("F Gla S (F Sol->stranr)", "F Glasgow S F Solway Firth - Stranraer"),
        ("gla-arg", "F Glasgow - Argyll"),
        ("Fleet Solway – Cumbria(South)", "F Solway Firth - Cumbria"),
        ("A Dam - Cum", "A Dumfries - Cumbria"),
        ("A Durham S", "A Durham STAND"),
        ("My army in Durham is to move to York", "A Durham - York"),
        ("the army at Durham will stand # for now", "A Durham STAND"),
        ("A Durham to hold // for now", "A Durham STAND"),
        ("A Stranraer - Belfast (retreat Ulster)", "A Stranraer STAND; RETREAT Belfast TO Ulster"),
    ],
)  # fmt: skip
def test_a_form_that_players_type_is_read(typed, order):
    assert read(typed) == order


WORDS = {
    ("{} Durham H", "A Durham STAND"): "a|army|",
    ("{} Glasgow H", "F Glasgow STAND"): "f|fleet|",
    ("A Durham {}", "A Durham STAND"): "h|hold|holds|stand|stands|holding",
    ("A Durham {} York", "A Durham - York"): (
        "-|->|m|move|moves|move to|moves to|attack|attacks|attacking|moving||to|into|–|−|–>|−>"
    ),
    ("A Tayside {} A Edinburgh", "A Tayside S A Edinburgh"): (
        "s|support|supports|supporting|to support|support hold|support-hold|support_hold"
        "|supporthold|support stand|supportstand"
    ),
    ("F North Channel {} A Stranraer - Belfast", CONVOY): (
        "c|convoy|convoys|transport|transports|t|ferry|fast ferry|ff|f|convoying"
    ),
    ("A Stranraer - Glasgow {}", "A Stranraer STAND"): (
        "via North Channel|through North Channel|over North Channel|by convoy|by sea"
    ),
    ("A Durham {}", "A Durham CONVERT"): (
        "convert|converts|transform|transforms|transforms to fleet|trafo|tr|t"
    ),
    ("A Durham {} York", "RETREAT Durham TO York"): "r|retreat|retreats to|retreating to",
    ("A Durham {}", "REMOVE A Durham"): "d|disband|disbands|remove|drops|dies|boom|explodes",
    ("{} A Durham", "REMOVE A Durham"): "r|d|remove|removes|removing|disband|drop",
    ("{} F Aberdeen", "BUILD F Aberdeen"): "b|build|builds|building|place",
}


@pytest.mark.parametrize(("form", "order"), WORDS)
def test_the_words_of_other_judges_are_read(form, order):
    words = WORDS[form, order].split("|")
    assert {word: read(form.format(word)) for word in words} == dict.fromkeys(words, order)


@pytest.mark.parametrize(
    "typed", ["Mercia retreats A CAM to ESS.", "A Cambridge - Essex", "A cam r ess"]
)
def test_a_retreat_may_be_written_as_a_move_or_a_sentence(typed):
    table = clash_at_cambridge().play(Anglia=won_by("Anglia"))
    assert read(typed, table, "Mercia") == "RETREAT Cambridge TO Essex"


def test_winter_takes_a_build_with_no_verb_and_a_kingdom_in_front():
    table = board("W651A", Anglia="A Essex", Wales="F Irish Sea, A York, A Powys, A Gwent")
    assert read("Anglia: A Lon", table, "Anglia") == "BUILD A London"
    assert read("Wales: disband F Iri", table, "Wales") == "REMOVE F Irish Sea"
    assert "An army or a fleet?" in table.refusal("Anglia", "build London").reason
    assert "no unit to remove" in table.refusal("Anglia", "REMOVE A Essex").reason
    assert "no build" in table.refusal("Wales", "BUILD A Cardiff").reason


@pytest.mark.parametrize(
    ("typed", "reason", "suggestion"),
    [
        ("A Durham - Edinburgh", "does not border Edinburgh. It can move to", None),
        ("A dum - xum", 'called "xum"', "A Dumfries - Cumbria"),
        ("A Glasgow - Argyll", "is a fleet", "F Glasgow - Argyll"),
        ("F North Channel C F Stranraer - Belfast", "is an army", CONVOY),
        ("A Durham - York via convoy", "No fleet is placed", "A Durham - York"),
        ("A Durham - York - Lancaster", 'not "- Lancaster"', "A Durham - York"),
        ("A Edinburgh S Uplands", "Which is it?", None),
        ("F Belfast H", "You have no unit in Belfast", None),
        ("Ireland: A Durham H", "You play Scotland", None),
        ("A Durham", "gives it no order", None),
        ("A Durham proxy to Wales", '"proxy"', None),
        ("A Dumfries C A Stranraer - Belfast", "Only a fleet", None),
        ("A Durham S A Durham", "cannot support itself", None),
        ("A Tayside S A Durham - Edinburgh", "cannot get to Edinburgh", None),
        ("AUTHORIZE A Durham - Wolds", "No fleet is placed", None),
        ("RETREAT London TO Essex", "can fight in London", None),
        ("waive", "cannot be waived", None),
        ("build something", "something", None),
        ("A Durham - York, unless Ireland attacks", "condition", None),
        (
            "if Ireland A(Sou) retreats to Gla, then A(Dum) stands, otherwise A(Dum)—Cum",
            "condition",
            None,
        ),
        ("If Ireland attacks then A Durham - York", "condition", None),
    ],
)
def test_a_refusal_names_the_cause(typed, reason, suggestion):
    problem = NORTH.refusal("Scotland", typed)
    assert reason in problem.reason
    assert problem.suggestion == suggestion


@pytest.mark.parametrize(
    ("seat", "typed"), [("Ireland", "F Dublin - Leicester"), ("Anglia", "A London - Wessex")]
)
def test_a_real_place_is_not_corrected_into_one_on_the_board(seat, typed):
    assert "no place on this board" in board().refusal(seat, typed).reason


@pytest.mark.parametrize("typed", ["I will not attack Sheffield", "Not moving to Sheffield"])
def test_a_denial_is_no_order_for_nottingham(typed):
    assert board().asks("Mercia", typed)


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("a not - she", "A Nottingham - Sheffield"),
        ("not-she", "A Nottingham - Sheffield"),
        ("A(Not) holds", "A Nottingham STAND"),
        ("f kin - was", "F King's Lynn - The Wash"),
    ],
)
def test_a_common_word_may_be_short_for_a_name(typed, order):
    assert read(typed, board(), "Mercia") == order


def test_a_corrected_name_is_shown():
    (reading,) = board().check("Anglia", "A London - Cambrige").readings
    assert reading.notes == ('I read "Cambrige" as Cambridge.',)


@pytest.mark.parametrize(
    "typed",
    [
        "Good luck all",
        "A bit late, sorry",
        "Durham is lovely",
        "Ireland attacks Glasgow",
        "Hold on a minute",
        "Stand by",
        "Place your bets",
        "Drop me a line",
        "Battle was fun",
        "A draw is fine by me",
        "I agree",
        "If it rains, then we play at mine",
        "Sent from my iPhone",
        "Edinburgh is nicer than Glasgow",
        "Edinburgh or Glasgow for the next game?",
        "I'll see you in Edinburgh",
        "I'll drop you a line",
        "I'll get to Argyll",
    ],
)
def test_chat_is_neither_obeyed_nor_refused(typed):
    assert read(typed) == ""


@pytest.mark.parametrize(
    ("letter", "warning"),
    [
        (f"A Stranraer S F North Channel\n{CONVOY}", "must stand to be convoyed"),
        ("A Stranraer CONVERT\nAUTHORIZE A Stranraer - Belfast", "must stand to be convoyed"),
        ("A Tayside S A Edinburgh - Glasgow", "not ordered to Glasgow"),
        ("A Tayside S F Glasgow\nF Glasgow - Argyll", 'write "A Tayside S F Glasgow - Argyll"'),
        ("A Tayside - Edinburgh\nA Edinburgh - Tayside", "cannot swap"),
        ("A Tayside - Edinburgh", "is not leaving"),
        ("F Glasgow - Argyll\nF North Channel - Argyll", "only one can"),
        ("A Durham - York\nREMOVE A Durham", 'write "REMOVE A York"'),
    ],
)
def test_the_sheet_warns_of_orders_at_odds(letter, warning):
    warnings = [r.text for r in NORTH.check("Scotland", letter).remarks if r.kind == "warning"]
    assert warnings
    assert all(warning in text for text in warnings)


def test_a_sound_sheet_has_no_warning_and_lists_only_the_idle_units():
    letter = f"{CONVOY}\nA Dumfries - Stranraer\nF Glasgow S A Dumfries - Stranraer\nA Durham H"
    assert [(remark.kind, remark.text) for remark in NORTH.check("Scotland", letter).remarks] == [
        ("missing", f"{unit} stands.") for unit in ("A Edinburgh", "F Solway Firth", "A Tayside")
    ]


def test_the_sheet_says_where_silence_will_retreat_and_what_it_will_build():
    beaten = clash_at_cambridge().play(Anglia=won_by("Mercia"))
    assert [r.text for r in beaten.check("Anglia", "").remarks] == [
        "A Cambridge retreats to Oxford."
    ]
    winter = board("W651A", Anglia="A Essex").check("Anglia", "BUILD A Oxford")
    assert [r.text for r in winter.remarks] == ["BUILD F Dover is ordered for you."]


def reads_somewhere(line, tables):
    # Most examples are Scotland's, and a line takes far longer to refuse than to read.
    seats = sorted(KINGDOMS, key=lambda seat: (seat != "Scotland", seat != "Anglia"))
    takings = (table.check(seat, line) for seat in seats for table in tables)
    return any(all(reading.entries for reading in taken.readings) for taken in takings)


@pytest.mark.parametrize("seat", KINGDOMS)
def test_the_guides_first_examples_are_sound_orders_for_the_readers_own_units(seat):
    table = board()
    lines = [
        line for line in table.page("guide", seat).splitlines() if line.startswith(ECHO_PREFIX)
    ]
    for line in lines[:4]:
        taken = table.check(seat, line.removeprefix(ECHO_PREFIX))
        assert [ECHO_PREFIX + order.text for order in taken.sheet] == [line]
        assert {remark.kind for remark in taken.remarks} == {"missing"}


def test_every_example_in_the_guide_and_the_manual_is_read():
    guide = board().page("guide", "Anglia").splitlines()
    lines = [line.removeprefix(ECHO_PREFIX) for line in guide if line.startswith(ECHO_PREFIX)]
    blocks = examples("heptarchy", "orders")
    assert lines
    assert blocks
    tables = (
        board("F651M"),
        board(Anglia="F Straits of Dover, A Sussex, A Dover"),
        board("F651M", Scotland=f"{FERRY}, A Dumfries, A Glasgow, A Durham", Ireland="A Ulster"),
        board(Scotland=FERRY, Ireland="F Belfast").play(Scotland=CONVOY),
    )
    lines += "".join(blocks).splitlines()
    assert [line for line in lines if not reads_somewhere(line, tables)] == []


def test_a_briefing_gives_the_readers_part_the_points_and_a_retreat_that_reads():
    table = clash_at_cambridge()
    briefing = table.page("briefing", "Mercia")
    assert "Cambridge, which you defend" in briefing
    assert "Anglia's army from Oxford: 6 points" in briefing
    (example,) = (line for line in briefing.splitlines() if line.startswith(ECHO_PREFIX))
    assert ECHO_PREFIX + read(example.removeprefix(ECHO_PREFIX), table, "Mercia") == example


def test_winters_mail_gives_the_arithmetic():
    wanted = board("W651A", Anglia="A Essex").page("wanted", "Anglia")
    assert "You have 3 cities and 1 unit, and Winter makes them equal. Build in" in wanted


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Edinburgh Tayside", "A Edinburgh - Tayside"),
        ("Send Edinburgh to Tayside", "A Edinburgh - Tayside"),
        ("Edinburgh should just stand", "A Edinburgh STAND"),
        ("Edinburgh is heading for Tayside", "A Edinburgh - Tayside"),
        ("All other units stand", "F Aberdeen STAND; A Edinburgh STAND; F Glasgow STAND"),
        ("Edinburgh: Taysied", "A Edinburgh - Tayside"),
        ("Edinburgh: march Tayside", "A Edinburgh - Tayside"),
        ("I'll move Edinburgh to Tayside", "A Edinburgh - Tayside"),
        ("edi-tay gla-arg", "A Edinburgh - Tayside; F Glasgow - Argyll"),
        ("All units stand", "F Aberdeen STAND; A Edinburgh STAND; F Glasgow STAND"),
    ],
)
def test_a_loose_line_with_one_meaning_is_read(typed, orders):
    assert read(typed, board()) == orders


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Edinburgh London", "does not border London"),
        ("A Edinburgh S Glasgow Argyll", '"Glasgow"'),
        ("All units move north", "an order of its own"),
        ("Retreat to Durham", "From where?"),
    ],
)
def test_a_loose_line_that_cannot_be_followed_is_not_ignored(typed, reason):
    (reading,) = board().check("Scotland", typed).readings
    assert reason in reading.problem.reason
    assert reading.problem.suggestion is None


@pytest.mark.parametrize(
    ("seat", "typed"),
    [
        ("Mercia", "King's Lynn"),
        ("Mercia", "not Sheffield"),
        ("Mercia", "I'll not attack Sheffield"),
        ("Mercia", "I'll not hold"),
        ("Mercia", "I want to not attack Sheffield"),
        ("Scotland", "London Oxford"),
        ("Scotland", "Glasgow Rangers"),
        ("Scotland", "Edinburgh and Glasgow"),
        ("Scotland", "Good luck holding Glasgow"),
        ("Scotland", "disband"),
        ("Scotland", "I will be in Glasgow on Friday"),
        ("Scotland", "Moving to Edinburgh next week"),
        ("Scotland", "Retreat is not an option"),
    ],
)
def test_talk_of_a_place_where_a_unit_stands_is_asked_about_and_not_obeyed(seat, typed):
    assert board().asks(seat, typed)


@pytest.mark.parametrize("joint", [", ", " and ", " so "])
def test_a_defeat_and_its_retreat_may_share_a_line(joint):
    assert read(f"I lost{joint}retreat to Essex", clash_at_cambridge(), "Mercia") == (
        "BATTLE Cambridge WINNER Anglia; RETREAT Cambridge TO Essex"
    )


def test_the_only_beaten_unit_need_not_be_named():
    table = clash_at_cambridge()
    (early,) = table.check("Mercia", "Retreat to Essex").readings
    assert "only if" in early.notes[0]
    assert "must retreat" in table.refusal("Mercia", "I lost, disband").reason
    (due,) = table.play(Anglia=won_by("Anglia")).check("Mercia", "Retreat to Essex").readings
    assert (due.entries, due.notes) == (early.entries, ())
    assert due.entries[0].meaning == "Your beaten unit in Cambridge retreats to Essex."
    assert "must retreat" in table.refusal("Mercia", "disband").reason

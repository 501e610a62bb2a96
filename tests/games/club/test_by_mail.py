"""A club's campaign, through the commands and the mail."""

import io
import json
import re

import pytest
from PIL import Image

from judge.games import find_game
from tests.club import GM, JUDGE, STRANGER, RealClub, address
from tests.games.club.playing import file_of, picture, start, text_of

FIRST = text_of("first")
TAXED = f"""{FIRST}
[counters]
gold = 0
[rules]
Tax = {{ when = "turn ends", do = "gold += 12 / (2 - turn)" }}
"""


def three_at_kufra(club):
    start(club, FIRST.replace('["Sirte", "Gabes"]', '["Sirte", "Gabes", "Kufra"]'))
    club.play(**dict.fromkeys(["Axis", "Allies", "Vichy"], "ATTACK Kufra"))
    return club


def test_a_battle_of_three_waits_for_all_three(kept):
    club = kept(three_at_kufra)
    club.say("Vichy", "I won")
    club.tap(club.last("Axis"), "Agree")
    assert club.show()["waiting_for"] == ["Allies"]
    club.say("Allies", "AGREE")
    club.run(hours=2)
    assert club.show()["position"]["owners"]["Kufra"] == "Vichy"


def test_one_of_three_cannot_concede_for_the_others_or_be_overruled_by_them(kept):
    club = kept(three_at_kufra)
    club.say("Axis", "CONCEDE")
    club.run(hours=2)
    assert club.phase == "T1B"
    club.say("Vichy", "I won")
    assert "gm" in club.say("Allies", "BATTLE Kufra WINNER Allies")
    assert club.phase == "T1B"


def test_a_corrected_battle_changes_the_map(kept):
    club = kept(three_at_kufra)
    club.play(Vichy="BATTLE Kufra WINNER Vichy")
    club.ask(GM, "GAME ours\nCORRECT BATTLE Kufra WINNER Axis")
    assert club.show()["position"]["owners"]["Kufra"] == "Axis"
    club.judge("verify", "ours")


def test_the_pages_edits_are_taken(club):
    start(club, "hidden-march")
    club.judge("edit", "ours", "Hussars: STRENGTH 900; Hussars: AT Gabel")
    club.judge("edit", "ours", "OWNERS Gabel Empire")
    position = club.show("--umpire")["position"]
    assert (position["owners"]["Gabel"], position["armies"]["Hussars"]["strength"]) == (
        "Empire",
        900,
    )


def test_a_league_takes_games_at_any_time_and_late_joiners(club):
    start(club, "league", seats=["Ann", "Bob", "Cat"])
    assert "Ann" in club.say("Ann", "I beat Bob")["bob"].text
    club.ask("Bob", "AGREE")
    assert "confirm" in club.ask(STRANGER, "JOIN ours AS Dan", to=None).subject
    club.ask(STRANGER, "CONFIRM")
    assert club.ask(STRANGER, "I drew with Cat").accepts_all
    club.ask("Cat", "AGREE")
    club.run(days=15)
    assert club.show()["position"]["scores"] == {"Ann": 3, "Bob": 0, "Cat": 1, "Dan": 1}
    club.judge("admit", "ours", "Eve", "WITH", "eve@example.test")
    club.run()
    for seat in ("Ann", "Bob", "Cat", STRANGER, "Eve"):
        club.write(seat, "READY")
    club.run()
    club.run(hours=2)
    assert club.phase == "T3B"
    club.judge("verify", "ours")


def test_new_rules_come_with_the_next_turn_and_old_turns_replay_under_the_old(club):
    start(club, "first").play(Allies="ATTACK Kufra", Vichy="ATTACK Kufra")
    (club.path / "ours.toml").write_text(FIRST.replace("1250", "1500"))
    club.judge("scenario", "update", "ours", club.path / "ours.toml")
    notice = club.run()[0].text
    assert re.search(r"(?s)No longer.*1,250.*Now.*1,500", notice)
    assert "under the new rules" in club.play(Vichy="I won")[-1].text
    assert "1,500 points" in club.play(Allies="ATTACK Kufra")[-1].text
    assert "1,500" in club.ask("Axis", "RULES battles").text
    club.judge("verify", "ours")
    club.judge("verify", club.path / "state" / "archive" / "ours" / "record.json")


@pytest.mark.parametrize(
    ("sender", "text", "answer"),
    [
        (GM, FIRST.replace("1250", "1500"), "1,500"),
        (GM, FIRST.replace("1250", '"12 +"'), "line"),
        (GM, FIRST.replace("Kufra", "Oasis"), "lacks Kufra"),
        ("Axis", FIRST.replace("1250", "1500"), "GM"),
    ],
)
def test_the_gm_alone_can_mail_new_rules_and_only_sound_ones(club, sender, text, answer):
    start(club, "first")
    told = club.say(sender, "GAME ours\nUPDATE", files={"Ours.toml": text.encode()})
    assert answer in told[sender.partition("@")[0].lower()].text
    assert ("vichy" in told) == (answer == "1,500")


def test_a_formula_that_fails_holds_the_turn_and_tells_the_gm_and_no_order_is_lost(club):
    start(club, TAXED).play()
    club.ask("Axis", "ATTACK Sirte")
    club.now = club.deadline
    (told,) = [mail for mail in club.run(code=1, days=3) if mail.to == GM][-1:]
    assert re.search(r"in rules.Tax.*divides by zero", told.text)
    assert club.phase == "T2"
    mended = TAXED.replace("(2 - turn)", "turn").encode()
    club.ask(GM, "GAME ours\nUPDATE NOW", files={"ours.toml": mended})
    club.run(days=3)
    position = club.show()["position"]
    assert (position["owners"]["Sirte"], position["sides"]["Axis"]["gold"]) == ("Axis", 18)


def test_a_files_words_are_never_a_template_or_markup(club):
    words = "{{ 7 * 7 }} {% raw %} <b>bold</b>"
    start(club, FIRST.replace("At most two platoons.", words).replace("The Desert War", words))
    club.play(Allies="ATTACK Kufra", Vichy="ATTACK Kufra")
    mails = club.mails("Vichy")
    assert words in mails[-1].text
    assert not [mail for mail in mails if "<b>bold" in mail.html]
    assert "<b>bold" not in (club.path / "state" / "archive" / "ours" / "index.html").read_text()


def share_of_pink(content):
    image = Image.open(io.BytesIO(content)).convert("RGB").resize((40, 40))
    pixels = (image.getpixel((x, y)) for x in range(40) for y in range(40))
    return sum(red > green + 50 and blue > green + 25 for red, green, blue in pixels) / 1600


def map_of(club):
    club.judge("map", club.name, "--out", club.path / "drawn.png")
    return (club.path / "drawn.png").read_bytes()


def test_a_campaign_keeps_its_picture_through_export_and_backup(new_club):
    club, heir, spare = new_club(), new_club(), new_club()
    path = picture(club.path / "desert.jpg")
    (club.path / "ours.toml").write_text(f'picture = "desert.jpg"\n{FIRST}')
    seats = ["Axis", "Allies", "Vichy"]
    club.start("maps=yes", name="ours", game="club", seats=seats, scenario=club.path / "ours.toml")
    path.unlink()
    parts = [
        part for part in club.last("Axis").message.walk() if part.get_content_maintype() == "image"
    ]
    assert share_of_pink(parts[-1].get_content()) > 0.4
    club.judge("export", "ours", club.path / "ours.zip")
    club.judge("backup", club.path / "all.db")
    heir.judge("import", club.path / "ours.zip")
    spare.judge("restore", club.path / "all.db")
    heir.name = spare.name = "ours"
    assert map_of(heir) == map_of(spare) == map_of(club)


@pytest.mark.parametrize("name", ["heptarchy", "dragon-king", "border-war"])
def test_a_picture_lies_under_any_games_map(club, border_war, name):
    game = find_game(name)
    picture(club.path / "map.png", (900, 1200))
    scenario = next(iter(game.scenarios.values()))
    path = club.path / f"ours{scenario.suffix}"
    path.write_text('picture = "map.png"\n' + scenario.read_text("utf-8"))
    seats = game.seating(game.load_scenario(scenario.read_text("utf-8"))).names or ("A1", "B1")
    club.start(game=name, seats=[seat.replace(" ", "") for seat in seats], scenario=path)
    assert share_of_pink(map_of(club)) > 0.2


@pytest.mark.parametrize(
    ("named", "fault"), [("lost.png", "lost.png"), ("../map.png", "folder"), ("text.png", "PNG")]
)
def test_a_picture_that_cannot_be_used_is_named(club, named, fault):
    picture(club.path.parent / "map.png")
    (club.path / "text.png").write_text("no picture")
    (club.path / "ours.toml").write_text(f'picture = "{named}"\n{FIRST}')
    assert fault in club.judge("scenario", "check", "club", club.path / "ours.toml", code=1)


def test_a_sandbox_case_can_name_a_file(club):
    step = {"orders": {"Axis": ["ATTACK Sirte"]}, "expect": {"phase": "T2"}}
    case = json.dumps({"scenario": str(file_of("first")), "steps": [step]})
    assert "Axis takes Sirte" in club.judge("sandbox", "club", "-", input=case)


def test_a_recipe_is_played_to_its_end_against_dovecot(new_club, start_rig):
    club = new_club(RealClub, start_rig([JUDGE, GM, *map(address, ("Highland", "Lowland"))]))
    start(club, "ladder")
    for _ in range(3):
        club.write("Highland", "COMMIT 1\nREADY")
        club.write("Lowland", "READY")
        club.run()
        club.run(hours=2)
        assert "Highland: 1,100 points" in club.last("Lowland").text
        club.ask("Highland", "I won")
        club.ask("Lowland", "AGREE")
        club.run(hours=2)
    assert club.show()["outcome"]["winners"] == ["Highland"]
    assert "Highland" in club.last("Lowland").text


@pytest.mark.parametrize("conceder", ["Axis", "Allies", "Vichy"])
def test_the_dice_are_not_rolled_for_one_of_three_sides_that_has_conceded(kept, conceder):
    club = kept(three_at_kufra)
    sent = club.say(conceder, "BATTLE Kufra CONCEDE", to=None, subject=f"[{club.name}]")
    sent = sent if len(sent) > 1 else club.say(conceder, "CONFIRM")
    assert all(f"{conceder} has conceded battle Kufra" in mail.text for mail in sent.values())
    throws = re.search("The dice for battle Kufra.*", club.play()[0].text)[0]
    assert {*re.findall("Axis|Allies|Vichy", throws)} == {"Axis", "Allies", "Vichy"} - {conceder}


def test_a_side_that_has_conceded_cannot_be_reported_as_the_winner(kept):
    club = kept(three_at_kufra)
    club.judge("submit", "ours", "Axis", "-", input="CONCEDE")
    receipt = club.judge("submit", "ours", "Vichy", "-", input="WINNER Axis", code=1)
    assert ("Axis has conceded this battle" in receipt, club.orders("Vichy")) == (True, [])


def named_at_kufra(club):
    """Axis, Allies and Vichy meet at Kufra, and Allies also defends Cairo against Vichy."""
    rules = FIRST.replace('["Sirte", "Gabes"]', '["Sirte", "Gabes", "Kufra"]')
    rules = rules.replace("each_turn = 1", "each_turn = 2").replace(
        '"Vichy" }', '"Vichy", next_to = ["Cairo"] }'
    )
    start(club, rules, Axis=["Alli Smith <axis@example.test>"])
    club.play(Axis="ATTACK Kufra", Allies="ATTACK Kufra", Vichy="ATTACK Kufra\nATTACK Cairo")


@pytest.mark.parametrize("name", ["Alli", "Smith"])
def test_a_players_name_is_not_taken_for_a_side_that_is_spelt_like_it(kept, name):
    club = kept(named_at_kufra)
    club.judge("submit", "ours", "Vichy", "-", input=f"BATTLE Kufra WINNER {name}")
    assert club.orders("Vichy") == ["BATTLE Kufra WINNER Axis"]
    assert "WINNER Axis" in club.judge("rule", "ours", f"BATTLE Kufra WINNER {name}")


def test_a_reply_about_one_battle_is_not_filed_for_another_that_it_does_not_name(kept):
    club = kept(named_at_kufra)
    (briefing,) = (mail for mail in club.mails("Allies") if "battle Kufra" in mail.subject)
    assert "BATTLE Kufra WINNER Allies" in club.ask("Allies", "We beat them", to=briefing).text
    assert not [line for line in club.orders("Allies") if "Cairo" in line]
    club.ask("Allies", "We won at Cairo", to=briefing)
    assert "BATTLE Cairo WINNER Allies" in club.orders("Allies")


@pytest.mark.parametrize(
    "ending",
    [
        "\n\nAlmost forgot: attack Sirte.",
        "\n\nAlmost forgot - please put me down to attack Sirte.",
        " By the way, my order for next turn is ATTACK Sirte.",
    ],
)
def test_an_order_at_the_end_of_an_account_is_not_published(kept, ending):
    club = kept(named_at_kufra)
    story = "ACCOUNT Kufra\nThe attack on Kufra began at dusk, and the tanks came over the wall."
    assert "I will publish" in club.ask("Vichy", story).text
    receipt = club.ask("Axis", story + ending).text
    club.run(hours=25)
    page = (club.path / "state/archive/ours/battle-t1b-kufra.html").read_text()
    assert ("over the wall" in page, "Sirte." in page) == (True, False)
    assert re.search("IN DOUBT|ACCEPTED\n+\\| ATTACK Sirte|have not taken", receipt), receipt


@pytest.mark.parametrize(
    ("sender", "line"), [(GM, "RULE BATTLE Cairo WINNER Vichy"), ("Vichy", "BATTLE Cairo CONCEDE")]
)
def test_a_question_ends_with_its_battle_though_another_is_open(kept, sender, line):
    club = kept(named_at_kufra)
    club.ask("Allies", "I think we maybe won at Cairo\nI think we maybe won at Kufra")
    club.say(sender, line)
    receipt = club.ask("Allies", "WAIT").text
    assert ("maybe won at Cairo" in receipt, "maybe won at Kufra" in receipt) == (False, True)

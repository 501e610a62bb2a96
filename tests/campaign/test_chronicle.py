"""Players' accounts and photos, the record's front page, the recap, and publishing."""

import email
import email.policy
import io
import sys

import pytest
from PIL import Image

from judge.campaign.play.chronicle import MOST_FOR_A_BATTLE
from judge.errors import Refusal
from judge.mail_types import Photo
from judge.reports.photos import LONGEST_SIDE, MOST_BYTES, shrunk
from tests.campaign import situations
from tests.club import GM
from tests.reports.kinds_of_mail import advice, started

STORY = (
    "The hearthguard held the ford for three turns while the levy ran, and then the warlord came\n"
    "round the wood and the whole line broke. <b>Never</b> was such a day seen in the west."
)
PAGE = "battle-s651b-cotswold.html"
ORIENTATION, MAKE, TURNED_RIGHT = 0x0112, 0x010F, 6


def picture(size=(1800, 1200), kind="JPEG", shade=0):
    exif, packed = Image.Exif(), io.BytesIO()
    exif.update({ORIENTATION: TURNED_RIGHT, MAKE: "SecretCamera"})
    image = Image.linear_gradient("L").resize(size).convert("RGB")
    image.paste((shade, 0, 0), (0, 0, 50, 50))
    image.save(packed, kind, exif=exif)
    return packed.getvalue()


def send(club, seat, text, *photos, **how):
    letter = email.message_from_bytes(club.letter(seat, text), policy=email.policy.default)
    for number, photo in enumerate(photos):
        letter.add_attachment(photo, "image", "jpeg", filename=f"IMG_{number}.jpg", **how)
    club.post(bytes(letter))
    return next(m for m in club.run() if "Receipt" in m.subject and seat.lower() in m.to)


def record(club, name=""):
    return club.path / "state" / "archive" / club.name / name


def photos(club):
    return list(record(club).glob("photos/*"))


@pytest.fixture
def battle(kept):
    return kept(situations.a_battle)


def settle(club):
    return club.play(Anglia="WINNER Cornubia", Cornubia="WINNER Cornubia")


def test_a_story_and_photo_sent_with_a_report_are_announced_then_published_and_mentioned(battle):
    receipt = send(battle, "Cornubia", f"BATTLE Cotswold WINNER Cornubia\n{STORY}", picture())
    assert "I will publish your account and 1 photo of battle Cotswold" in receipt.text
    assert receipt.accepts_all, receipt
    assert ("I cannot read" in receipt.text, photos(battle)) == (False, [])
    settle(battle)
    assert "Cornubia has sent an account and 1 photo" in battle.last("Anglia").text
    page = record(battle, PAGE).read_text()
    assert ("the warlord came round the wood" in page, "&lt;b&gt;Never" in page) == (True, True)
    assert (photos(battle)[0].name in page, PAGE in record(battle, "index.html").read_text()) == (
        True,
        True,
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photo_is_shrunk_turned_upright_and_stripped(kind):
    packed = shrunk(Photo("a", picture((3000, 2000), kind)))
    with Image.open(io.BytesIO(packed)) as image:
        assert (image.width < image.height == LONGEST_SIDE, dict(image.getexif())) == (True, {})
    assert (b"SecretCamera" in packed, len(packed) <= MOST_BYTES) == (False, True)


@pytest.mark.parametrize(
    ("content", "why"), [(b"not a picture", "cannot open"), (picture()[:900], "cannot open")]
)
def test_a_file_that_is_no_sound_picture_is_refused_by_name(content, why):
    with pytest.raises(Refusal, match=f"{why} a.jpg"):
        shrunk(Photo("a.jpg", content))


def test_a_small_file_of_a_vast_picture_is_refused_before_it_is_decoded():
    packed = io.BytesIO()
    Image.new("1", (9000, 9000)).save(packed, "PNG")
    with pytest.raises(Refusal, match="too large"):
        shrunk(Photo("a.png", packed.getvalue()))


def test_an_account_under_its_heading_is_no_order_and_goes_out_in_a_day(battle):
    settle(battle)
    battle.play()
    text = "Our story of Cotswold:\nWe marched from Bristol to Somerset.\nThey lost heart."
    receipt = send(battle, "Cornubia", f"{text}\nA Exeter STAND", picture((90, 60)))
    assert (receipt.accepts_all, battle.orders("Cornubia")) == (True, ["A Exeter STAND"])
    battle.run(hours=23)
    assert "lost heart" not in record(battle, PAGE).read_text()
    battle.run(hours=1)
    assert ("lost heart" in record(battle, PAGE).read_text(), len(photos(battle))) == (True, 1)


def test_words_to_an_opponent_are_published_only_if_their_writer_says_so(battle):
    plot = f"{STORY}\nShall we both turn on Wales next, if you leave me Oxford?"
    offer = send(battle, "Cornubia", f"BATTLE Cotswold WINNER Cornubia\n{plot}", picture())
    settle(battle)
    assert ("Wales" in record(battle, PAGE).read_text(), len(photos(battle))) == (False, 1)
    battle.tap(offer, "Publish")
    battle.play()
    assert "turn on Wales" in record(battle, PAGE).read_text()


def test_a_photo_with_no_report_is_offered_and_one_of_something_else_is_not(battle):
    assert "Shall I publish 1 photo" in send(battle, "Anglia", "Look at this!", picture()).text
    assert "I cannot read IMG_0.jpg" in send(battle, "Wales", "My orders", picture()).text
    settle(battle)
    assert photos(battle) == []


def test_its_writer_can_stop_it_and_a_rival_cannot(battle):
    receipt = send(battle, "Cornubia", "ACCOUNT: We won.", picture())
    assert "Only the GM" in battle.ask("Wales", "UNPUBLISH 1").text
    battle.tap(receipt, "Do not publish")
    settle(battle)
    assert ("We won" in record(battle, PAGE).read_text(), photos(battle)) == (False, [])


def test_the_gm_takes_one_down_by_mail_or_at_the_terminal(battle):
    send(battle, "Cornubia", "ACCOUNT: We won.", picture())
    settle(battle)
    assert "took down 1 photo" in battle.say(GM, "Take down 2")["cornubia"].text
    assert ("We won" in record(battle, PAGE).read_text(), photos(battle)) == (True, [])
    battle.judge("unpublish", "saxons", "1")
    battle.run()
    assert "We won" not in record(battle, PAGE).read_text()


def test_a_photo_sent_twice_is_kept_once_and_those_past_the_limit_are_refused(battle):
    many = [picture((90, 60), shade=15 * shade) for shade in range(MOST_FOR_A_BATTLE + 1)]
    send(battle, "Cornubia", "ACCOUNT", many[0])
    assert f"I keep {MOST_FOR_A_BATTLE} photos" in send(battle, "Cornubia", "ACCOUNT", *many).text
    settle(battle)
    assert len(photos(battle)) == MOST_FOR_A_BATTLE


def test_an_account_survives_a_correction_and_an_export(battle, new_club, tmp_path):
    send(battle, "Cornubia", "ACCOUNT: We won.", picture())
    settle(battle)
    battle.ask(GM, "CORRECT BATTLE Cotswold WINNER Anglia")
    battle.judge("export", "saxons", tmp_path / "saxons.db")
    other = new_club()
    other.judge("import", tmp_path / "saxons.db")
    other.run()
    page = record(other, PAGE).read_text()
    assert ("We won" in page, "Anglia beat Cornubia" in page, len(photos(other))) == (True, True, 1)


def test_the_front_page_and_the_last_mail_give_the_players_battles_and_tallies(club):
    club.start(Cornubia=["Jo Bray <cornubia@example.test>"])
    club.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    settle(club)
    last = club.say(GM, "FINISH WINNER Cornubia")["cornubia"].text
    assert " ".join(last.split()).count("Cornubia (Jo Bray) 3 1 0 0") == 1
    assert "Cornubia beat Anglia" in last.partition("THE CAMPAIGN IN BRIEF")[2]
    front = record(club, "index.html").read_text()
    assert all(each in front for each in ("Jo Bray", "Cornubia beat Anglia", "<h3>651</h3>"))
    assert "example.test" not in front


@pytest.mark.parametrize("game", ["alto-peru", "kingmaker", "dragon-king", "napoleonic"])
def test_each_games_battles_have_pages_even_when_they_are_all_diced(club, game):
    started(club, game, *["battles=dice"] * (game != "napoleonic"))
    for _ in range(9):
        if pages := list(record(club).glob("battle-*.html")):
            break
        club.play(**advice(club))
    assert " beat " in pages[0].read_text() or " drew with " in pages[0].read_text()


def with_record(club, **keys):
    path = club.path / "judge.toml"
    lines = [f"{key} = '''{value}'''" for key, value in keys.items()]
    path.write_text("\n".join([path.read_text().partition("[record]")[0], "[record]", *lines]))


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://example.org/wars/", "https://example.org/wars/saxons/index.html"),
        ("https://{campaign}.example.org", "https://saxons.example.org"),
    ],
)
def test_results_link_to_the_record(saxons, url, link):
    with_record(saxons, url=url)
    result = saxons.play()[0]
    assert (link in result.text, f'href="{link}"' in result.html) == (True, True)


def test_a_url_that_is_no_web_address_is_refused(saxons):
    with_record(saxons, url="javascript:alert(1)")
    assert "record.url" in saxons.judge("run", code=1)


def test_the_command_runs_after_each_change_and_its_failure_is_told_once(saxons):
    script = (
        "import os, sys; open('runs', 'a').write('x'); "
        "sys.exit('no route' * os.path.exists('down') or 0)"
    )
    with_record(saxons, publish_command=f'"{sys.executable}" -c "{script}"')
    runs, down = saxons.path / "runs", saxons.path / "down"
    saxons.play()
    saxons.run()
    assert runs.read_text() == "x"
    down.touch()
    sent = [*saxons.play(), *saxons.play(), *saxons.run(), *saxons.run(hours=1)]
    (told,) = (mail for mail in sent if "could not be published" in mail.subject)
    assert (told.to, "no route" in told.text, saxons.phase) == (GM, True, "F652M")
    down.unlink()
    saxons.run(hours=1)
    saxons.run(hours=1)
    assert runs.read_text() == "xxxxx"

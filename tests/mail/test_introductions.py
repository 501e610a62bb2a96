import pytest

from judge.mail import markers
from tests.mail.reading import mail, read, read_file, texts

NEW, OLD, BELOW = "A York - Leeds", "A York - Hull", "F Hull H"
ANN = "Ann Lee <ann@example.test>"
WHEN = "Tue, 4 Feb 2025 at 09:15"

ATTRIBUTIONS = [
    f"{ANN} wrote:",
    f"{ANN}\nwrote:",
    "ann@example.test writes:",
    f"On {WHEN} {ANN} wrote",
    f"---- On {WHEN} {ANN} wrote ----",
    f"---- On {WHEN} Ann\n<ann@example.test> wrote ----",
    f"--- On Tue, 2/4/25, {ANN} wrote:",
    f"*On {WHEN}, Ann wrote:*",
    "On Tuesday, February 4, 2025, Ann wrote:",
    f"On {WHEN}, Ann said:",
    f"On {WHEN}\nAM, Ann Lee wrote:",
    f"On {WHEN}, Ann <\nann@example.test>\nwrote:",
    f"On {WHEN}, Ann <ann@example.test\n> wrote:",
    f"On {WHEN} Ann\n<\nmailto:{ANN}\n> wrote:",
    f"On {WHEN}, Ann <ann@example.test<mailto:\nann@example.test>> wrote:",
    f"{ANN} wrote on 04/02/2025 09:15:00:",
    f"{ANN} schrieb am Di., 4. Feb. 2025\num 09:15 Uhr:",
    f"{ANN} schrieb am Di., 4.\nFeb. 2025, 09:15:",
    "Am 04.02.2025 schrieb Ann Lee:",
    f"Le 4 févr. 2025 à 09:15, {ANN} a\nécrit :",
    f"Op 4 feb. 2025 om 09:15 heeft {ANN} het\nvolgende geschreven:",
    f"W dniu 4 lutego 2025 09:15 użytkownik {ANN}\nnapisał:",
    "Dne 4. 2. 2025 v 9:15 Ann napsal(a):",
    f"{ANN} ezt írta (időpont: 2025. febr. 4., K,\n9:15):",
    f"Вторник, 4 февраля 2025, 9:15 +03:00 от {ANN}:",
    "在 2025年2月4日，上午9:15，Ann 写道：",
    "Ann<ann@example.test>于2025年2月4日周二 上午9:15写道：",
    f"2025年2月4日(火) 9:15 {ANN}:",
    f"2025년 2월 4일 (화) 오전 9:15, {ANN}님이 작성:",
    f"2025/2/4 {ANN}",
    f"Quoting {ANN}:",
    f">>> {ANN} 2/4/2025 9:15 AM >>>",
    f"{ANN}\n04/02/2025 09:15",
]
BLOCKS = [
    f"Date: {WHEN}\nSubject: Spring\nFrom: ann@example.test\nTo: Judge",
    f"Subject: Spring\nFrom: {ANN}\nDate: {WHEN}",
    f"To: judge@example.test\nSent: {WHEN}\nFrom: Ann",
    f"Date: {WHEN}\nTo: judge@example.test",
    f"====\nMessage du : 04/02/2025 09:15\nDe : {ANN}\nA : Juge\nCopie à :\nSujet : printemps",
    "From: Ann\nSent: February-04-25 9:15 AM\nTo: Judge\nSubject: Spring",
    "From: Ann\nSent: 04-Feb-25 09:15\nTo: Judge",
    "From: Ann\nSent: Tuesday, February 4, 2025\nTo: Judge\nSubject: Spring",
    f"From: {ANN}\nTo: Judge\nSubject: Spring",
    f"*From:* Ann [mailto:\nann@example.test]\n*Sent:* {WHEN}\n*To:* Judge",
    f"From: Ann\nSubject: A long\nspring\nDate: {WHEN}\nTo: Judge",
    f"From: {ANN} To: Judge Sent: {WHEN} Subject: Spring",
    f"From:\nAnn\nSent:\n{WHEN}\nTo:\nJudge\nSubject: Spring",
    "发件人： Ann\n发送时间： 2025年2月4日 9:15\n收件人： Judge\n主题： Spring",
]
RULES = [
    "*----- Original Message -----*",
    "----- Reply message -----",
    "‐‐‐‐‐‐‐ Original Message ‐‐‐‐‐‐‐",
    "-----Oprindelig meddelelse-----",
    "-------- Исходное сообщение --------",
    "---------- Message transféré ----------",
    "------------------ 原始邮件 ------------------",
    "---Original---",
    "Begin forwarded message:",
]
INTRODUCTIONS = pytest.mark.parametrize("introduction", ATTRIBUTIONS + BLOCKS + RULES)


@INTRODUCTIONS
def test_an_unmarked_quote_is_passed_over_and_the_sender_told(introduction):
    letter = read(mail(f"{NEW}\n{introduction}\n{OLD}"))
    assert texts(letter, "typed") == [NEW]
    assert letter.unread_attachments == ("a line that seems to be quoted from an earlier mail",)


@INTRODUCTIONS
@pytest.mark.parametrize("quote", [f"> {OLD}", f"{markers.OPENING}\n{OLD}\n{markers.CLOSING}"])
def test_an_order_below_a_quote_with_a_clear_end_is_read(introduction, quote):
    letter = read(mail(f"{NEW}\n{introduction}\n{quote}\n{BELOW}"))
    assert (texts(letter, "typed"), letter.unread_attachments) == ([NEW, BELOW], ())


@pytest.mark.parametrize(
    "introduction",
    [
        f" On {WHEN}, {ANN} wrote:",
        f"--- On {WHEN}, {ANN} wrote:",
        f" On {WHEN}, Ann <\nann@example.test> wrote:",
        f"-------- Original message --------From: {ANN} Date: 04/02/2025 09:15",
    ],
)
def test_an_order_on_the_line_of_an_introduction_is_read(introduction):
    assert texts(read(mail(f"{NEW}{introduction}\n{OLD}")), "typed") == [NEW]


@pytest.mark.parametrize(
    "words",
    [
        "As gm@example.test wrote, the deadline has moved:",
        "I wrote on 4 February 2025 at 09:15, but here are new orders:",
        "On 4 February 2025 at 09:15 gm@example.test rang.\nScotland:",
        "That is what ann@example.test wrote",
        "On 3 May 1901 the Tsar wrote:",
        "--- Message to France ---",
        "--- Original orders ---",
        "From: scotland@example.test\nGame: saxons\nTurn: Spring 651",
        "From: scotland@example.test\nTo: judge@example.test",
        "Deadline: 4 February 2025 09:15\nScotland:",
        f"Please copy in {ANN}",
    ],
)
@pytest.mark.parametrize("above", ["", "Hello\n"])
def test_a_players_own_words_introduce_nothing(above, words):
    typed = f"{above}{words}\n{NEW}"
    assert texts(read(mail(typed)), "typed") == typed.split("\n")


@pytest.mark.parametrize(
    "heading", [f"From: {ANN}\nTo: Judge\nSubject: Spring\nDate: 4 February 2025", f"{ANN}, {WHEN}"]
)
def test_a_heading_at_the_top_is_the_players_own(heading):
    assert NEW in texts(read(mail(f"{heading}\n{NEW}")), "typed")


@pytest.mark.parametrize("typed", ["LOSSES Percy 2000 OF 9000", "AWAY 3/1/2027 TO 9/1/2027"])
def test_a_figure_above_an_undated_attribution_is_no_part_of_it(typed):
    letter = read(mail(f"{typed}\n\nOn Monday, {ANN} wrote:\n> {OLD}"))
    assert texts(letter, "typed") == [typed]


def test_an_order_file_tells_of_what_it_passes_over_too():
    letter = read_file(f"{NEW}\n{ANN} wrote:\n{OLD}\n{BELOW}".encode())
    assert letter.unread_attachments == ("2 lines that seem to be quoted from an earlier mail",)


def html(source):
    return read(mail(source, "Content-Type: text/html"))


@pytest.mark.parametrize(
    "looks",
    [
        "name=messageReplySection",
        "class=gmail_quote",
        "class='ydp12yahoo_quoted'",
        "class=protonmail_quote",
        "id=OLK_SRC_BODY_SECTION",
        "class=moz-forward-container",
    ],
)
@pytest.mark.parametrize("heading", ["", f"On {WHEN}, {ANN} wrote:<br>"])
def test_a_quotes_container_is_passed_over_but_not_what_follows_it(looks, heading):
    letter = html(f"{NEW}<div {looks}>{heading}<div>{OLD}</div></div>{BELOW}")
    assert texts(letter, "typed") == [NEW, BELOW]
    assert letter.unread_attachments


def test_an_order_typed_in_a_container_beside_its_marked_quote_is_read():
    source = f"<div class=gmail_quote>{NEW}<blockquote>{OLD}</blockquote>{BELOW}</div>"
    assert texts(html(source), "typed") == [NEW, BELOW]


@pytest.mark.parametrize("divider", ["<hr id=zwchr>", "<div id=divRplyFwdMsg>Ann</div>"])
def test_all_below_a_divider_is_quoted(divider):
    assert texts(html(f"{NEW}{divider}<p>{OLD}"), "typed") == [NEW]

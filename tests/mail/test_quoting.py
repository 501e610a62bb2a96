"""Each case is a body whose lines start with the kind expected: t, s, e or q; m is a marker."""

import textwrap

import pytest

from judge.mail import markers
from tests.mail.reading import mail, read, texts

TOKEN = "ref-abcdefghijklmnopqrst"
OPENING, CLOSING = markers.opening(TOKEN), markers.CLOSING
WROTE = "On Mon, 3 Mar 2025 at 10:00, The Judge <judge@example.test> wrote:"

CASES = {
    "dashes and arrows are not quote marks": """
        t -> York
        t - A York H
        t --> Leeds
        q >A York H
        q |A York H
        """,
    "press may look like a quote": """
        t From: England
        t To: France
        t Subject: Peace
        t Date: Spring 651
        t On Monday the Tsar wrote:
        t A York H
        """,
    "a formal heading is not a quote": """
        t To: judge@example.test
        t From: Scotland
        t Orders for judge@example.test:
        t A York H
        """,
    "a date in chat is not an attribution": f"""
        t We play on 6 March 2025 at 19:30, and my orders are:
        t A York H
        t The battle is on 6 March 2025 at 19:30
        t A Leeds H
        q {WROTE}
        q > old
        """,
    "labelled lines just above a header block stay typed": """
        t Scotland: A York H
        q From: The Judge
        q Sent: 03 March 2025 10:00
        q To: Scotland
        q A Leeds H
        """,
    "a header block in an unlisted language": """
        t Rozkaz: A York H
        q Feladó: The Judge
        q Elküldve: 2025. március 3., hétfő 10:00
        q Címzett: scotland@example.test
        q A Leeds H
        """,
    "an attribution wrapped before its last word": """
        t A York H
        q On Mon, 3 Mar 2025 at 10:00, The Judge <judge@example.test>
        q wrote:
        q > old
        t A Leeds H
        """,
    "an attribution wrapped inside the address": """
        q On Mon, 3 Mar 2025 at 10:00, The Judge <judge@example.test
        q > wrote:
        t A York H
        """,
    "a rule above a marked quote does not hide what follows it": f"""
        q ------- Original Message -------
        q {WROTE}
        q > old
        t A York H
        """,
    "a rule alone starts an unmarked quote": """
        t A York H
        q -----Original Message-----
        q A Leeds H
        """,
    "our unmarked mail is echoed, until a new quote starts": f"""
        q From: judge@example.test
        q Subject: Receipt
        q CAUTION: this mail came from outside.
        m {OPENING}
        q | A Leeds H
        e END
        e A Leeds H
        m {CLOSING}
        t A York H
        q {WROTE}
        q A Leeds H
        """,
    "without a closing marker the rest is quoted": f"""
        t A York H
        m {OPENING}
        q A Leeds H
        """,
    "unmarked lines between marked markers are echoed": f"""
        m > {OPENING}
        q > A Leeds -
        e Hull
        e A York H
        m > {CLOSING}
        t A Hull H
        """,
    "a trimmed marked quote ends at its last mark": f"""
        m > {OPENING}
        e A York H
        q > A Leeds H
        t A Hull H
        """,
    "a signature lasts until a quote": """
        t A York H
        s --
        s A Leeds H
        q > old
        t A Hull H
        """,
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES.keys())
def test_lines_are_labelled(case):
    rows = [(row[0], row[2:]) for row in textwrap.dedent(case).strip().splitlines()]
    letter = read(mail("\n".join(text for _, text in rows)))
    assert [(line.kind[0], line.text) for line in letter.lines] == [
        row for row in rows if row[0] != "m"
    ]


@pytest.mark.parametrize("indent", ["", "\xa0 \t", "> ", ">> "])
@pytest.mark.parametrize("width", [8, 30, 45, 200])
def test_markers_survive_rewrapping(indent, width):
    ours = f"{OPENING} A Leeds H {CLOSING}"
    quote = textwrap.indent(textwrap.fill(ours, width, break_long_words=False), indent)
    letter = read(mail(f"A York H\n{quote}\nA Hull H"))
    assert (texts(letter, "typed"), letter.tokens) == (["A York H", "A Hull H"], (TOKEN,))
    assert not any("#" in line.text for line in letter.lines)


def test_text_on_a_markers_line_is_kept():
    letter = read(mail(f"A York H {OPENING}\nA Leeds H\n{CLOSING}A Hull H"))
    assert texts(letter, "typed") == ["A York H", "A Hull H"]

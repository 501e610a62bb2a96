import pytest

from judge.mail import limits
from judge.mail.html_text import html_to_text
from tests.mail.reading import mail, multipart, read, read_file, texts


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("", ""),
        ("<b>A</b> <i>Lon</i>\n-&nbsp;W<b>al</b><br>é", "A Lon - Wal\né"),
        ("<pre>a\n<b>b\nc</b></pre>d\ne", "a\nb\nc\nd e"),
        ('<div style="White-Space: pre-wrap">a\nb</div>', "a\nb"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a b\nc"),
        ("<title>t</title><style>s</style><xml><o:p>x</o:p></xml><!-- c -->a", "a"),
        ("<meta charset=koi8-r>é", "é"),
        ("<html><body>a</body></html>b", "a\nb"),
        ("a</br>b</p>c", "a\nb\nc"),
        ("a<blockquote>b<blockquote>c</blockquote>d</blockquote>e", "a\n> b\n> c\n> d\ne"),
        ("<blockquote><div>a</BLOCKQUOTE>b", "> a\nb"),
        ('<blockquote style="border:none">a</blockquote>', "a"),
        ('<blockquote type=cite style="border:none">a</blockquote>', "> a"),
    ],
)
def test_html_gives_the_lines_that_its_writer_saw(source, text):
    assert html_to_text(source) == text


def test_deep_html_is_read_or_refused_but_never_cut_short():
    def nested(depth):
        return f"<html><body>a{'<div>' * (depth - 2)}b{'</div>' * (depth - 2)}c".encode()

    assert texts(read(mail(nested(limits.MAX_HTML_DEPTH))), "typed") == ["a", "b", "c"]
    for depth in (limits.MAX_HTML_DEPTH + 1, 400_000):
        for letter in (read(mail(nested(depth))), read_file(nested(depth))):
            assert "limit of 250 HTML tags within tags" in letter.refusal


def test_text_after_a_huge_picture_is_read():
    assert html_to_text(f'a<br><img src="data:{"A" * limits.MAX_TEXT_BYTES}">b') == "a\nb"


def test_hints_for_breaking_long_words_do_not_count_as_depth():
    assert html_to_text("a<wbr>" * 2 * limits.MAX_HTML_DEPTH) == "a" * 2 * limits.MAX_HTML_DEPTH


@pytest.mark.parametrize(
    "opening", ["<font size=2>", "<p><span><b>", "<span style='white-space:pre'>"]
)
def test_inline_tags_that_are_never_closed_do_not_count_as_depth(opening):
    source = f"{opening}a<br>" * 1000 + "<blockquote>b</blockquote>c"
    assert html_to_text(source) == "a\n" * 1000 + "> b\nc"


def test_the_parts_of_a_letter_share_the_limit_on_tags():
    part = "Content-Type: text/html\n\na" + "</i>" * (limits.MAX_HTML_TAGS // 2)
    assert texts(read(multipart(part, part)), "typed") == ["a", "a"]
    assert "limit of 200,000 HTML tags." in read(multipart(part, f"{part}</i>")).refusal

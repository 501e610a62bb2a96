import base64

import pytest

from judge.mail import limits
from tests.mail.reading import mail, multipart, read, read_file, texts

TOKEN = "ref-abcdefghijklmnopqrst"
HEADERS = ("Subject: Orders", f"In-Reply-To: <{TOKEN}.1@example.test>")


def nested(depth):
    opening = "".join(
        f"Content-Type: multipart/mixed; boundary=b{level}\n\n--b{level}\n"
        for level in range(depth)
    )
    return mail("", *HEADERS)[:-1] + f"{opening}\nHello\n".encode()


def with_parts(count):
    return multipart(*["\nHello"] * (count - 1), headers=HEADERS)


BUILDERS = {
    "MAX_MIME_DEPTH": nested,
    "MAX_MIME_PARTS": with_parts,
    "MAX_TYPED_LINES": lambda count: mail("Hello\n" * count, *HEADERS),
    "MAX_LINE_LENGTH": lambda length: mail("Hello\n" + "x" * length, *HEADERS),
    "MAX_TEXT_LINES": lambda count: mail("Hello\n" + ">\n" * (count - 1), *HEADERS),
    "MAX_TEXT_BYTES": lambda size: mail("Hello\n>".ljust(size, "x"), *HEADERS),
}


def assert_refused(raw, words):
    letter = read(raw)
    assert words in letter.refusal
    assert (letter.sender, letter.subject) == ("scotland@example.test", "Orders")
    assert (letter.tokens, letter.lines) == ((TOKEN,), ())


@pytest.mark.parametrize("name", BUILDERS)
def test_a_letter_is_read_at_a_limit_and_refused_past_it(name):
    limit = getattr(limits, name)
    assert "Hello" in texts(read(BUILDERS[name](limit)), "typed")
    assert_refused(BUILDERS[name](limit + 1), f"limit of {limit:,} ")


def test_endless_nesting_headers_lines_and_size_are_refused():
    assert_refused(nested(5000), "parts within parts")
    assert_refused(mail("", *HEADERS)[:-1] + b"X: y\n" * limits.MAX_HEADER_BYTES, "of headers")
    assert_refused(mail("\n" * limits.MAX_ENCODED_LINES, *HEADERS), "attachments included")
    assert_refused(mail(b"x" * limits.MAX_LETTER_BYTES, *HEADERS), "40 MB")


def test_quoted_history_and_photos_do_not_count_as_typing():
    history = "> old\n" * 2 * limits.MAX_TYPED_LINES + ">" + "x" * 2 * limits.MAX_LINE_LENGTH
    photo = base64.encodebytes(bytes(limits.MAX_TEXT_BYTES + 1)).decode()
    attachment = f"Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n{photo}"
    assert texts(read(multipart(f"\nHello\n{history}", attachment)), "typed") == ["Hello"]


def test_order_files_have_the_same_limits():
    assert "typed lines" in read_file(b"Hello\n" * (limits.MAX_TYPED_LINES + 1)).refusal

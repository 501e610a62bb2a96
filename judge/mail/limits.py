"""How much a letter may hold. Each limit is far above real use."""

MEGABYTE = 1_000_000

# Providers stop at 25 MB of attachments, which is about 35 MB once encoded.
MAX_LETTER_BYTES = 40 * MEGABYTE
# A larger part that is not text is kept outside the database.
BULKY_BYTES = 20_000
# What is left without those. It has room for the most text that is read, in base64.
MAX_STORED_BYTES = 7 * MEGABYTE
MAX_HEADER_BYTES = 250_000
MAX_MIME_DEPTH = 20
MAX_MIME_PARTS = 200
# The parser searches all the open elements for each end tag.
MAX_HTML_DEPTH = 250
MAX_HTML_TAGS = 200_000
# The lines of the mail as stored, small pictures included.
MAX_ENCODED_LINES = 500_000

# All of a letter's text, with its HTML and its quoted history; also the size of an order file.
MAX_TEXT_BYTES = 5 * MEGABYTE
MAX_TEXT_LINES = 100_000

# These two count only what the sender wrote.
MAX_TYPED_LINES = 2_000
MAX_LINE_LENGTH = 100_000


class Unreadable(Exception):
    """A letter will not be read. The message is a sentence or two for its sender."""


def enforce(amount: int, limit: int, unit: str, cure: str = "Send just your orders.") -> None:
    if amount > limit:
        raise Unreadable(f"This letter is past the limit of {limit:,} {unit}. {cure}")


def enforce_text_size(size: int) -> None:
    enforce(size, MAX_TEXT_BYTES, "bytes of text")


def enforce_text_lines(count: int) -> None:
    enforce(count, MAX_TEXT_LINES, "lines, quoted ones included")

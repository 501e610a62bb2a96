"""Undoing `format=flowed` (RFC 3676)."""

import re

# Clients wrap at 66 to 78 columns.
_NARROWEST_WRAP, _WIDEST_WRAP = 66, 78
# No order ends in one of these.
_MID_SENTENCE = re.compile(r" (the|that|of|my|your|I|we|you|will|not|have|but|because) +$")


def unflow(text: str, delete_space: bool) -> str:
    """Rejoin wrapped lines.

    The standard joins every line that ends in a space. Phones leave a space after a suggested
    word, so here a line is joined only if the next word would not have fitted on it, or
    it plainly stops in the middle of a sentence.
    """
    pieces: list[str] = []
    previous, previous_depth = "", 0
    lines = text.split("\n")
    width = _width(lines)
    for line in lines:
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth == previous_depth and _was_wrapped(previous, content, width):
            if delete_space:
                pieces[-1] = pieces[-1].removesuffix(" ")
            pieces.append(content)
        else:
            pieces.append(f"\n> {content}" if depth else f"\n{content}")
        previous, previous_depth = line, depth
    return "".join(pieces).removeprefix("\n")


def _width(lines: list[str]) -> int:
    """The longest line that the sender's program let stand shows what would have fitted."""
    lengths = (len(line.rstrip()) for line in lines if line.endswith(" ") and line[0] != ">")
    return max([_NARROWEST_WRAP, *(length for length in lengths if length <= _WIDEST_WRAP)])


def _was_wrapped(line: str, following: str, width: int) -> bool:
    if not line.endswith(" ") or following in ("", "-- "):
        return False
    word = following.partition(" ")[0]
    if len(word) > 1 and word.islower() and _MID_SENTENCE.search(line[-12:]):
        return True
    return len((line + word).encode(errors="replace")) >= width

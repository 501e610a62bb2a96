"""Undoing `format=flowed` (RFC 3676)."""

# Clients wrap at 66 to 78 columns.
_NARROWEST_WRAP = 66


def unflow(text: str, delete_space: bool) -> str:
    """Rejoin wrapped lines.

    The standard joins every line that ends in a space. Phones leave a space after a suggested
    word, so here a line is joined only if the next word would not have fitted on it.
    """
    pieces: list[str] = []
    previous, previous_depth = "", 0
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth == previous_depth and _was_wrapped(previous, content):
            if delete_space:
                pieces[-1] = pieces[-1].removesuffix(" ")
            pieces.append(content)
        else:
            pieces.append(f"\n> {content}" if depth else f"\n{content}")
        previous, previous_depth = line, depth
    return "".join(pieces).removeprefix("\n")


def _was_wrapped(line: str, following: str) -> bool:
    if not line.endswith(" ") or following in ("", "-- "):
        return False
    return len((line + following.partition(" ")[0]).encode(errors="replace")) >= _NARROWEST_WRAP

"""Undoing base64 and quoted-printable that were damaged on the way.

The standard library gives up on a whole body for one lost character, and stops without a word at
padding in the middle.
"""

import binascii
import re
from statistics import mode
from typing import NamedTuple

_PLAIN_WORDS = re.compile(rb"^[ \t]*+\S{1,19}+(?:[ \t]++\S{1,19}+)++[ \t\r]*+$", re.M)
_SURELY_BASE64 = re.compile(rb"[A-Za-z0-9+/]{20}|=\s*$")
_NOT_BASE64 = bytes(
    byte for byte in range(256) if not re.match(rb"[A-Za-z0-9+/=\n]", bytes([byte]))
)
_RUN = re.compile(rb"[^=\n]+=*")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")
_CUT_ESCAPE = re.compile(rb"=[0-9A-F]\Z")


class Decoded(NamedTuple):
    data: bytes
    is_damaged: bool = False


def from_base64(encoded: bytes) -> Decoded:
    if plain := _PLAIN_WORDS.search(encoded):
        # Either a relay has added a footer, or it has decoded the text and left the label.
        if not _SURELY_BASE64.search(encoded, 0, plain.start()):
            return Decoded(encoded)
        encoded = encoded[: plain.start()]
    runs = _runs(encoded.translate(None, _NOT_BASE64))
    stretches: list[list[bytes]] = [[]]
    for run in runs:
        digits = run.rstrip(b"=")
        data = binascii.a2b_base64(digits[: len(digits) - (len(digits) % 4 == 1)] + b"==")
        if _is_whole(run, data, is_last=run is runs[-1]):
            stretches[-1].append(data)
        else:
            # Only a cut leaves the start of its run sound.
            stretches[-1] += [data] if run is runs[-1] and run == digits else []
            stretches.append([])
    return Decoded(_whole_lines([b"".join(each) for each in stretches]), len(stretches) > 1)


def from_quoted_printable(encoded: bytes) -> Decoded:
    data = binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", encoded))
    if _CUT_ESCAPE.search(encoded[-2:]):
        return Decoded(_without_last_line(data), is_damaged=True)
    return Decoded(data)


def _runs(encoded: bytes) -> list[bytes]:
    """Stretches that can be decoded alone, so that damage to one does not spoil the next."""
    lines = encoded.split()
    joined = b"".join(lines)
    # Real base64 has few, and the work must be bounded.
    if len(lines) + joined.count(b"=") > len(encoded) // 50 + 100:
        return [joined.replace(b"=", b"")]
    is_odd_width = bool(lines) and mode(map(len, lines[:-1] or lines)) % 4
    if is_odd_width and (len(lines) > 3 or not len(joined) % 4):
        return _RUN.findall(joined)
    return _RUN.findall(encoded)


def _is_whole(run: bytes, data: bytes, is_last: bool) -> bool:
    """Missing padding at the very end is no loss, but bits left over are."""
    digits = run.rstrip(b"=")
    if len(digits) % 4 != 1 and len(run) >= len(digits) + -len(digits) % 4:
        return True
    return is_last and binascii.b2a_base64(data).rstrip(b"=\n") == digits


def _whole_lines(stretches: list[bytes]) -> bytes:
    """Without the lines that touch the gaps between them."""
    first, *rest = stretches
    parts = [first, *(each[each.find(b"\n") :] if b"\n" in each else b"" for each in rest)]
    return b"".join([*map(_without_last_line, parts[:-1]), parts[-1]])


def _without_last_line(data: bytes) -> bytes:
    """Half of an order may well be another order."""
    if b"\0" in data:  # UTF-16, which cannot be cut at any byte
        return data[: max(data.rfind(b"\n"), 0) // 2 * 2]
    return data[: max(data.rfind(b"\n"), data.rfind(b"<br"), data.rfind(b"</"), 0)]

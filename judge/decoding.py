"""Bytes to text, for files as editors save them and letters as mail programs send them."""

import math
from contextlib import suppress
from encodings import normalize_encoding

_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
# What mail programs mean by these labels.
_MEANT = {
    "latin_1": "cp1252",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
    "windows_874": "cp874",
    "iso_8859_8_i": "iso8859_8",
}


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with Unix line ends. Only Unicode overrules a declared charset that fits."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    text, zeros = data.decode(errors="replace"), data.count(0)
    # Plain UTF-8 is spared a slow import. UTF-16 and ISO-2022 can pass for it.
    if text.encode() != data or zeros or b"\x1b$" in data:
        from charset_normalizer import from_bytes, utils

        label = utils.iana_name(normalize_encoding(declared or ""), strict=False)
        label = _MEANT.get(label, label) if bool(zeros) == (label in _UNMARKED) else ""
        # On short texts the library prefers a rival to a right label, and UTF-16 to Latin
        # letters, and with any threshold it takes a lone £ for noise.
        for charsets in ([label], _USUAL + _UNMARKED if zeros > len(data) / 4 else _USUAL):
            with suppress(RuntimeError):  # how the ISO-2022 codecs report some broken escapes
                if best := from_bytes(data, cp_isolation=charsets, threshold=math.inf).best():
                    text = str(best)
                    break
    return text.replace("\r\n", "\n").replace("\r", "\n")

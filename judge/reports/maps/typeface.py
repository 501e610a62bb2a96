"""The bundled font: how wide a text is, and how it is set."""

import base64
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from PIL import ImageFont

from judge.reports.maps.markup import element, words
from judge.reports.maps.palette import INK
from judge.rules.maps.scene import Point

Face = Literal["Medium", "Bold", "Italic"]

FAMILY = "Fira Sans Condensed"
_FOLDER = Path(__file__).parent / "fonts"
_FACES: dict[Face, tuple[str, str]] = {
    "Medium": ("500", "normal"),
    "Bold": ("700", "normal"),
    "Italic": ("400", "italic"),
}
FONT_FILES = tuple(_FOLDER / f"FiraSansCondensed-{face}.ttf" for face in _FACES)
_EM = 1000
"""The fonts' own units: at this size, no width is rounded."""
_BASELINE = 0.33
"""How far the baseline lies below the middle of a line, in ems."""


class Type(Struct, frozen=True):
    face: Face
    size: float
    colour: str = INK
    spacing: float = 0

    def width(self, text: str) -> float:
        return _width_in_ems(self.face, text) * self.size + self.spacing * len(printable(text))

    def cut(self, text: str, room: float) -> str:
        """The text, or as much of it as fits with an ellipsis."""
        text = printable(text)
        if self.width(text) <= room:
            return text
        while text and self.width(text + "…") > room:
            text = text[:-1]
        return text.rstrip() + "…"

    def set(self, text: str, at: Point, anchor: str = "middle", halo: str | None = None) -> str:
        weight, slant = _FACES[self.face]
        edge = {"stroke": halo, "stroke_width": "3.5", "paint_order": "stroke"} if halo else {}
        return words(
            "text",
            printable(text),
            x=at[0],
            y=round(at[1] + _BASELINE * self.size),
            font_size=self.size,
            font_weight=weight,
            font_style=slant,
            letter_spacing=self.spacing or None,
            text_anchor=anchor,
            fill=self.colour,
            **edge,
        )


@lru_cache(maxsize=4096)
def printable(text: str) -> str:
    """One line of at most 200 letters. One that the font lacks loses its accents, or becomes ?."""
    line = unicodedata.normalize("NFC", " ".join(text.split())[:200])
    letters = (c if _in_font(c) else unicodedata.normalize("NFKD", c)[0] for c in line)
    return "".join(c if _in_font(c) else "?" for c in letters)


def fonts_for(markup: str) -> list[str]:
    """The files of the faces that it uses. Loading one takes longer than setting a name in it."""
    faces = zip(FONT_FILES, _FACES.values(), strict=True)
    return [str(file) for file, (weight, _) in faces if f'font-weight="{weight}"' in markup]


@cache
def embedded_fonts() -> str:
    """A style sheet with the fonts inside it, for browsers."""
    rules = (
        f'@font-face{{font-family:"{FAMILY}";font-weight:{weight};font-style:{slant};'
        f"src:url(data:font/ttf;base64,{base64.b64encode(file.read_bytes()).decode()})}}"
        for file, (weight, slant) in zip(FONT_FILES, _FACES.values(), strict=True)
    )
    return element("style", *rules)


@cache
def _font(face: Face) -> ImageFont.FreeTypeFont:
    file = FONT_FILES[list(_FACES).index(face)]
    return ImageFont.FreeTypeFont(file, _EM, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _width_in_ems(face: Face, text: str) -> float:
    return sum(_ems(face, letter) for letter in printable(text))


@cache
def _ems(face: Face, letter: str) -> float:
    return _font(face).getlength(letter) / _EM


@cache
def _in_font(letter: str) -> bool:
    """Pillow cannot say, but every missing letter gets the same blank, wider than a space."""
    return _font("Medium").getbbox(letter) != _font("Medium").getbbox("\uffff")

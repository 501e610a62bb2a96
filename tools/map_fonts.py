"""Cuts the maps' fonts down to European alphabets.

    pip install fonttools
    python tools/map_fonts.py FOLDER_OF_FIRA_SANS_CONDENSED

Kerning and ligatures are dropped, so that a text is exactly as wide as its letters together.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "judge" / "reports" / "maps" / "fonts"
FACES = ("Medium", "Bold", "Italic")
LETTERS = "20-7E,A0-17F,218-21B,386-3CE,400-45F,490-491,2013,2014,2018,2019,201C,201D,2026,2212"


def main(source: Path) -> None:
    for face in FACES:
        name = f"FiraSansCondensed-{face}.ttf"
        font = TTFont(source / name, recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs="*"))
        cutter.populate(unicodes=subset.parse_unicodes(LETTERS))
        cutter.subset(font)
        font.save(FONTS / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

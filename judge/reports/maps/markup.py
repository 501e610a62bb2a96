"""Writes SVG. Every attribute and text is escaped here."""

from collections.abc import Iterable
from html import escape

from judge.rules.maps.scene import Path, Point


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def element(tag: str, /, *children: str, **attributes: str | float | None) -> str:
    """Children are markup. Underscores in an attribute's name become hyphens."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def words(tag: str, text: str, /, **attributes: str | float | None) -> str:
    return element(tag, escape(text), **attributes)


def moved(at: Point, *children: str, scale: float = 1) -> str:
    transform = f"translate({number(at[0])} {number(at[1])}) scale({number(scale)})"
    return element("g", *children, transform=transform)


def trace(paths: Iterable[Path], *, closed: bool = False) -> str:
    """The `d` attribute of a path."""
    return "".join(
        "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in path) + "Z" * closed for path in paths if path
    )

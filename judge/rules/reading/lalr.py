"""Lark's parsers, which take longer to build than most runs take, and so are kept between runs."""

from typing import Any

from lark import Lark

from judge import disk_cache


def lalr(grammar: str, **options: Any) -> Lark:
    """Lark itself checks a kept parser against its own version, and the files that it imports."""
    kept = disk_cache.file_for(f"lark {grammar} {options}")
    return Lark(grammar, parser="lalr", cache=str(kept), **options)

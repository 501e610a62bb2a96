"""Faults that have been met in homes' own templates. An idle run asks, so this imports little."""

from pathlib import Path

_met: dict[Path, str] = {}


def note_fault(path: Path, fault: str) -> None:
    _met.setdefault(path, fault)


def take_faults(folder: Path) -> dict[Path, str]:
    """By file, those that have been met since this was last asked."""
    taken = {path: _met.pop(path) for path in list(_met) if path.is_relative_to(folder)}
    return {path: fault for path, fault in taken.items() if path.exists()}

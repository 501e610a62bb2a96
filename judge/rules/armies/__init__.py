"""What the games on a board of armies and fleets share: holdings, plans, Winter and positions."""

from pathlib import Path

BOARDS = Path(__file__).parent / "boards"
"""The boards that more than one game is played on, and every board's outlines."""
HEPTARCHY_BOARD = BOARDS / "heptarchy-iv.toml"

"""The order form, as it stands once a seat has begun to order."""

from collections.abc import Sequence
from typing import Any

from judge.rules.game import AnyGame
from judge.rules.orders import Order, Remark
from judge.rules.sheet import read_lines, take


def filled_form(game: AnyGame, view: Any, sheet: Sequence[Order]) -> str:
    """The orders on file, and those lines of the blank form that only fill a gap in them."""
    blank = game.form(view)
    if not blank or list(sheet) == list(game.standing(view)):
        return blank
    remarks = game.review(view, sheet)
    for line in blank.splitlines():
        taken = take(game, view, sheet, read_lines(game, view, [line]))
        is_harmless = all(order in taken.sheet for order in sheet) and (
            _of_kind("refused", taken.remarks) <= _of_kind("refused", remarks)
        )
        if is_harmless and _of_kind("missing", taken.remarks) != _of_kind("missing", remarks):
            sheet, remarks = taken.sheet, taken.remarks
    return "\n".join(order.text for order in sheet)


def _of_kind(kind: str, remarks: Sequence[Remark]) -> set[str]:
    return {remark.text for remark in remarks if remark.kind == kind}

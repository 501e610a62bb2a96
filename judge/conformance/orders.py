"""Checks how a game reads and writes orders."""

import re
import warnings

from judge.conformance.differences import first_difference
from judge.conformance.trial import Trial
from judge.rules.dice import Dice, derive_seed
from judge.rules.prose.letter import Addressee
from judge.rules.prose.lexicon import english
from judge.rules.prose.shapes import NUMBER
from judge.rules.sheet import read_lines, reread, take
from judge.rules.wording import hint

_OTHER_CUES = ("_", ",", "rival", "own_seat")


def canonical_text_reads_back_as_the_same_order(trial: Trial) -> None:
    game = trial.game
    for turn in trial.turns:
        for seat in game.seats(turn.before):
            view = game.view(turn.before, seat)
            for order in (*turn.sheets.get(seat, ()), *game.standing(view)):
                again = reread(game, view, [order.text])
                assert again == [order], (
                    f'In {trial.title(turn.before)}, the `text` of {order!r} is "{order.text}", '
                    f"which reads back as {again or 'no order'}. Orders are stored as their text, "
                    "so it must give the same order."
                )
                assert order.meaning.endswith("."), (
                    f'The `meaning` of "{order.text}" must be a sentence, with a full stop.'
                )


def a_form_sent_back_unchanged_is_not_refused(trial: Trial) -> None:
    game = trial.game
    for state in trial.states:
        for seat in game.phase(state).awaited:
            view = game.view(state, seat)
            readings = read_lines(game, view, game.form(view).splitlines())
            for reading in take(game, view, game.standing(view), readings).refused:
                raise AssertionError(
                    f'In {trial.title(state)}, the `form` of {seat} has "{reading.typed}", which '
                    f"is refused: {reading.problem and reading.problem.reason}"
                )


def a_resent_letter_leaves_the_sheet_as_it_was(trial: Trial) -> None:
    game = trial.game
    for turn in trial.turns:
        for seat, lines in turn.letters.items():
            view, sheet = game.view(turn.before, seat), turn.sheets[seat]
            again = take(game, view, sheet, read_lines(game, view, lines)).sheet
            assert again == sheet, (
                f"In {trial.title(turn.before)}, sending the letter of {seat} twice changes its "
                f"{first_difference(sheet, again, 'orders')}. Give each order a `key` or a `group`."
            )


def a_caretaker_leaves_no_decision_missing(trial: Trial) -> None:
    game, unread = trial.game, []
    for turn in trial.turns:
        for seat, sheet in turn.sheets.items():
            view = game.view(turn.before, seat)
            for remark in game.review(view, sheet):
                assert remark.kind not in ("missing", "refused"), (
                    f"In {trial.title(turn.before)}, `suggest` gave {seat} the orders "
                    f"{list(turn.letters[seat])}, of which `review` says: {remark.text}"
                )
            readings = read_lines(game, view, turn.letters[seat])
            unread += [each.typed for each in readings if not (each.entries or each.problem)]
    if unread:
        warnings.warn(
            f'A caretaker wrote "{unread[0]}", which was passed over as chat. If it is an order, '
            "check the grammar: a keyword must be plain words in quotes.",
            stacklevel=1,
        )


def a_phrasebook_names_only_cues_and_kinds_that_exist(trial: Trial) -> None:
    game = trial.game
    books = [
        Addressee(game, state, seat, game.view(state, seat), ()).phrasebook
        for state in trial.states
        for seat in game.phase(state).awaited
    ]
    kinds = {NUMBER, *(kind for book in books for kind in book.names)}
    cues = {*_OTHER_CUES, *english().labels, *(cue for book in books for cue in book.words)}
    for book in books:
        for shape in book.shapes:
            used = [shape.needs, shape.allows, *(f"{s.after} {s.many}" for s in shape.slots)]
            for cue in sorted({*" ".join(used).replace("|", " ").split()} - cues):
                raise AssertionError(f'A Shape names the cue "{cue}". {hint(cue, cues)}')
            names = [slot.name for slot in shape.slots]
            blanks = re.findall(r"\{(\w+)\}", shape.write) if isinstance(shape.write, str) else ()
            for blank in sorted(set(blanks).difference(names)):
                raise AssertionError(f'A Shape writes "{blank}", no slot. {hint(blank, names)}')
            needed = {slot.kind for slot in shape.slots if slot.unsaid != "optional"}
            for kind in sorted(needed - kinds) if not book.spots else ():
                raise AssertionError(f'A Slot is of the kind "{kind}". {hint(kind, kinds)}')


def jumbled_orders_are_read_without_an_exception(trial: Trial) -> None:
    game, dice = trial.game, Dice(derive_seed(trial.seed, "jumble"))
    said = trial.lines_written()
    known = sorted({word for line in said for word in line.split()} | {*"-,;:()./", "0", "é"})
    for number in range(200):
        state = dice.choose(trial.states[:-1], f"{number}/state")
        seat = dice.choose([None, *game.seats(state)], f"{number}/seat")
        line = " ".join(dice.choose(known, f"{number}/{place}") for place in range(1 + number % 8))
        if said and number >= 150:
            # A jumble seldom parses, so try sound lines too, from any seat at any time.
            line = dice.choose(said, f"{number}/line")
        context = f'In {trial.title(state)}, {seat or "the GM, whose seat is None,"} wrote "{line}"'
        try:
            readings = game.read(game.view(state, seat), line)
        except Exception as error:
            raise AssertionError(
                f"{context}. `read` must give a Problem, and not raise."
            ) from error
        assert not any(each.entries and each.problem for each in readings), (
            f"{context}. A Reading of it has both entries and a problem, and may have only one."
        )

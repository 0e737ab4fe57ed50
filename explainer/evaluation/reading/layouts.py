"""Tables whose rows are not examples: a confusion matrix, examples side by side, or a label in each cell.

None of them is taken for granted. Their shape raises the question, and Choices.layout answers it.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import labels, limits, scores
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import Column, Group, Parsed, matrix_of, text_cells
from explainer.evaluation.reading.results import Undecided, Ways
from explainer.evaluation.reading.vocabulary import (
    MARGIN_NAME,
    Meaning,
    Side,
    fold,
    side_of,
    split_affix,
    whole_meaning,
)

_ROWS = {"No, each row is one example": {"layout": "rows"}}
_MATRIX = {
    "Yes, with a row for each true class": {"layout": "matrix"},
    "Yes, with a column for each true class": {"layout": "matrix-by-column"},
}
_TWO_ROWS = {"layout": "columns", "true": ("row 1",), "predicted": ("row 2",)}


@dataclass(frozen=True)
class _Matrix:
    row_names: list[str]
    column_names: list[str]
    counts: NDArray


def with_a_row_for_each_example(parsed: Parsed, choices: Choices) -> Parsed:
    match choices.layout:
        case None if _names_its_rows(parsed.columns):
            first, *rest = parsed.columns
            named = zip(first[:], _transposed(rest), strict=True)
            return replace(parsed, columns=[replace(column, header=name) for name, column in named])
        case None if not (choices.score or choices.scale or choices.predicted):  # these speak of rows
            if parsed.doubt and not getattr(choices, parsed.doubt.about):
                raise parsed.doubt
            _ask_if_unclear(parsed.columns)
        case "columns":
            return replace(parsed, columns=_transposed(parsed.columns))
        case "cells":
            return replace(parsed, columns=_flattened(parsed.columns))
        case "matrix" | "matrix-by-column":
            return _from_matrix(parsed, is_by_column=choices.layout != "matrix")
    return parsed


def _names_its_rows(columns: Group) -> bool:
    """Whether the first column holds headers such as y_true and y_pred, as df.T prints them."""
    first = columns[0]
    if first.has_name or len(first) > 5 or len(columns) < 4 or any(each.side for each in columns):
        return False
    return {Meaning.TRUE, Meaning.PREDICTED} <= set(map(whole_meaning, first[:]))


def _ask_if_unclear(columns: Group) -> None:
    if _could_be_masks(columns):
        question = "The true rows are not one-hot. Is each cell a label of its own, as in a mask?"
        raise Undecided(question, {"Yes, count each cell": {"layout": "cells"}})
    if (matrix := _matrix(columns)) and checks.is_whole(matrix.counts):
        raise Undecided("Is this a confusion matrix, which counts the examples?", _MATRIX | _ROWS)
    if matrix and side_of(columns[0].header) != Side.TRUE:
        raise InputError("This looks like a confusion matrix of shares. Give its counts, or the examples.")
    # Up to three rows under "label" are what people type as a first try.
    if matrix and (columns[0].meaning != Meaning.LABEL or len(columns[0]) > 3):
        cause = "This looks like a confusion matrix of shares, which gives no accuracy."
        raise Undecided(f"{cause} Is each row one example?", {"Yes, count the rows": {"layout": "rows"}})
    is_explained = any(each.has_name or each.side or each.is_fractional for each in columns)
    if len(columns[0]) == 2 < len(columns) and not is_explained:
        ways: Ways = {"Yes, each column is one example": _TWO_ROWS, **_ROWS}
        raise Undecided("Does the first row hold the true classes, and the second the predictions?", ways)


def _matrix(columns: Group) -> _Matrix | None:
    """The table as a confusion matrix, if it has the shape of one."""
    first, rows = columns[0], len(columns[0])
    if not 1 < rows <= limits.MAX_CLASSES or any(each.side for each in columns):
        return None
    has_names = len(columns) == rows + 1 or not first.is_numeric or first.is_key
    cells = columns[1:] if has_names else columns
    if len(cells) < 2 or (has_names and not first.is_unique) or not all(each.are_numbers for each in cells):
        return None
    if scores.are_headed_as_scores(cells):
        return None
    counts, numbers = matrix_of(cells), [str(at) for at in range(max(rows, len(cells)))]
    down = [split_affix(name, Meaning.TRUE)[1] for name in first[:]] if has_names else numbers[:rows]
    across = labels.from_headers(cells, Meaning.SCORE, frozenset(map(fold, down))) or down
    shared = [name for name in map(fold, down) if name in map(fold, across)]
    # Row and column names come in the same order. If they share none, only a square of counts will do.
    is_in_order = len(shared) > 1 and shared == [name for name in map(fold, across) if name in shared]
    is_counts = checks.is_whole(counts)
    is_square = rows == len(cells) == len(across)
    if not shared and is_square and is_counts and not all(side_of(each.header) for each in cells):
        down = across = across if first.is_counter or not has_names else down
    elif not is_in_order or len(across) != len(cells) or not (is_square or (is_counts and has_names)):
        return None
    if not 0 <= counts.min() <= counts.max() < 1e12 or not (is_counts or has_names):
        return None
    if MARGIN_NAME.fullmatch(down[-1]) and np.array_equal(counts[-1], counts[:-1].sum(axis=0)):
        down, counts = down[:-1], counts[:-1]
    if MARGIN_NAME.fullmatch(across[-1]) and np.array_equal(counts[:, -1], counts[:, :-1].sum(axis=1)):
        across, counts = across[:-1], counts[:, :-1]
    return _Matrix(down, across, counts)


def _from_matrix(parsed: Parsed, is_by_column: bool) -> Parsed:
    matrix = _matrix(parsed.columns)
    if not matrix or not checks.is_whole(matrix.counts) or not matrix.counts.any():
        raise InputError("A confusion matrix needs a row and a column of whole counts for each class.")
    limits.check_shape(int(matrix.counts.sum()), 2)
    cells = np.repeat(np.arange(matrix.counts.size), matrix.counts.ravel().astype(np.intp))
    down, across = np.divmod(cells, len(matrix.column_names))
    sides = [text_cells(matrix.row_names).take(down), text_cells(matrix.column_names).take(across)]
    columns = [
        Column(side, each) for side, each in zip(Side, sides[:: -1 if is_by_column else 1], strict=True)
    ]
    classes = {fold(name): name for name in matrix.column_names + matrix.row_names}
    note = "The confusion matrix was turned into a row for each example that it counts."
    return replace(parsed, columns=columns, classes=tuple(classes.values()), notes=[*parsed.notes, note])


def _transposed(columns: Group) -> Group:
    limits.check_shape(len(columns), len(columns[0]))
    limits.check_count(len(columns) * len(columns[0]), limits.MAX_JSON_VALUES, "values to transpose")
    rows = zip(*(each[:] for each in columns if not each.is_key), strict=True)
    return [Column(f"row {at + 1}", text_cells(row), at) for at, row in enumerate(rows)]


def _sides(columns: Group) -> list[Group]:
    return [[each for each in columns if each.side == side and not each.is_key] for side in Side]


def _could_be_masks(columns: Group) -> bool:
    truth, guesses = _sides(columns)
    if not len(truth) == len(guesses) > 1 or len(truth[0]) < 2:
        return False
    if any(each.has_name or each.is_fractional or not each.are_numbers for each in guesses + truth):
        return False
    # One row that is not one-hot is a fault, which the checks will name.
    rows = matrix_of(truth)
    return bool(np.mean((rows.sum(axis=1) == 1) & (rows.min(axis=1) == 0)) < 0.8)


def _flattened(columns: Group) -> Group:
    sides = _sides(columns)
    if not len(sides[0]) == len(sides[1]) > 0:
        raise InputError("To count each cell, give the truth and the predictions apart, in the same shape.")
    limits.check_shape(len(sides[0]) * len(columns[0]), 2)
    return [Column(side, matrix_of(each).ravel()) for side, each in zip(Side, sides, strict=True)]

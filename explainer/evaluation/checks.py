"""The slips that make Keras or a bare argmax return a misleading accuracy, each refused by name.

Messages count rows and columns from 1, as the page does.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.decision import winner
from explainer.errors import InputError

Classes = NDArray[np.intp]

# Shares are often saved rounded, so a row of them need only sum to about 1.
SUM_TOLERANCE = 0.025

_BLOCK = 100_000


class SwappedError(InputError):
    """Truth and predictions were given the wrong way round."""


class CountedFromOneError(InputError):
    """The class numbers run from 1 to the number of classes."""


@dataclass(frozen=True)
class Place:
    """What messages call an array and its columns."""

    name: str
    columns: Sequence[str] = ()
    rows: NDArray[np.intp] | None = None  # where each row was in its file, if rows were moved or left out

    def row(self, row: int) -> str:
        return f"{self._numbered(row)} of {self.name}"

    def cell(self, row: int, column: int = 0) -> str:
        if self.columns:
            return f"{self._numbered(row)}, {self.columns[column]}"
        return f"{self.row(row)}, column {column + 1}"

    def _numbered(self, row: int) -> str:
        return f"Row {(row if self.rows is None else self.rows[row]) + 1}"


Y_TRUE, Y_PRED, SAMPLE_WEIGHT = Place("y_true"), Place("y_pred"), Place("sample_weight")


def numbers(values: ArrayLike, name: str) -> NDArray:
    """An array of real numbers. One that is already numeric is not copied or rounded."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "fiu":
            return array
        if array.dtype.kind in "bOUS":
            return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must hold only numbers, in rows of equal length.")


def same_rows(true_rows: int, predicted_rows: int, names: tuple[str, str] = ("y_true", "y_pred")) -> None:
    if true_rows != predicted_rows:
        raise InputError(
            f"The row counts differ: {names[0]} has {true_rows:,} rows but {names[1]} has "
            f"{predicted_rows:,}. Give one prediction for each true label."
        )
    if true_rows == 0:
        raise InputError("There are no rows, so there is no accuracy. Give at least one.")


def not_swapped(labels: NDArray, scores: NDArray, place: Place = Y_TRUE) -> None:
    """Refuse scores given as the truth when the predictions, for their part, look like labels."""
    if labels.ndim not in (1, 2) or scores.ndim not in (1, 2):
        return
    labels, scores = labels.reshape(len(labels), -1), scores.reshape(len(scores), -1)
    if labels.shape[1] == 1:
        swapped = not is_whole(labels) and (is_one_hot(scores) or (scores.shape[1] == 1 and is_whole(scores)))
    elif scores.shape[1] == 1:
        swapped = is_whole(scores) and not _zero_or_one(labels).all()
    else:
        swapped = is_one_hot(scores) and not _zero_or_one(labels).all() and not are_shares(labels)
    odd = ~(_zero_or_one(labels) | np.isnan(labels)) if swapped else None
    if odd is not None and labels.shape[1] == 1:
        odd &= labels != np.round(labels)
    if odd is not None and odd.any():
        row, column = first(odd)
        raise SwappedError(
            f"{place.cell(row, column)} is {labels[row, column]:g}: the truth looks like scores and the "
            "predictions like labels, so they are swapped. Give the truth first."
        )


def winners(scores: NDArray, place: Place = Y_PRED) -> Classes:
    """The argmax of each row of scores [n, classes], provided that every row has one."""
    if scores.ndim == 1 or scores.shape[1:] == (1,):
        raise InputError(
            f"{place.name} has one score column, which has no argmax to take. Give a column for each "
            "class: [1 - p, p] for a binary probability, or [0, z] for a binary logit."
        )
    if scores.ndim != 2 or scores.shape[1] == 0:
        raise InputError(f"{place.name} has shape {scores.shape}. Give it as [rows, classes].")
    predicted, best = _argmax(scores)
    # argmax lands on a NaN if the row has one, so the winners alone reveal every bad row.
    if np.isnan(best).any():
        (row,) = first(np.isnan(best))
        raise InputError(
            f"{place.cell(row, predicted[row])}: the score is NaN, which argmax would call the winner. "
            "Fix the score or remove the row."
        )
    if np.isneginf(best).any():
        raise InputError(
            f"{place.row(*first(np.isneginf(best)))} is -inf in every column, so every class is masked. "
            "Leave at least one class a finite score."
        )
    return predicted


def true_classes(labels: NDArray, num_classes: int, place: Place = Y_TRUE) -> Classes:
    """Class numbers [n] from class numbers, one-hot rows or soft labels (whose largest entry counts)."""
    if labels.ndim == 1 or labels.shape[1:] == (1,):
        return class_numbers(labels.ravel(), num_classes, place)
    if labels.ndim != 2:
        raise InputError(f"{place.name} has shape {labels.shape}. Give class numbers or one-hot rows.")
    if labels.shape[1] != num_classes:
        raise InputError(
            f"The widths differ: the labels have {labels.shape[1]} columns but the scores have "
            f"{num_classes}. Give both one column for each class."
        )
    if not are_shares(labels):
        raise _not_a_label_row(labels, place)
    return _argmax(labels)[0]


def class_numbers(labels: NDArray, num_classes: int, place: Place = Y_TRUE, start: int = 0) -> Classes:
    """Whole numbers [n] that count the classes from `start`, renumbered from 0."""
    last = start + num_classes - 1
    bad = (labels < start) | (labels > last) | (labels != np.round(labels))
    if not bad.any():
        return labels.astype(np.intp) - start
    (row,) = first(bad)
    where, label = place.cell(row, 0) if place.columns else place.row(row), labels[row]
    if start == 0 and is_whole(labels) and labels.min() >= 1 and labels.max() == num_classes:
        raise CountedFromOneError(
            f"{where} is {label:g}, but {num_classes} classes are numbered 0 to {last}: the labels start "
            "at 1. Subtract 1 from each."
        )
    if np.isnan(label):
        cause = "is NaN"
    elif label < 0:
        cause = f"{label:g} is negative"
    else:
        cause = f"{label:g} is not a class number"
    raise InputError(f"{where}: the label {cause}. Use a whole number from {start} to {last}.")


def whole_numbers(labels: NDArray, place: Place) -> None:
    if not is_whole(labels):
        (row,) = first(~np.isfinite(labels) | (labels != np.round(labels)))
        raise InputError(
            f"{place.cell(row, 0)}: the label {labels[row]:g} is not a class number. "
            "Use whole numbers or names."
        )


def weights(values: ArrayLike, rows: int, place: Place = SAMPLE_WEIGHT) -> NDArray[np.float64]:
    """One weight a row, scaled so that their sum cannot overflow."""
    given = numbers(values, place.name).astype(np.float64)
    if given.shape not in ((rows,), (rows, 1)):
        raise InputError(f"{place.name} has shape {given.shape}. Give one weight for each of {rows} rows.")
    given = given.ravel()
    bad = ~np.isfinite(given) | (given < 0)
    if bad.any():
        (row,) = first(bad)
        cause = "negative" if given[row] < 0 else "not finite"
        raise InputError(f"{place.row(row)}: the weight {given[row]:g} is {cause}. Use 0 or more.")
    if not given.any():
        raise InputError(f"The weights in {place.name} sum to zero, so no row counts. Give one a weight.")
    return given / given.max()


def is_whole(values: NDArray) -> bool:
    return values.dtype.kind in "iub" or bool((np.isfinite(values) & (values == np.round(values))).all())


def is_one_hot(rows: NDArray) -> bool:
    # The first row settles most cases without a pass over a large array.
    return all(_zero_or_one(part).all() and (part.sum(axis=1) == 1).all() for part in (rows[:1], rows))


def are_shares(rows: NDArray) -> bool:
    """Whether every row [n, classes] has no negative entry and sums to about 1."""
    return all(part.min() >= 0 and _sums_to_one(part).all() for part in (rows[:1], rows))


def row_blocks(rows: NDArray) -> list[slice]:
    """Slices of [n, classes] that are small enough to copy cheaply."""
    step = max(1, _BLOCK // rows.shape[1])
    return [slice(start, start + step) for start in range(0, len(rows), step)]


def first(mask: NDArray[np.bool_]) -> tuple[int, ...]:
    """The position of the first True."""
    return tuple(int(index) for index in np.unravel_index(np.argmax(mask), mask.shape))


def _argmax(rows: NDArray) -> tuple[Classes, NDArray]:
    """Each row's winner, and the value that it won with."""
    predicted, best = np.empty(len(rows), np.intp), np.empty(len(rows), rows.dtype)
    # In blocks, since NumPy copies a read-only array, such as a view of an upload, to take its argmax.
    for part in row_blocks(rows):
        block = rows[part]
        predicted[part] = winner(block)
        best[part] = block[np.arange(len(block)), predicted[part]]
    return predicted, best


def _zero_or_one(values: NDArray) -> NDArray[np.bool_]:
    return (values == 0) | (values == 1)


def _sums_to_one(rows: NDArray) -> NDArray[np.bool_]:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.abs(rows.sum(axis=1) - 1.0) <= SUM_TOLERANCE


def _not_a_label_row(labels: NDArray, place: Place) -> InputError:
    (row,) = first(~_sums_to_one(labels) | (labels.min(axis=1) < 0))
    values = labels[row]
    advice = "A one-hot row has a 1 at the true class and 0 elsewhere."
    if np.isnan(values).any():
        return InputError(f"{place.cell(row, *first(np.isnan(values)))}: the label is NaN. {advice}")
    if not values.any():
        return InputError(f"{place.row(row)} has no 1 in any column, so argmax would say class 0. {advice}")
    if _zero_or_one(values).all():
        second = int(np.flatnonzero(values)[1])
        return InputError(f"{place.cell(row, second)}: the label row has more than one 1. {advice}")
    (column,) = first(~_zero_or_one(values))
    return InputError(f"{place.cell(row, column)} is {values[column]:g}, which is no label. {advice}")

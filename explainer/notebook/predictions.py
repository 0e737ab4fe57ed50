"""From y_true and y_pred to a checked table. Unlike a file's columns, arguments say which is which."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.results import listed
from explainer.evaluation.table import PredictionTable, Scale, between_0_and_1
from explainer.notebook.inputs import as_array, class_names

Array = NDArray[Any]


def prediction_table(y_true: Any, y_pred: Any, classes: Any) -> PredictionTable:
    names = _headers(y_pred) or _headers(y_true) if classes is None else class_names(classes, "classes")
    truth, predicted = _rows(y_true, names, "y_true"), _rows(y_pred, names, "y_pred")
    checks.same_rows(len(truth), len(predicted))
    _check_the_pairing(y_true, y_pred, has_classes=classes is not None)
    if not _is_text(truth) and not _is_text(predicted):
        checks.not_swapped(truth, predicted)
    names = names or _unnamed_classes(truth, predicted)
    limits.check_classes(len(names))
    for name, rows in {"y_true": truth, "y_pred": predicted}.items():
        if rows.ndim == 2 and rows.shape[1] != len(names):
            raise InputError(f"{name} has {rows.shape[1]} columns, but there are {len(names)} classes.")
    are_names = classes is not None and all(isinstance(each, str) for each in classes)
    are_positions = _numbers_are_positions([truth, predicted], names, are_names)
    truth = _as_positions(truth, names, "y_true", are_positions)
    if predicted.ndim > 1:
        return PredictionTable.from_scores(names, truth, predicted)
    if _are_classes(predicted):
        positions = _as_positions(predicted, names, "y_pred", are_positions)
        return PredictionTable.from_labels(names, truth, positions)
    if len(names) != 2 or (truth.ndim == 1 and truth.max() > 1):
        raise InputError(
            "y_pred has one score a row, which can judge only two classes. Give a score for each."
        )
    scale = Scale.PROBABILITIES if between_0_and_1(predicted).all() else Scale.LOGITS
    return PredictionTable.from_binary(names, truth, predicted, scale=scale)


def _headers(values: Any) -> list[str]:
    """The class names over a data frame's columns, if it has them."""
    columns = list(getattr(values, "columns", ()))
    is_unnamed = len(columns) < 2 or columns == list(range(len(columns)))
    return [] if is_unnamed else class_names(columns, "The header")


def _check_the_pairing(y_true: Any, y_pred: Any, has_classes: bool) -> None:
    """Rows and columns are paired by position, which must not go against what pandas calls them."""
    if hasattr(y_true, "loc") and hasattr(y_pred, "loc"):
        true, predicted = y_true.index, y_pred.index
        if true.is_unique and not true.equals(predicted) and true.isin(predicted).all():
            raise InputError(
                "y_true and y_pred have the same index, in different orders. Give y_pred.loc[y_true.index] "
                "to pair their rows by it, or y_pred.to_numpy() to pair them as they stand."
            )
    true, predicted = set(_headers(y_true)), set(_headers(y_pred))
    if true and predicted and true != predicted and not has_classes:
        raise InputError(
            "The columns of y_true and y_pred have different names. Name them alike, "
            "or give classes=[…] if they are in the same order."
        )


def _rows(values: Any, classes: list[str], name: str) -> Array:
    array, headers = as_array(values, name), _headers(values)
    if array.ndim == 0 or array.size == 0:
        raise InputError(
            f"{name} has no rows. Give a list, array, series or tensor with a row for each example."
        )
    if array.ndim > 2:
        raise InputError(f"{name} has the shape {list(array.shape)}. Give it as [rows] or [rows, classes].")
    if headers and sorted(headers) == sorted(classes):  # a column belongs to the class that it is named after
        array = array[:, [headers.index(each) for each in classes]]
    array = array.astype(np.uint8) if array.dtype == bool else array
    return array[:, 0] if array.shape[1:] == (1,) else array


def _unnamed_classes(truth: Array, predicted: Array) -> list[str]:
    if _is_text(truth) != _is_text(predicted):
        raise InputError(
            "One of y_true and y_pred holds names and the other numbers, so the order of "
            "the classes is needed. "
            "Give it as classes=[…]. A model from scikit-learn has it in model.classes_."
        )
    if predicted.ndim == 2 or truth.ndim == 2:
        return [str(at) for at in range((predicted if predicted.ndim == 2 else truth).shape[1])]
    if not _are_classes(predicted):
        return ["0", "1"]
    if not _is_text(truth):
        checks.whole_numbers(truth, checks.Y_TRUE)
    true, said = np.unique(truth), np.unique(predicted)
    is_shifted = (
        len(true) == len(said) and not _is_text(true) and set(true - said.astype(float)) in ({1}, {-1})
    )
    if min(len(true), len(said)) > 1 and (is_shifted or not np.isin(said, true).any()):
        raise InputError(
            f"y_true has {listed(_as_text(true))}, but y_pred has {listed(_as_text(said))}. "
            "Write the classes alike in both, or list them all in classes=[…] to count them as they are."
        )
    return _as_text(np.union1d(true, said))


def _numbers_are_positions(both: list[Array], classes: list[str], are_names: bool) -> bool:
    """The label 1 is the first of the classes [1, 2, 3], but the second of the names ["1", "2", "3"].

    Either reading gives way if only the other one fits every label.
    """
    numbered = [each for each in both if each.ndim == 1 and not _is_text(each) and _are_classes(each)]
    numbers = {int(number) for each in numbered for number in np.unique(each)}
    fit_as_positions = numbers <= set(range(len(classes)))
    return (are_names and fit_as_positions) or not set(map(str, numbers)) <= set(classes)


def _as_positions(labels: Array, classes: list[str], name: str, numbers_are_positions: bool) -> Array:
    if labels.ndim > 1 or (numbers_are_positions and not _is_text(labels)) or not _are_classes(labels):
        return labels
    values, which = np.unique(labels, return_inverse=True)
    position_of = {label: at for at, label in enumerate(classes)}
    positions = np.array([position_of.get(text, -1) for text in _as_text(values)])[which]
    if (positions >= 0).all():
        return positions
    (row,) = checks.first(positions < 0)
    raise InputError(
        f"Row {row + 1} of {name} is “{labels[row]}”, which is not among the classes. Add it to classes."
    )


def _are_classes(values: Array) -> bool:
    return _is_text(values) or checks.is_whole(values)


def _is_text(values: Array) -> bool:
    return values.dtype.kind == "U"


def _as_text(labels: Array) -> list[str]:
    return [str(each if _is_text(labels) else int(each)) for each in labels]

"""What each edit does to a typed table."""

from dataclasses import replace
from itertools import count
from typing import TypeVar

from explainer.errors import InputError
from explainer.evaluation.table import Scale
from explainer.views.accuracy.draft import Draft, DraftRow
from explainer.views.common.page import Message, unknown_message

T = TypeVar("T")

UNDO_NAMES = {
    "score": "changing a score",
    "true-class": "changing a true class",
    "name-row": "naming a row",
    "name-class": "renaming a class",
    "scale": "saying what the scores are",
    "add-row": "adding a row",
    "remove-row": "deleting a row",
    "add-class": "adding a class",
    "remove-class": "deleting a class",
}


def edit_draft(draft: Draft, message: Message) -> Draft:
    match message:
        case {"do": "score", "row": int(index), "column": int(column), "text": str(text)}:
            row = _at(draft.rows, index)
            return _with_row(draft, index, replace(row, scores=_replaced(row.scores, column, text)))
        case {"do": "true-class", "index": int(index), "class": int(truth)}:
            return _with_row(draft, index, replace(_at(draft.rows, index), truth=truth))
        case {"do": "name-row", "index": int(index), "name": str(name)}:
            return _with_row(draft, index, replace(_at(draft.rows, index), name=name))
        case {"do": "name-class", "index": int(index), "name": str(name)}:
            return replace(draft, classes=_replaced(draft.classes, index, name.strip()))
        case {"do": "scale", "scale": Scale.LOGITS | Scale.PROBABILITIES as scale}:
            return replace(draft, scale=Scale(scale))
        case {"do": "add-row"}:
            return replace(draft, rows=(*draft.rows, DraftRow(None, ("",) * len(draft.classes))))
        case {"do": "remove-row", "index": int(index)}:
            return replace(draft, rows=_replaced(draft.rows, index))
        case {"do": "add-class"}:
            return _add_class(draft)
        case {"do": "remove-class", "index": int(index)}:
            return _remove_class(draft, index)
    raise unknown_message(message)


def _add_class(draft: Draft) -> Draft:
    names = (f"class {number}" for number in count(len(draft.classes)))
    name = next(name for name in names if name not in draft.classes)
    # The lowest possible score, so that no row's result changes until the visitor says so.
    lowest = "-inf" if draft.scale == Scale.LOGITS else "0"
    rows = tuple(replace(row, scores=(*row.scores, lowest)) for row in draft.rows)
    return replace(draft, classes=(*draft.classes, name), rows=rows)


def _remove_class(draft: Draft, index: int) -> Draft:
    def renumbered(truth: int | None) -> int | None:
        return None if truth is None or truth == index else truth - (truth > index)

    rows = tuple(
        DraftRow(renumbered(row.truth), _replaced(row.scores, index), row.name) for row in draft.rows
    )
    return replace(draft, classes=_replaced(draft.classes, index), rows=rows)


def _with_row(draft: Draft, index: int, row: DraftRow) -> Draft:
    return replace(draft, rows=_replaced(draft.rows, index, row))


def _replaced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With nothing new, the item is removed."""
    _at(items, index)
    return (*items[:index], *new, *items[index + 1 :])


def _at(items: tuple[T, ...], index: int) -> T:
    if not 0 <= index < len(items):
        raise InputError("That row or class is no longer in the table.")
    return items[index]

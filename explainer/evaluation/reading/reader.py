"""Read predictions from one source, or truth and predictions from two."""

from dataclasses import replace

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import labels, roles, sources
from explainer.evaluation.reading.account import (
    ROLE_NAMES,
    Choices,
    Layout,
    Note,
    Reading,
    ReadingError,
    Remedy,
    Role,
    listed,
)
from explainer.evaluation.reading.assembly import Assembly
from explainer.evaluation.reading.columns import Column, Side
from explainer.evaluation.reading.sources import Source


def read_table(source: Source, predictions: Source | None = None, choices: Choices | None = None) -> Reading:
    """A checked table with an account of how it was read, or a ReadingError.

    A source is a Path, a file's bytes or pasted text. With two, the first is the truth.

    >>> read_table("label,cat,dog\\ndog,0.2,0.8\\ncat,0.4,0.6").table.accuracy
    0.5
    """
    choices = choices or Choices()
    layout = Layout()
    try:
        parsed = sources.parse([source] if predictions is None else [source, predictions], choices.sheet)
        apart = predictions is not None
        columns = [_other_side(each) for each in parsed.columns] if choices.swap and apart else parsed.columns
        by_title = roles.titled(columns)
        layout = Layout(tuple(by_title), sheets=parsed.sheets)
        notes: list[Note] = []
        found = roles.assign(by_title, choices.roles, notes)
        titles = {column: title for title, column in by_title.items()}
        if choices.swap and not apart:
            found = _swapped(found)
        layout = replace(layout, roles={role: tuple(titles[each] for each in found[role]) for role in Role})
        table = Assembly(found, choices, choices.classes or parsed.classes, notes).table()
        weighted = None
        for column in found[Role.WEIGHT]:
            weights = checks.weights(column.numbers(), len(table), labels.place_of([column], column.title))
            weighted = float(np.average(table.right, weights=weights))
            notes.append(Note(f"Each row counts once here. Weighted, the accuracy is {weighted:.6g}.", True))
    except InputError as error:
        raise ReadingError(str(error), *_remedies(error, choices), layout=layout) from None
    account = [
        Note(f"{name}: {listed(layout.roles[role])}.") for role, name in ROLE_NAMES.items() if found[role]
    ]
    return Reading(table, layout, (*parsed.notes, *account, *notes), weighted)


def _other_side(column: Column) -> Column:
    return replace(column, side=Side.PREDICTED if column.side == Side.TRUE else Side.TRUE)


def _swapped(found: roles.Roles) -> roles.Roles:
    truth = found[Role.TRUE]
    are_labels = len(truth) == 1 and truth[0].could_be_labels
    return found | {
        Role.TRUE: found[Role.SCORE] or found[Role.PREDICTED],
        Role.SCORE: [] if are_labels else truth,
        Role.PREDICTED: truth if are_labels else [],
    }


def _remedies(error: InputError, choices: Choices) -> tuple[Remedy, ...]:
    match error:
        case checks.SwappedError():
            return (Remedy("Swap truth and predictions", replace(choices, swap=not choices.swap)),)
        case checks.CountedFromOneError() if choices.first_class != 1:
            return (Remedy("Count the labels from 1", replace(choices, first_class=1)),)
        case ReadingError():
            return error.remedies
    return ()

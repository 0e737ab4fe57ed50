"""Read predictions from one source, or truth and predictions from two."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import assembly, labels, pairing, roles, sources
from explainer.evaluation.reading.choices import ROLE_NAMES, Choices, Role
from explainer.evaluation.reading.columns import Parsed, place_of
from explainer.evaluation.reading.results import (
    Answer,
    LeftOut,
    Question,
    Reading,
    ReadingError,
    Undecided,
    count_of,
    listed,
)
from explainer.evaluation.reading.sources import Source
from explainer.evaluation.reading.vocabulary import NO_LABEL, Meaning, fold

_MOST_ANSWERS = 8


def read_table(source: Source, predictions: Source | None = None, choices: Choices | None = None) -> Reading:
    """The one reading of the input. Raises a Question if there are several, or a ReadingError if none.

    A source is a Path, a file's bytes or pasted text. With two, the first is the truth.

    >>> read_table("label,cat,dog\\ndog,0.2,0.8\\ncat,0.4,0.6").table.accuracy
    0.5
    """
    load = cache(lambda: sources.load(source, predictions))
    parse = cache(lambda layout: pairing.parse(load(), layout))

    def read(way: Choices) -> Reading:
        parsed, found = Parsed([]), roles.Roles({role: [] for role in Role})
        try:
            # Only these choices change the columns, so readings that differ in others share one parse.
            parsed = parse(Choices(sheet=way.sheet, header=way.header, pair_by=way.pair_by, swap=way.swap))
            roles.assign(found, parsed.columns, way, may_swap=len(load()) == 1)
            return _one_reading(parsed, found, way)
        except InputError as error:
            if isinstance(error, checks.SwappedError) and not way.swap:
                raise Undecided(str(error), {"Swap truth and predictions": {"swap": True}}) from None
            if isinstance(error, checks.CountedFromOneError) and way.first_class is None:
                raise Undecided(str(error), {"The labels count from 1": {"first_class": 1}}) from None
            text = str(error)
            if not found[Role.SCORE] and not found[Role.PREDICTED]:  # they may be in what was left out
                text += "".join(f" Left out: {each}" for each in parsed.left_out)
            raise ReadingError(text, roles.by_title(found, parsed.columns), parsed.sheets) from None

    return _settled(read, choices or Choices())


def _settled(read: Callable[[Choices], Reading], choices: Choices) -> Reading:
    """Try each way of settling what is undecided, and ask unless they all give the same fraction."""
    try:
        return read(choices)
    except Undecided as undecided:
        text, ways = str(undecided), undecided.ways
    answers: list[Answer] = []
    errors: list[ReadingError] = []
    must_ask = len(ways) == 1
    for label, changes in list(ways.items())[:_MOST_ANSWERS]:
        way = replace(choices, **changes)
        try:
            answers.append(Answer(label, way, _settled(read, way)))
        except Question as question:
            answers += [replace(each, label=f"{label}. {each.label}") for each in question.answers]
            must_ask = True
        except ReadingError as error:
            if not answers and not must_ask:  # an unlikely reading must not hide a fault in the likeliest
                text, must_ask = str(error), True
            errors.append(error)
    if not answers:
        raise ReadingError(text, errors[0].roles, errors[0].sheets)
    if must_ask or len({(each.reading.table.correct, len(each.reading.table)) for each in answers}) > 1:
        raise Question(text, answers[:_MOST_ANSWERS])
    return answers[0].reading


def _one_reading(parsed: Parsed, found: roles.Roles, choices: Choices) -> Reading:
    counted, left_out = _labelled_rows(found, choices)
    table, kind = assembly.assemble(counted, replace(choices, classes=choices.classes or parsed.classes))
    titles = {role: [column.title for column in columns] for role, columns in found.items() if columns}
    if unused := titles.pop(Role.IGNORE, None):
        left_out.append(LeftOut(f"{count_of(len(unused), 'column')}, {listed(unused)}", "not needed"))
    notes = parsed.notes + [f"{ROLE_NAMES[role]}: {listed(each)}." for role, each in titles.items()]
    notes.append(f"The classes, in order: {listed(table.classes)}.")
    if kind:
        lone = " One score is for the second class." if len(found[Role.SCORE]) == 1 else ""
        notes.append(f"The scores are taken as {kind}.{lone}")
    weighted = None
    for column in counted[Role.WEIGHT]:
        weights = checks.weights(column.numbers(), len(table), place_of([column], column.title))
        weighted = float(np.average(table.right, weights=weights))
        notes.append(f"Each row counts once here. Weighted, the accuracy is {weighted:.6g}.")
    by_title = roles.by_title(found, parsed.columns)
    return Reading(table, by_title, kind, (*parsed.left_out, *left_out), (*notes,), parsed.sheets, weighted)


def _labelled_rows(found: roles.Roles, choices: Choices) -> tuple[roles.Roles, list[LeftOut]]:
    """The columns without the rows whose true label, such as -100 or ?, stands for having none."""
    truth, *one_hot = found[Role.TRUE]
    if one_hot or choices.unlabelled == "count" or truth.is_fractional or truth.labels == {"-1", "1"}:
        return found, []
    # A label that has a score column, or is predicted, is a class.
    scored = labels.from_headers(found[Role.SCORE], Meaning.SCORE, truth.labels)
    predicted = found[Role.PREDICTED][0].labels if found[Role.PREDICTED] else frozenset()
    classes = set(map(fold, [*choices.classes, *scored])) | (predicted - {"", "-100"})
    if not (marks := set(filter(NO_LABEL.fullmatch, truth.labels - classes))):
        return found, []
    shown = listed(sorted(marks))
    if marks == truth.labels:
        raise InputError(f"Every true label is {shown}, so there is no accuracy. Add the true classes.")
    if not choices.unlabelled and (marks != {"-100"} or marks <= predicted):  # -100 is PyTorch's padding
        ways = {"It is a class": {"unlabelled": "count"}, "Leave those rows out": {"unlabelled": "skip"}}
        raise Undecided(f"Is the true label {shown} a class, or does it mark rows that have none?", ways)
    texts, codes = truth.distinct
    kept = np.flatnonzero(np.array([fold(text) not in marks for text in texts])[codes])
    counted = {role: [column.take(kept) for column in columns] for role, columns in found.items()}
    return counted, [LeftOut.of_rows(len(truth) - len(kept), f"the true label is {shown}")]

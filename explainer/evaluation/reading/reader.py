"""Read predictions from one source, or truth and predictions from two."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import labels, pairing, roles, sources
from explainer.evaluation.reading.assembly import Assembly
from explainer.evaluation.reading.choices import ROLE_NAMES, Choices, Role
from explainer.evaluation.reading.columns import Parsed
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
    try:
        first = sources.load(source)
        contents = sources.sections(first) if predictions is None else [first, sources.load(predictions)]
    except InputError as error:
        raise ReadingError(str(error)) from None
    parse = cache(lambda choices: pairing.parse(contents, choices))

    def read(choices: Choices) -> Reading:
        try:
            # Only these choices change the columns, so readings that differ in others share one parse.
            layout = {name: getattr(choices, name) for name in ("sheet", "header", "pair_by", "swap")}
            parsed = parse(Choices(**layout))
        except InputError as error:
            raise ReadingError(str(error)) from None
        return _one_reading(parsed, choices, is_apart=len(contents) == 2)

    try:
        return _settled(read, choices or Choices())
    finally:
        parse.cache_clear()


def _settled(read: Callable[[Choices], Reading], choices: Choices) -> Reading:
    """Try each way of settling what is undecided, and ask unless they all give the same fraction."""
    try:
        return read(choices)
    except Undecided as caught:
        undecided = caught
    text, must_ask = str(undecided), undecided.needs_answer
    answers: list[Answer] = []
    errors: list[ReadingError] = []
    for label, changes in undecided.ways.items():
        if len(answers) >= _MOST_ANSWERS:
            break
        way = replace(choices, **changes)
        try:
            answers.append(Answer(label, way, _settled(read, way)))
        except Question as question:
            if len(undecided.ways) == 1 and not must_ask:
                raise
            answers += [replace(each, label=f"{label}. {each.label}") for each in question.answers]
            must_ask = True
        except ReadingError as error:
            # The likeliest reading has a fault, which an unlikely one must not hide.
            if not answers and not errors and not must_ask:
                text, must_ask = str(error), True
            errors.append(error)
    if not answers:
        errors[0].args = (text,)
        raise errors[0]
    if not must_ask and len({(each.reading.table.correct, len(each.reading.table)) for each in answers}) == 1:
        return answers[0].reading
    question = Question(text, answers[:_MOST_ANSWERS])
    question.roles, question.sheets = answers[0].reading.roles, answers[0].reading.sheets
    raise question


def _one_reading(parsed: Parsed, choices: Choices, is_apart: bool) -> Reading:
    found: roles.Roles = {}

    def by_title() -> dict[str, Role]:
        role_of = {column: role for role, columns in found.items() for column in columns}
        return {column.title: role_of.get(column, Role.IGNORE) for column in parsed.columns}

    try:
        found = roles.chosen_roles(parsed.columns, choices)
        roles.complete(found, parsed.columns)
        if choices.swap and not is_apart:
            found = _swapped(found)
        counted, left_out = _labelled_rows(found, choices)
        assembly = Assembly(counted, choices, choices.classes or parsed.classes)
        table, weighted = assembly.table(), None
        for column in counted[Role.WEIGHT]:
            weights = checks.weights(column.numbers(), len(table), labels.place_of([column], column.title))
            weighted = float(np.average(table.right, weights=weights))
            assembly.notes.append(f"Each row counts once here. Weighted, the accuracy is {weighted:.6g}.")
    except InputError as error:
        refusal = ReadingError(str(error))
        refusal.roles, refusal.sheets = by_title(), parsed.sheets
        raise refusal from None
    titles = {role: [column.title for column in columns] for role, columns in found.items() if columns}
    if unused := titles.pop(Role.IGNORE, None):
        what = f"{count_of(len(unused), 'column')}, {listed(unused)}"
        left_out.append(LeftOut(what, "neither the truth nor the predictions that were counted"))
    notes = [f"{ROLE_NAMES[role]}: {listed(each)}." for role, each in titles.items()]
    notes = [*parsed.notes, *notes, *assembly.notes]
    left_out = parsed.left_out + left_out
    return Reading(table, by_title(), assembly.score_kind, (*left_out,), (*notes,), parsed.sheets, weighted)


def _swapped(found: roles.Roles) -> roles.Roles:
    truth = found[Role.TRUE]
    are_labels = len(truth) == 1 and not truth[0].is_fractional
    return found | {
        Role.TRUE: found[Role.SCORE] or found[Role.PREDICTED],
        Role.SCORE: [] if are_labels else truth,
        Role.PREDICTED: truth if are_labels else [],
    }


def _labelled_rows(found: roles.Roles, choices: Choices) -> tuple[roles.Roles, list[LeftOut]]:
    """The columns without the rows whose true label, such as -100 or ?, stands for having none."""
    truth = found[Role.TRUE][0]
    if len(found[Role.TRUE]) > 1 or choices.unlabelled == "count" or truth.is_fractional:
        return found, []
    # A label that is also predicted, or has a score column, is a class.
    classes = set(choices.classes) | set(
        labels.from_headers(found[Role.SCORE], Meaning.SCORE, truth.labels) or ()
    )
    classes = set(map(fold, classes)).union(*(each.labels - {""} for each in found[Role.PREDICTED]))
    marks = {each for each in truth.labels - classes if NO_LABEL.fullmatch(each)}
    marks -= {"-1"} if truth.labels == {"-1", "1"} else set()
    marks |= truth.labels & {"-100"} if found[Role.PREDICTED] else set()
    if not marks:
        return found, []
    shown = listed(sorted(marks))
    if marks == truth.labels:
        raise InputError(f"Every true label is {shown}, so there is no accuracy. Add the true classes.")
    # -100 is the padding of PyTorch's losses.
    if not choices.unlabelled and (marks != {"-100"} or "-100" in classes):
        ways = {"It is a class": {"unlabelled": "count"}, "Leave those rows out": {"unlabelled": "skip"}}
        raise Undecided(f"Is the true label {shown} a class, or does it mark rows that have none?", ways)
    texts, codes = truth.distinct
    kept = np.flatnonzero(np.array([fold(text) not in marks for text in texts])[codes])
    count = len(truth) - len(kept)
    counted = {role: [column.take(kept) for column in columns] for role, columns in found.items()}
    return counted, [LeftOut(count_of(count, "row"), f"the true label is {shown}", count)]

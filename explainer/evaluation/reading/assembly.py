"""From columns with roles to a checked table."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import examples, labels, limits, score_kinds, spellings, vocabulary
from explainer.evaluation.reading.choices import ROLE_NAMES, Choices, Role
from explainer.evaluation.reading.columns import Column, Group, Parsed, matrix_of, place_of, text_cells
from explainer.evaluation.reading.results import LeftOut, Reading, ScoreKind, Undecided, listed, quoted
from explainer.evaluation.reading.roles import Roles, by_title
from explainer.evaluation.reading.scores import class_of
from explainer.evaluation.reading.vocabulary import BINARY_PAIRS, Meaning, fold, split_affix, whole_meaning
from explainer.evaluation.table import PredictionTable, Scale, between_0_and_1

Names = list[str]


def reading_of(parsed: Parsed, found: Roles, choices: Choices) -> Reading:
    counted, left_out = _labelled_rows(examples.repeated_by_count(found), choices)
    table, kind = _table(counted, replace(choices, classes=choices.classes or parsed.classes))
    titles = {role: listed([each.title for each in columns]) for role, columns in found.items() if columns}
    if unused := titles.pop(Role.IGNORE, None):
        left_out.append(LeftOut(unused, "not needed"))
    notes = parsed.notes + [f"{ROLE_NAMES[role]}: {each}." for role, each in titles.items()]
    notes.append(f"The classes, in order: {listed(table.classes)}.")
    if choices.rename:
        notes.append(f"Predicted labels were renamed: {listed(choices.rename)}.")
    if kind:
        lone = " One score is for the second class." if len(found[Role.SCORE]) == 1 else ""
        notes.append(f"The scores are taken as {kind}.{lone}")
    weighted = None
    for column in counted[Role.WEIGHT]:
        weights = checks.weights(column.numbers(), len(table), place_of([column], column.title))
        weighted = float(np.average(table.right, weights=weights))
        notes.append(f"Each row counts once here. Weighted, the accuracy is {weighted:.6g}.")
    roles = by_title(found, parsed.columns)
    omitted = (*parsed.left_out, *left_out)
    return Reading(table, roles, kind, omitted, (*notes,), parsed.sheets, weighted, parsed.preview())


def _labelled_rows(found: Roles, choices: Choices) -> tuple[Roles, list[LeftOut]]:
    """The columns without the rows whose true label, such as -100 or ?, stands for having none."""
    truth, *one_hot = found[Role.TRUE]
    if one_hot or choices.unlabelled == "count" or truth.is_fractional or truth.labels == {"-1", "1"}:
        return found, []
    # A label that has a score column, or is predicted, is a class.
    scored = labels.from_headers(found[Role.SCORE], Meaning.SCORE, truth.labels)
    predicted = found[Role.PREDICTED][0].labels if found[Role.PREDICTED] else frozenset()
    classes = set(map(fold, [*choices.classes, *scored])) | (predicted - {"", "-100"})
    if not (marks := set(filter(vocabulary.NO_LABEL.fullmatch, truth.labels - classes))):
        return found, []
    shown = listed(sorted(marks))
    if marks == truth.labels:
        raise InputError(f"Every true label is {shown}, so there is no accuracy. Add the true classes.")
    if not choices.unlabelled and (marks != {"-100"} or marks <= predicted):  # -100 is PyTorch's padding
        ways = {"It is a class": {"unlabelled": "count"}, "Leave those rows out": {"unlabelled": "skip"}}
        raise Undecided(
            f"Is the true label {shown} a class, or does it mark rows that have none?", ways, is_choice=True
        )
    texts, codes = truth.distinct
    kept = np.flatnonzero(np.array([fold(text) not in marks for text in texts])[codes])
    counted = {role: [column.take(kept) for column in columns] for role, columns in found.items()}
    return counted, [LeftOut.of_rows(len(truth) - len(kept), f"the true label is {shown}")]


def _table(roles: Roles, choices: Choices) -> tuple[PredictionTable, ScoreKind | None]:
    columns, first = roles[Role.SCORE] or roles[Role.PREDICTED], choices.first_class
    limits.check_classes(max(len(roles[Role.TRUE]), len(columns), len(choices.classes)))
    truth, one_hot = _true_labels(roles[Role.TRUE], columns, choices)
    names = next((Column("", each.cells) for each in roles[Role.NAME]), None)
    if not roles[Role.SCORE]:
        classes, predicted = list(choices.classes) or one_hot, spellings.renamed(columns[0], choices.rename)
        if not classes:
            (classes, truth, predicted), first = spellings.paired(truth, predicted, choices), None
        numbers = labels.to_classes(truth, classes, first), labels.to_classes(predicted, classes)
        confidence = next((_confidence(each, numbers[1]) for each in roles[Role.CONFIDENCE]), None)
        return PredictionTable.from_labels(classes, *numbers, names, confidence), None

    if is_lone := len(columns) == 1:
        scores, classes = columns[0].numbers(), _two_classes(truth, columns[0], one_hot, choices)
    else:
        classes, columns = _score_classes(truth, columns, one_hot, choices)
        scores = matrix_of(columns)
    headed = labels.from_headers(columns, Meaning.SCORE, truth.labels)
    true_classes = labels.to_classes(truth, classes, first)
    is_said = one_hot or truth.header == "label_index" or classes[0] == "1" or columns[0].header[-1:] == "0"
    are_counted = truth.are_numbers and not is_said and not truth.labels <= set(headed)
    if are_counted and first is None and len(truth) >= 2 * len(classes) > 4 and true_classes.min() > 0:
        ways = {f"They count from {start}": {"first_class": start} for start in (0, 1)}
        raise Undecided("No label is 0. Do the labels count from 0 or from 1?", ways, is_choice=True)
    kind = score_kinds.kind_of(columns, scores, true_classes, choices.scale)
    if kind == ScoreKind.DISTANCES:
        scores = scores / -1  # unlike a minus sign, this also suits unsigned integers
    if kind == ScoreKind.PERCENTAGES:  # 57.1 is 0.571, and not 0.5710000000000001
        scores = np.where(scores > 0.1, (scores / np.float64(100)).round(15), scores / 100)
    scale = Scale.LOGITS if kind in (ScoreKind.LOGITS, ScoreKind.DISTANCES) else Scale.PROBABILITIES
    make = PredictionTable.from_binary if is_lone else PredictionTable.from_scores
    return make(classes, true_classes, scores, names, scale, place_of(columns, "the scores")), kind


def _true_labels(truth: Group, predictions: Group, choices: Choices) -> tuple[Column, Names]:
    """The truth as one column of labels and, if it was one-hot, the classes of its columns."""
    place = place_of(truth, "the true columns")
    if len(truth) > 1 or (truth[0].is_fractional and truth[0].are_numbers and not choices.classes):
        values = matrix_of(predictions) if predictions[0].is_numeric else np.zeros(len(truth[0]))
        checks.not_swapped(matrix_of(truth), values, place)
    if len(truth) == 1:
        if truth[0].labels == {""}:
            raise InputError(f"The whole of {truth[0].where} is empty. Fill in the true classes.")
        return truth[0], []
    names = labels.from_headers(truth, Meaning.TRUE)
    are_named = len(predictions) == 1 or (names and all(each.header for each in predictions))
    numbers = checks.true_classes(matrix_of(truth), len(truth if are_named else predictions), place)
    names = names or [str(number) for number in range(len(truth))]
    return Column("one-hot", text_cells(names).take(numbers), rows=truth[0].rows), names


def _score_classes(truth: Column, columns: Group, one_hot: Names, choices: Choices) -> tuple[Names, Group]:
    """The classes, and their score columns in the same order."""
    headers = labels.from_headers(columns, Meaning.SCORE, truth.labels)
    if choices.classes:
        if len(choices.classes) != len(columns):
            raise InputError(f"There are {len(columns)} score columns. Give one class name for each.")
        order = labels.positions(choices.classes, headers)
        return list(choices.classes), columns if -1 in order else [columns[at] for at in order]
    if not labels.as_numbers(truth).is_numeric and not truth.labels & set(map(fold, headers)):
        found = one_hot or labels.found_in(truth)
        cause = f"The labels are names such as {quoted(found[0])}, but the score columns have none of them."
        if len(found) != len(columns):
            raise InputError(f"{cause} Head each column with its class.")
        if one_hot and all(map(str.isdecimal, headers)):
            return found, columns
        raise labels.ask_order(cause, found)
    return headers or [str(number + (choices.first_class or 0)) for number in range(len(columns))], columns


def _two_classes(truth: Column, score: Column, one_hot: Names, choices: Choices) -> Names:
    """The class that a low score means, then the one that a high score means."""
    has_amounts = truth.is_fractional and not choices.classes and class_of(score) not in truth.labels
    if has_amounts or (truth.is_numeric and len(truth.labels) > 2 and score.values.min() > 1):
        raise InputError("These look like a regression's amounts, which have no accuracy. Give classes.")
    found = list(choices.classes) or one_hot or labels.found_in(truth)
    if len(found) > 2:
        cause = f"One score column, {quoted(score.title)}, can tell only two classes apart"
        raise InputError(f"{cause}, but there are {listed(found)}. Give a score column for each.")
    if len(choices.classes) == 2:
        return found
    spelled = {fold(name): name for name in found}
    if pair := next((pair for pair in BINARY_PAIRS if set(spelled) <= set(pair)), None):
        found = [spelled.get(name, name) for name in pair]
    # pandas heads a lone column 0, which names no class.
    affix, scored = split_affix(score.header, Meaning.SCORE)
    at = labels.positions([scored], found)[0]
    if at >= 0 and score.header != "0":
        return [found[1 - at] if len(found) == 2 else f"not {found[at]}", found[at]]
    if len(found) == 1:
        raise InputError(f"Every label is {quoted(found[0])}. Name both classes, the scored one last.")
    low, high = zip(*BINARY_PAIRS, strict=True)
    names_a_class = affix and not score.header.startswith(scored) and not whole_meaning(scored)  # p_cat
    if not pair or (affix and fold(scored) in low) or (names_a_class and fold(scored) not in high):
        ways = {f"A high score means {quoted(b)}": {"classes": (a, b)} for a, b in (found, found[::-1])}
        raise Undecided(f"Which class is {quoted(score.title)} the score of?", ways, is_choice=True)
    return found


def _confidence(column: Column, predicted: checks.Classes) -> NDArray:
    shares = column.numbers() / (1 if between_0_and_1(column.values).all() else 100)
    # A binary model's score is the second class's share, so the first holds the rest.
    return np.maximum(shares, 1 - shares) if np.array_equal(shares > 0.5, predicted) else shares

"""Tables that can be counted like predictions, but whose fraction would mean nothing."""

import re

import numpy as np

from explainer.evaluation import checks
from explainer.evaluation.reading import labels
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import SAMPLE, Column, Group, first_rows
from explainer.evaluation.reading.results import Undecided, quoted
from explainer.evaluation.reading.scores import is_for_classes
from explainer.evaluation.reading.vocabulary import BINARY_PAIRS, Meaning, fold, side_of, whole_meaning

CONFUSION_MATRIX = "This looks like a confusion matrix. Give a row for each example."
REGRESSION = "These look like a regression's amounts, which have no accuracy. Give classes."
_RUN_HEADER = re.compile(r"(model|classifier|method|algorithm|checkpoint|epoch|run|seed)( ?(name|id))?")


def check_rows_are_examples(truth: Column, predictions: Group, unused: Group, choices: Choices) -> None:
    """Asks if a row may be a total, a class or an id and class, or if several models' rows are stacked."""
    guess = predictions[0]
    if not choices.scale and _is_a_row_of_shares_for_each_class(truth, predictions):
        raise Undecided(CONFUSION_MATRIX, {"Each row is one example": {"scale": "probabilities"}})
    ids_repeat = any(each.meaning == Meaning.ID and not each.is_unique for each in unused)
    for column in unused:
        is_long = column.meaning == Meaning.ID and 3 <= len(column.top.labels) <= len(column.top) / 2
        if fold(column.header) in ("count", "freq", "frequency", "n") and _pairs_differ(truth, guess):
            cause = "These rows look like totals. Give a row for each example."
        elif is_long and _pairs_differ(column, guess):
            cause = "These rows look like one for each id and class. Give a row for each example."
        elif (ids_repeat or _RUN_HEADER.fullmatch(fold(column.header))) and _repeats_for_each(column, truth):
            cause = f"The examples seem to come again for each {quoted(column.title)}. Give one at a time."
        else:
            continue
        raise Undecided(cause, {"Count each row once": {"ignore": (*choices.ignore, column.title)}})


def _is_a_row_of_shares_for_each_class(truth: Column, scores: Group) -> bool:
    """Two such rows under a header like “label” are likelier to be someone's first try."""
    if len(truth) != len(scores) or (len(truth) < 3 and whole_meaning(truth.header)):
        return False
    return truth[:] == [each.header for each in scores] and checks.are_shares(first_rows(scores))


def _pairs_differ(keys: Column, guess: Column) -> bool:
    pairs = set(zip(keys.top[:], guess.top[:], strict=True))
    return not guess.is_fractional and len(pairs) == len(keys.top)


def _repeats_for_each(column: Column, truth: Column) -> bool:
    """Whether each of the column's few values goes with the same number of rows of each true class."""
    if column.is_fractional or column.is_id or not 1 < len(column.distinct[0]) <= min(1000, len(column) / 3):
        return False
    counts = np.zeros((len(column.distinct[0]), min(len(truth.distinct[0]), 1000)), int)
    np.add.at(counts, (column.distinct[1], truth.distinct[1] % 1000), 1)
    return counts.shape[1] > 1 and bool((counts == counts[0]).all())


def could_be_features(group: Group, pool: Group, truth: Group) -> bool:
    """Whether these columns could be a data set's inputs, as nothing marks them as a model's outputs."""
    first, classes = group[0], labels.true_names(truth)
    if len(group) > 1 and not first.has_name:
        return len(truth) == 1 and _has_spare_columns_and_no_skill(group, truth[0])
    if any(each.side or side_of(each.header) or not each.has_name for each in group):
        return False
    if len(group) == 1 and _is_flag(first) and truth[0].meaning:
        return True
    if not all(each.is_numeric for each in group):
        return False
    if len(group) == 1:  # whole numbers are plainly guesses only if they are the classes, with no other input
        has_company = any(each.is_numeric and not each.is_id for each in pool if each not in group)
        return not first.is_fractional and (has_company or first.labels != classes)
    rows = first_rows(group)
    are_measured = len(rows) >= 10 and rows.min() >= 0 and rows.max() > 1  # unlike most logits
    return (are_measured and not is_for_classes(group, classes)) or first.header in ("x0", "x1")


def _has_spare_columns_and_no_skill(group: Group, truth: Column) -> bool:
    """As with X given for y_pred: more columns than classes, and right no more often than by chance."""
    if len(truth) < 20 or not truth.are_numbers or not 0 < truth.values.max() < len(group) - 1:
        return False
    sample = np.linspace(0, len(truth) - 1, min(len(truth), SAMPLE), dtype=np.intp)
    rows, true = first_rows([each.take(sample) for each in group]), truth.values[sample]
    chance = 1 / max(2, len(set(true))) + 1 / np.sqrt(len(sample))
    return not checks.are_shares(rows) and bool(np.mean(rows.argmax(axis=1) == true) < chance)


def _is_flag(column: Column) -> bool:
    """Whether it holds 0 and 1, or yes and no, as many input features do."""
    return any(column.labels == set(pair) for pair in BINARY_PAIRS)


def truth_could_be_a_feature(truth: Column, columns: Group) -> bool:
    """Whether the one column that could be the truth may be an input, in a table that has no truth."""
    others = [each for each in columns if each is not truth]
    is_mentioned = any(side_of(each.header) and _words(each) & _words(truth) for each in others)  # p_fraud
    has_company = any(each.has_name and not side_of(each.header) and not each.is_id for each in others)
    is_headed_as_guess = any(side_of(each.header) for each in others)
    is_unmarked = not (truth.side or truth.meaning or is_mentioned)
    return is_unmarked and _is_flag(truth) and has_company and is_headed_as_guess


def _words(column: Column) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", column.header.casefold()))


def are_amounts(truth: Column, guess: Column) -> bool:
    """Whether whole numbers are mostly wrong but near, as a regression's prices or ages are."""
    if not (truth.are_numbers and guess.are_numbers) or len(truth.labels) <= 10:
        return False
    true, said = truth.top.values.astype(float), guess.top.values.astype(float)
    return bool(0 < np.median(np.abs(true - said)) < true.std() / 2)


def is_square_of_counts(columns: Group) -> bool:
    """Whether, but for any column of names and line of headings, there are as many rows as columns."""
    counts = [each for each in columns if each.is_numeric and not each.is_key and not each.side]
    if not 1 < len(counts) <= len(columns[0]) <= min(len(counts) + 1, SAMPLE):
        return False
    rows = first_rows(counts)[-len(counts) :]
    return checks.is_whole(rows) and rows.min() >= 0 and rows.max() > len(rows)

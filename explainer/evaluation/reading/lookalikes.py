"""Tables that can be counted like predictions, but whose fraction would mean nothing.

A poor fraction can raise a question here. It never chooses between two readings.
"""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import labels
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import SAMPLE, Column, Group, first_rows
from explainer.evaluation.reading.results import Undecided, quoted
from explainer.evaluation.reading.scores import is_for_classes
from explainer.evaluation.reading.vocabulary import BINARY_PAIRS, Meaning, fold, meaning, side_of

REGRESSION = "These look like a regression's amounts, which have no accuracy. Give classes."
_TOTAL_HEADER = re.compile(r"counts?|freq(uency)?|n|total|number of .*")
_RUN_WORDS = "model|clf|classifier|net|network|arch|architecture|method|algorithm|checkpoint|epoch|seed|lr"
_RUN_HEADER = re.compile(rf"({_RUN_WORDS})( ?name| ?id)?")
_FEATURE_HEADER = re.compile(r"x|(x|v|pc|feat(ure)?|pixel|dim|var|component) ?\d+")


def check_rows_are_examples(truth: Column, guess: Column, unused: Group, choices: Choices) -> None:
    """Asks if a row may be a total or an id and class, or if several models' rows are stacked."""
    if not unused and not truth.header and is_square_of_counts([truth, guess]):
        raise InputError("Head the columns y_true and y_pred.")
    for column in unused:
        if _could_be_totals(column, is_alone=len(unused) == 1) and _pairs_differ(truth, guess):
            cause = "These rows look like totals. Give a row for each example."
        elif _has_one_truth_for_each_id(column, truth) and _pairs_differ(column, guess):
            cause = "These rows look like one for each id and class. Give a row for each example."
        elif _RUN_HEADER.fullmatch(fold(column.header)) and _repeats_the_truth(column, truth):
            cause = f"The examples seem to come again for each {quoted(column.title)}. Give one at a time."
        else:
            continue
        raise Undecided(cause, {"Count each row once": {"ignore": (*choices.ignore, column.title)}})


def _pairs(first: Column, second: Column) -> Counter[tuple[str, str]]:
    return Counter(zip(first.top[:], second.top[:], strict=True))


def _pairs_differ(keys: Column, guess: Column) -> bool:
    is_score = guess.is_fractional or guess.meaning == Meaning.SCORE
    return not is_score and len(_pairs(keys, guess)) == len(keys.top)


def _could_be_totals(column: Column, is_alone: bool) -> bool:
    is_unknown = is_alone and column.header and not column.meaning and not column.side
    is_headed = is_unknown or _TOTAL_HEADER.fullmatch(fold(column.header))
    return bool(is_headed) and column.is_numeric and not column.is_counter and column.top.values.min() >= 0


def _has_one_truth_for_each_id(column: Column, truth: Column) -> bool:
    if column.meaning != Meaning.ID:
        return False
    return 3 <= len(column.top.labels) == len(_pairs(column, truth)) <= len(column.top) / 2


def _repeats_the_truth(column: Column, truth: Column) -> bool:
    """Whether each of the column's few values goes with nearly the same numbers of each true class."""
    (runs, run_of_row), (classes, class_of_row) = column.distinct, truth.distinct
    if not 1 < len(runs) <= min(1000, len(column) / 3) or len(classes) > 1000:
        return False
    counts = np.zeros((len(runs), len(classes)), int)
    np.add.at(counts, (run_of_row, class_of_row), 1)
    return bool(counts.min(axis=0).sum() >= 0.95 * counts.max(axis=0).sum())


def is_called_a_score(column: Column) -> bool:
    """As in logit_cat, or an array named “probabilities”. This app's own downloads always say so."""
    return column.header.startswith(("logit_", "prob_")) or meaning(column.source) == Meaning.SCORE


def could_be_features(group: Group, pool: Group, truth: Group) -> bool:
    """Whether these columns could be a data set's inputs, as nothing marks them as a model's outputs."""
    first, classes = group[0], labels.true_names(truth)
    if len(group) > 1 and not first.has_name:
        is_marked = len(truth) > 1 or is_called_a_score(first)
        return not is_marked and _has_spare_columns_and_no_skill(group, truth[0])
    if len(group) > 1 and _FEATURE_HEADER.fullmatch(fold(first.header)) and fold(first.header) not in classes:
        return True
    if any(each.side or side_of(each.header) or not each.has_name for each in group):
        return False
    if len(group) == 1 and _is_flag(first) and truth[0].meaning and not _mostly_agree(first, truth[0]):
        return True
    if not all(each.is_numeric for each in group):
        return False
    if len(group) == 1:  # whole numbers are plainly guesses only if they are the classes, with no other input
        has_company = any(each.is_numeric and not each.is_id for each in pool if each not in group)
        return not first.is_fractional and (has_company or first.labels != classes)
    rows = first_rows(group)
    are_measured = len(rows) >= 10 and rows.min() >= 0 and rows.max() > 1  # unlike most logits
    return are_measured and not is_for_classes(group, classes)


def _has_spare_columns_and_no_skill(group: Group, truth: Column) -> bool:
    """As with X given for y_pred: more columns than classes, and right no more often than by chance."""
    if len(truth) < 20 or not truth.are_numbers or not 0 < truth.values.max() < len(group) - 1:
        return False
    rows, true = first_rows([each.spread(SAMPLE) for each in group]), truth.spread(SAMPLE).values
    chance = 1 / max(2, len(set(true))) + 1 / np.sqrt(len(true))
    return not checks.are_shares(rows) and bool(np.mean(rows.argmax(axis=1) == true) < chance)


def truth_could_be_a_feature(truth: Column, columns: Group) -> bool:
    """Whether a column that could be the truth may be one input among others, in a table with no truth."""
    if truth.side or truth.meaning or not _is_flag(truth):
        return False
    outputs = [each for each in columns if side_of(each.header)]
    inputs = [each for each in columns if each.has_name and each not in outputs and not each.is_id]
    return len(inputs) > 1 and bool(outputs) and not any(_mostly_agree(truth, each) for each in outputs)


def _is_flag(column: Column) -> bool:
    """Whether it holds 0 and 1, or yes and no, as many input features do."""
    return any(column.labels == set(pair) for pair in BINARY_PAIRS)


def _mostly_agree(first: Column, second: Column) -> bool:
    def says_yes(column: Column) -> NDArray[np.bool_]:
        if column.is_numeric:
            return column.top.values > 0.5
        return np.isin(list(map(fold, column.top[:])), [yes for _, yes in BINARY_PAIRS])

    return bool(np.mean(says_yes(first) == says_yes(second)) >= 2 / 3)


def are_amounts(truth: Column, guess: Column) -> bool:
    """Whether whole numbers are mostly wrong, yet follow the truth, as a regression's prices or ages do."""
    if re.search("class|label", fold(truth.header)):
        return False
    if not (truth.are_numbers and guess.are_numbers):
        return bool(re.fullmatch(r"[$€£][\d,.]+", truth[0]))
    true, said = truth.top.values.astype(float), guess.top.values.astype(float)
    wrong = true != said
    if true.min() >= 10 and len(true) > 1 and not truth.labels & guess.labels:
        return True
    if wrong.mean() < 0.5 or len(set(true[wrong])) <= 10 or len(set(said[wrong])) == 1:
        return False
    return bool(np.corrcoef(true[wrong], said[wrong])[0, 1] > 3 / np.sqrt(wrong.sum()))


def is_square_of_counts(columns: Group) -> bool:
    """Whether, but for any column of names and line of headings, there are as many rows as columns."""
    counts = [each for each in columns if each.is_numeric and not each.is_key and not each.side]
    if not 1 < len(counts) <= len(columns[0]) <= min(len(counts) + 1, SAMPLE):
        return False
    rows = first_rows(counts)[-len(counts) :]
    return checks.is_whole(rows) and rows.min() >= 0 and rows.max() >= 10


def could_be_confusions(truth: Column, true_classes: NDArray, scores: NDArray) -> bool:
    """Whether there is one row for each class, and no score is negative."""
    if scores.shape != (len(truth),) * 2 or len(set(true_classes)) < len(truth) or not scores.min() >= 0:
        return False
    are_counts = checks.is_whole(scores) and scores.max() >= 10 and not checks.are_shares(scores / 100)
    is_first_try = truth.side or (len(truth) <= 3 and truth.meaning == Meaning.LABEL)  # label,cat,dog
    return are_counts or (not is_first_try and bool((np.diff(true_classes) > 0).all()))

"""What says that a column is the truth, or the predictions. That nothing looks odd is no evidence.

Each public function gives the sets of columns that have some. With none, or several, the user is asked.
"""

import re

import numpy as np

from explainer.evaluation.reading import labels, scores
from explainer.evaluation.reading.choices import Role
from explainer.evaluation.reading.columns import Column, Group, first_rows
from explainer.evaluation.reading.vocabulary import (
    BINARY_PAIRS,
    SHARE,
    TRUTH,
    Meaning,
    Side,
    fold,
    meaning,
    side_of,
    whole_meaning,
)
from explainer.evaluation.table import between_0_and_1

Candidate = tuple[Role, Group]


def could_be_labels(column: Column) -> bool:
    """Whether it holds names, or whole numbers that are not headed as something else."""
    is_other = column.is_numeric and column.meaning in (*SHARE, Meaning.WEIGHT, Meaning.OTHER)
    return not (is_other or column.is_fractional or column.labels == {""})


def share_classes(classes: frozenset[str], column: Column) -> bool:
    return 2 * len(classes & column.labels) >= max(len(classes), len(column.labels), 1)


def of_truth(pool: Group, columns: Group) -> list[Group]:
    """`pool` holds the columns that have no role yet."""
    apart = [each for each in pool if each.side == Side.TRUE]  # in a file or an array of their own
    pool = [each for each in pool if not apart or each in apart or each.meaning == Meaning.TRUE]
    one_hot = scores.one_hot_columns(pool, is_apart=bool(apart))
    if headed := _headed_as_truth([each for each in pool if each not in one_hot], columns):
        return [[each] for each in headed]
    if one_hot:
        return [one_hot]
    values = [each for each in apart if not each.is_id] or apart[-1:]
    if len(values) == 1 and (values[0].meaning != Meaning.PREDICTED or values[0].is_fractional):
        return [values]
    unheaded = [each for each in pool if could_be_labels(each) and each.meaning != Meaning.PREDICTED]
    named = [each for each in unheaded if _is_named_by_a_prediction(each, columns)]
    return [[each] for each in named or unheaded if named or _has_scores_for_its_classes(each, columns)]


def _headed_as_truth(pool: Group, columns: Group) -> Group:
    """A plain word such as "actual" outranks one such as "label"."""
    headed = [each for each in pool if each.meaning in TRUTH and each.labels != {""}]
    # In label,true,false, the column "true" holds a class's scores.
    classes = {name for each in headed if could_be_labels(each) for name in each.labels}
    headed = [each for each in headed if not (each.is_numeric and fold(each.header) in classes)] or headed
    headed = [each for each in headed if could_be_labels(each)] or headed[:1]
    guesses = [c for c in columns if c.is_output and could_be_labels(c) and not c.is_id]
    plain = [each for each in headed if each.meaning == Meaning.TRUE]
    headed = plain or [each for each in headed if not _has_a_rival(each, pool, guesses, columns)]
    return [c for c in headed if any(c.labels & guess.labels for guess in guesses)] or headed


def _has_a_rival(column: Column, pool: Group, guesses: Group, columns: Group) -> bool:
    """Words such as "class" also head input features, and "label" also heads a model's output."""
    others = [c for c in pool if c.meaning not in (*TRUTH, Meaning.PREDICTED) and could_be_labels(c)]
    if guesses:  # a rival has the classes that are predicted
        predicted = guesses[0].labels
        return not predicted <= column.labels and any(predicted == each.labels for each in others)
    if not _has_named_scores(column, columns) and any(_has_named_scores(each, columns) for each in others):
        return not column.is_numeric or any(not each.is_numeric and not each.is_id for each in others)
    has_a_twin = len(column.labels) > 1 and any(each.labels == column.labels for each in others)
    return has_a_twin and _could_be_predicted(column, columns)


def _could_be_predicted(column: Column, columns: Group) -> bool:
    """Beside a score, any label could be. A flag must follow the score, or have one that is always high."""
    shares = [each.top.values for each in columns if each.meaning in SHARE and each.is_fractional]
    combinations = (len(set(zip(column.top[:], each > 0.5, strict=True))) for each in shares)
    return bool(shares) and (not _is_flag(column) or 2 in combinations)


def _is_flag(column: Column) -> bool:
    """Whether it holds 0 and 1, or yes and no, as many input features do."""
    return any(column.labels <= set(pair) for pair in BINARY_PAIRS)


def _is_named_by_a_prediction(column: Column, columns: Group) -> bool:
    """As "churn" is by "predicted_churn", or by "churn" in the file of predictions."""

    def subject(header: str) -> set[str]:
        words = re.findall(r"[^\W_]+", header.casefold())
        return {word for word in words if not side_of(word) and word not in ("is", "has", "of")}

    own = subject(column.header) if column.has_name and not column.is_id else None
    return bool(own) and any(
        each.is_output and subject(each.header) == own for each in columns if each is not column
    )


def _has_named_scores(column: Column, columns: Group) -> bool:
    return not _is_flag(column) and bool(_named_scores(column, columns))


def _named_scores(column: Column, columns: Group) -> Group:
    """The score columns that are named after all of this column's labels, if there are any."""
    for group in scores.named_groups([each for each in columns if each is not column], column.labels):
        if column.labels <= set(map(fold, labels.from_headers(group, Meaning.SCORE, column.labels))):
            return group
    return []


def _has_scores_for_its_classes(column: Column, columns: Group) -> bool:
    """A column that always holds the winner of those scores may be the model's own label."""
    if len(column.labels) < 2 or (column.is_numeric and (column.is_id or _is_flag(column))):
        return False
    if not (group := _named_scores(column, columns)):
        return False
    names = labels.from_headers(group, Meaning.SCORE, column.labels)
    return labels.positions(column.top[:], names) != first_rows(group).argmax(axis=1).tolist()


def of_predictions(pool: Group, truth: Group) -> list[Candidate]:
    """Predicted classes and sets of scores that say what they are, or else scores that only look it."""
    classes = labels.true_names(truth)
    groups = scores.arrays_in(pool) or scores.named_groups(pool, classes)
    sure = [each for each in groups if _are_scores(each, pool, truth)]
    taken = {column for group in sure for column in group}
    guesses = _headed_as_guesses([each for each in pool if each not in taken], truth[0], classes, bool(sure))
    if guesses:  # other numbers then count only as the scores that these guesses came from
        named = [each for each in sure if each[0].side or scores.names_classes(each, classes)]
        unnamed = [each for each in sure or [scores.shares_in(pool)] if each and each not in named]
        won = [c for c in unnamed if np.array_equal(first_rows(c).argmax(axis=1), guesses[0].top.values)]
        return [(Role.SCORE, each) for each in named + won] + [(Role.PREDICTED, [each]) for each in guesses]
    if groups:
        return [(Role.SCORE, each) for each in sure]
    return [(Role.SCORE, each) for each in _unnamed_scores(pool, truth) or _lone_scores(pool, classes)]


def _are_scores(group: Group, pool: Group, truth: Group) -> bool:
    """Whether columns that belong together are a score for each class, and not rankings or inputs."""
    first, classes = group[0], labels.true_names(truth)
    is_all = all(each in group or each.header == "name" for each in pool)
    if is_all and scores.are_headed_as_scores(group) and scores.names_classes(group, classes):
        return True
    if meaning(first.source) == Meaning.SCORE or (len(truth) == len(group) and not first.header):
        return True  # an array named "logits", or one in the shape of the one-hot rows
    if scores.could_be_class_numbers(group, truth[0]):
        return False
    if scores.are_ranked(group) and truth[0].is_numeric and _other_guesses(pool, group, classes):
        return False
    if first.has_name:
        return scores.are_for_each_class(group, classes)
    return _is_as_wide_as_the_classes(group, truth)


def _is_as_wide_as_the_classes(group: Group, truth: Group) -> bool:
    """Spare columns suggest X in place of y_pred, unless they look like logits or shares."""
    first, classes = group[0], labels.true_names(truth)
    needed = float(truth[0].values.max()) + 1 if truth[0].are_numbers else len(classes)
    spare, rows = len(group) - needed, first_rows(group)
    if len(truth) > 1 or spare < 1 or scores.shares_in(group) or len(first) < 3 * len(group):
        return True
    return bool(rows.min() < 0) and (spare <= 1 + len(group) / 20 or len(first) < 5 * len(group))


def _other_guesses(pool: Group, group: Group, classes: frozenset[str]) -> Group:
    rest = [each for each in pool if each not in group and could_be_labels(each) and not each.is_id]
    return [each for each in rest if share_classes(classes, each)]


def _headed_as_guesses(pool: Group, truth: Column, classes: frozenset[str], has_scores: bool) -> Group:
    """In a file of predictions, the header may also be the truth's own, or any if the rest are ids."""
    values = [each for each in pool if not each.is_id] or [
        each for each in pool[-1:] if each.side and not has_scores
    ]
    headed = []
    for column in filter(could_be_labels, values):
        is_like_truth = column.meaning in TRUTH or (
            column.has_name and fold(column.header) == fold(truth.header)
        )
        is_apart = column.side == Side.PREDICTED and (is_like_truth or values == [column])
        if column.meaning == Meaning.PREDICTED or (is_apart and column.meaning != Meaning.TRUE):
            headed.append(column)
    # A column in other words than the truth's, such as LABEL_2 for 2, counts only if nothing else does.
    return [each for each in headed if each.labels & classes] or ([] if has_scores else headed)


def _unnamed_scores(pool: Group, truth: Group) -> list[Group]:
    """A column for each class, whose headers do not say so."""
    classes = labels.true_names(truth)
    groups = [each for each in scores.unnamed_groups(pool) if len(each) >= len(classes)]
    if not groups or scores.could_be_class_numbers(groups[0], truth[0]):
        return []
    group = groups[0]
    is_all = all(each in group or each.is_id or each.meaning == Meaning.OTHER for each in pool)
    if group == scores.shares_in(pool) and (group[0].side or is_all or len(group) == len(classes)):
        return [] if scores.are_ranked(group) and _other_guesses(pool, group, classes) else [group]
    if not is_all:
        return []
    if group[0].side == Side.PREDICTED:  # the whole of a file of predictions
        if group[0].has_name:
            return [group] if scores.are_for_each_class(group, classes) else []
        return [group] if _are_scores(group, pool, truth) else []
    return [group] if _follow_numbered_classes(group, truth) else []


def _follow_numbered_classes(group: Group, truth: Group) -> bool:
    """As in label,cat,dog with the labels 0 and 1: each column is the highest in its own class's rows."""
    if len(truth) > 1 or not truth[0].are_numbers or truth[0].labels != set(map(str, range(len(group)))):
        return False
    if any(side_of(each.header) or each.header[-1:].isdigit() for each in group):  # as in x1, x2 or x, y
        return False
    if len(group) == 2 and truth[0].position > group[0].position:  # as a data set ends with its outcome
        return False
    rows, true = first_rows(group), truth[0].top.values
    return all(rows[true == at].clip(-1e300, 1e300).sum(axis=0).argmax() == at for at in np.unique(true))


def _lone_scores(pool: Group, classes: frozenset[str]) -> list[Group]:
    """The one score of a binary model."""
    numeric = [each for each in pool if each.is_numeric and not each.is_id]
    # In label,cat,dog an empty dog is a fault to name. It does not make cat a binary model's score.
    empty = [each for each in pool if not each.meaning and each.top.labels == {""}]
    if named := [[c, *empty] for c in numeric if c.has_name and scores.class_of(c) in classes]:
        return named
    headed = [each for each in numeric if each.meaning in (*SHARE, Meaning.PREDICTED)]
    headed = [each for each in headed if not _could_be_another_kind_of_score(each)]
    headed = headed or [each for each in numeric if each.side == Side.PREDICTED and len(numeric) == 1]
    # Beside a column of classes, a score may be that column's confidence.
    others = _other_guesses(pool, headed, classes)
    if others and (len(classes) > 2 or any(not each.is_numeric for each in others)):
        return []
    return [[each] for each in headed if not others or each.top.values.min() < 0.5]


def _could_be_another_kind_of_score(column: Column) -> bool:
    """A "credit score" is an input, though a "risk score" from 0 to 1 is a model's."""
    is_said = whole_meaning(column.header) or re.search(
        "prob|logit|pred|model|decision", column.header.lower()
    )
    return not is_said and not between_0_and_1(column.top.values).all()

"""A fraction means something only if each row is one example, and its labels are classes."""

import re

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import frames, limits
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import SAMPLE, Column, Group
from explainer.evaluation.reading.results import Undecided, abridged, quoted
from explainer.evaluation.reading.roles import Roles
from explainer.evaluation.reading.scores import is_exported
from explainer.evaluation.reading.vocabulary import COUNT, RUN, Meaning, fold
from explainer.evaluation.table import PredictionTable

_MOST_OTHERS = 30  # a run or an id sits at one end of a wide table
_TOO_MANY_FOR_LUCK = 12  # rows
_WHOLE = {"Yes, it is the whole test": {"layout": "rows"}}
_WITH_UNIT = r"[\d,.]+ ?[^\W\d]+"  # as in "52 years"
_ONCE = {"Count each row once": {"layout": "rows"}}


def check(roles: Roles, choices: Choices) -> None:
    """Asks, unless the user has already said what the rows are."""
    truth, guess = roles[Role.TRUE][0], (roles[Role.SCORE] or roles[Role.PREDICTED])[0]
    others = [each for each in roles[Role.NAME] + roles[Role.IGNORE] if each.title not in choices.ignore]
    if choices.layout or choices.count or (_is_a_download(roles) and all(c.header == "name" for c in others)):
        return
    if truth.header == guess.header == "count":  # as value_counts() heads them
        raise InputError(frames.TOTALS)
    for column in abridged(others, _MOST_OTHERS):
        if roles[Role.PREDICTED] and _could_be_counts(column, len(others)) and _pairs_differ(truth, guess):
            question = f"These rows look like totals. Does {quoted(column.title)} count the examples in each?"
            raise Undecided(question, {"Yes, it counts them": {"count": (column.title,)}} | _ONCE)
        if _is_a_repeated_id(column, truth) or _is_a_run(column, truth):
            question = f"Going by {quoted(column.title)}, the same examples come more than once."
            raise Undecided(f"{question} Should every row count? If not, give one row for each.", _ONCE)
        if not column.is_numeric and _has_training_rows(column):
            question = f"Going by {quoted(column.title)}, training rows are mixed with test rows."
            raise Undecided(f"{question} Should every row count? If not, give the test rows alone.", _ONCE)
    is_said = choices.predicted or choices.classes or len(roles[Role.TRUE]) > 1
    if roles[Role.PREDICTED] and not is_said and not _are_classes(truth, guess, others):
        question = "Are these numbers classes? Totals by class and a regression's amounts have no accuracy."
        raise Undecided(question, {"They are classes": {"layout": "rows"}})


def check_result(table: PredictionTable, roles: Roles, choices: Choices, stated: list[float]) -> None:
    """Asks about outcomes that a test hardly ever has, but that a table made from one always has."""
    truth, scores, rows = roles[Role.TRUE][0], roles[Role.SCORE], len(table)
    if _is_a_download(roles) or choices.layout or choices.count or choices.classes:
        return
    if stated and all(abs(each - table.accuracy) > 0.011 for each in stated):
        question = f"The text gives an accuracy of {stated[-1]:.4g}, which these rows do not come to."
        raise Undecided(f"{question} Are they the whole test?", _WHOLE)
    if table.correct == 0 and not scores and rows > 4:
        raise Undecided("No row is right. Is this the whole test, and not only its mistakes?", _WHOLE)
    if rows < _TOO_MANY_FOR_LUCK:
        return
    # A file of predictions may head the winning class "label".
    could_be_output = truth.meaning == Meaning.LABEL and not (choices.true or truth.side)
    if table.correct == rows and scores and could_be_output:
        question = f"In every row, {quoted(truth.title)} is the class that wins. Is it the true class?"
        raise Undecided(question, {"Yes, it is not the model's own answer": {"true": (truth.title,)}})
    is_crowded = not scores and 2 * len(table.classes) < rows <= len(table.classes) ** 2
    if is_crowded and len(np.unique(table.truth * len(table.classes) + table.predicted)) == rows:
        raise Undecided("Each pair of classes comes only once. Is this the whole test?", _WHOLE)


def repeated_by_count(roles: Roles) -> Roles:
    """A row of totals becomes as many rows as it counts."""
    if not roles[Role.COUNT]:
        return roles
    (column,) = roles[Role.COUNT]
    counts = column.numbers()
    if not checks.is_whole(counts) or counts.min() < 0 or not counts.any():
        raise InputError(f"The counts in {column.where} must be whole numbers, and none may be negative.")
    limits.check_shape(int(counts.astype(float).clip(max=1e12).sum()), sum(map(len, roles.values())))
    rows = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
    return {role: [each.take(rows) for each in columns] for role, columns in roles.items()}


def _is_a_download(roles: Roles) -> bool:
    """Whether the headers are those that this app writes, which says what the rows are."""
    return roles[Role.TRUE][0].header == "label_index" or is_exported(roles[Role.SCORE])


def _different_pairs(first: Column, second: Column) -> int:
    return len(set(zip(first.top[:], second.top[:], strict=True)))


def _pairs_differ(truth: Column, guess: Column) -> bool:
    return _different_pairs(truth, guess) == len(truth.top)


def _could_be_counts(column: Column, spare_columns: int) -> bool:
    is_unknown = spare_columns == 1 and column.header and not column.meaning and not column.side
    is_whole = column.is_numeric and not column.is_fractional and not column.is_counter
    is_share = column.is_numeric and fold(column.header) in ("pct", "percent", "proportion")
    is_headed = is_unknown or COUNT.fullmatch(fold(column.header))
    return bool(is_share or (is_headed and is_whole)) and column.top.values.min() >= 0


def _is_a_repeated_id(column: Column, truth: Column) -> bool:
    """An index counts too: pd.concat repeats it."""
    if column.meaning != Meaning.ID and (column.header or column.source or column.position > 1):
        return False
    return 3 <= len(column.top.labels) == _different_pairs(column, truth) <= 0.6 * len(column.top)


def _has_training_rows(column: Column) -> bool:
    splits = {name.removesuffix("ing") for name in column.spread(2000).labels}
    return (
        len(splits) < 5 and "train" in splits and bool(splits & {"test", "val", "valid", "validation", "dev"})
    )


def _is_a_run(column: Column, truth: Column) -> bool:
    """Whether each of its few values, such as models or thresholds, goes with the same examples."""
    is_named = RUN.fullmatch(fold(column.header))
    if not is_named and not 1 < len(column.spread(SAMPLE).labels) <= min(20, len(column) / 8):
        return False
    (runs, run_of_row), (classes, class_of_row) = column.distinct, truth.distinct
    if not 1 < len(runs) <= min(1000, len(column) / 3) or len(classes) > 1000:
        return False
    if not is_named:  # then the labels must repeat exactly, in an order that no sorting or dealing gives
        first, second = (class_of_row[run_of_row == run] for run in (0, 1))
        return np.array_equal(first, second) and len(set(np.diff(first))) > 2
    counts = np.zeros((len(runs), len(classes)), int)
    np.add.at(counts, (run_of_row, class_of_row), 1)
    return bool(counts.min(axis=0).sum() >= 0.95 * counts.max(axis=0).sum())


def _are_classes(truth: Column, guess: Column, others: Group) -> bool:
    """Names are classes. Numbers are if they lie in a short range or often agree, and are no totals."""
    if all(re.fullmatch(_WITH_UNIT, each[0]) for each in (truth, guess)) and len(truth.top.labels) > 5:
        return truth.top.labels >= guess.top.labels
    if not (truth.are_numbers and guess.are_numbers) or truth.is_fractional:
        return not re.fullmatch(r"[$€£][\d,.]+", truth[0])
    true, said = (each.spread(2000).values.astype(float).clip(-1e300, 1e300) for each in (truth, guess))
    true, said = true[true != -100], said[true != -100]
    if not len(true) or not checks.is_whole(np.r_[true, said]):
        return True  # the checks will name the fault
    low, high, agreement = min(true.min(), said.min()), max(true.max(), said.max()), np.mean(true == said)
    # Totals of the truth and of the predictions have one sum, and often a column that names each class.
    is_keyed = any(c.is_unique and (c.meaning == Meaning.LABEL or not re.search(r"\d", c[0])) for c in others)
    if true.sum() == said.sum() and high > 2 and (is_keyed or (low > 0 and high >= len(true))):
        return False
    is_short = high <= 10 or (high - low <= 10 and len(true) > 2 * (high - low) and agreement > 0)
    is_headed = re.search("class|label", fold(truth.header)) and not is_keyed and (low <= 1 or high > 100)
    return bool(is_short or is_headed or agreement >= (0.5 if is_keyed else 0.35))

"""A fraction means something only if each row is one example, and its labels are classes."""

import re

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import frames, limits
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import Column, Group
from explainer.evaluation.reading.results import Undecided, Ways, abridged, quoted
from explainer.evaluation.reading.roles import Roles
from explainer.evaluation.reading.vocabulary import COUNT, Meaning, fold

_MOST_SPARE_COLUMNS = 30
_WITH_UNIT = re.compile(r"[\d,.]+ ?[^\W\d]+")  # as in "52 years"
_PRICE = re.compile(r"[$€£][\d,.]+")


def check(roles: Roles, choices: Choices) -> None:
    """Asks, unless the user has already said what the rows are."""
    if choices.layout or choices.count:
        return
    truth, guess = roles[Role.TRUE][0], (roles[Role.SCORE] or roles[Role.PREDICTED])[0]
    if truth.header == guess.header == "count":  # as value_counts() heads them
        raise InputError(frames.TOTALS)
    if roles[Role.SCORE]:
        return
    spare = spare_columns(roles, choices)
    counts = [each for each in spare if _could_be_counts(each, is_alone=len(spare) == 1)]
    if counts and different_pairs(truth, guess) == len(truth.top):
        question = f"Does {quoted(counts[0].title)} say how many examples each row stands for?"
        ways: Ways = {
            "Yes, the rows are totals": {"count": (counts[0].title,)},
            "No, each row is one example": {"layout": "rows"},
        }
        raise Undecided(question, ways)
    is_said = choices.predicted or choices.classes or len(roles[Role.TRUE]) > 1
    if not is_said and not _are_classes(truth, guess, spare):
        cause = "These numbers look like totals or a regression's amounts, which have no accuracy."
        raise Undecided(f"{cause} Are they classes?", {"Yes, they are classes": {"layout": "rows"}})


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


def spare_columns(roles: Roles, choices: Choices) -> Group:
    """Those that are not counted, and that the user has not waved away."""
    spare = [each for each in roles[Role.NAME] + roles[Role.IGNORE] if each.title not in choices.ignore]
    return abridged(spare, _MOST_SPARE_COLUMNS)


def different_pairs(first: Column, second: Column) -> int:
    """Among the first rows."""
    return len(set(zip(first.top[:], second.top[:], strict=True)))


def _could_be_counts(column: Column, is_alone: bool) -> bool:
    if not column.is_numeric or not column.top.values.min() >= 0:
        return False
    if fold(column.header) in ("pct", "percent", "proportion"):
        return True
    is_unexplained = is_alone and column.header and not column.meaning and not column.side
    is_headed = is_unexplained or COUNT.fullmatch(fold(column.header))
    return bool(is_headed) and not column.is_fractional and not column.is_counter


def _are_classes(truth: Column, guess: Column, spare: Group) -> bool:
    """Names are classes, unless they are amounts with a unit."""
    if all(_WITH_UNIT.fullmatch(each[0]) for each in (truth, guess)) and len(truth.top.labels) > 5:
        return truth.top.labels >= guess.top.labels
    if truth.are_numbers and guess.are_numbers and not truth.is_fractional:
        return _are_class_numbers(truth, guess, spare)
    return not _PRICE.fullmatch(truth[0])


def _are_class_numbers(truth: Column, guess: Column, spare: Group) -> bool:
    """Whole numbers are classes if they lie in a short range, are headed as classes, or often agree."""
    true, said = (each.spread(2000).values.astype(float).clip(-1e300, 1e300) for each in (truth, guess))
    true, said = true[true != -100], said[true != -100]
    if not len(true) or not checks.is_whole(np.r_[true, said]):
        return True  # the checks will name the fault
    low, high, agreement = min(true.min(), said.min()), max(true.max(), said.max()), np.mean(true == said)
    # Totals of the truth and of the predictions have one sum, and often a column that names each class.
    is_keyed = any(c.is_unique and (c.meaning == Meaning.LABEL or not re.search(r"\d", c[0])) for c in spare)
    if true.sum() == said.sum() and high > 2 and (is_keyed or (low > 0 and high >= len(true))):
        return False
    is_short = high <= 10 or (high - low <= 10 and len(true) > 2 * (high - low) and agreement > 0)
    is_headed = re.search("class|label", fold(truth.header)) and not is_keyed and (low <= 1 or high > 100)
    return bool(is_short or is_headed or agreement >= (0.5 if is_keyed else 0.35))

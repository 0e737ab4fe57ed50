"""Which columns of numbers belong together, one for each class."""

import re
from collections import Counter, defaultdict
from itertools import product

import numpy as np

from explainer.evaluation import checks
from explainer.evaluation.reading import labels
from explainer.evaluation.reading.columns import Column, Group, first_rows
from explainer.evaluation.reading.vocabulary import Meaning, fold, split_affix, whole_meaning
from explainer.evaluation.table import between_0_and_1


def class_of(column: Column) -> str:
    return fold(split_affix(column.header, Meaning.SCORE)[1])


def one_hot_columns(pool: Group, is_apart: bool) -> Group:
    """The columns that hold the truth as one-hot rows, if any do. `is_apart`: the pool is a file of truth."""
    numeric = [each for each in pool if each.is_numeric and not each.is_id]
    for family in _families(numeric, Meaning.TRUE):
        if _sum_to_one(family) or not any(whole_meaning(each.header) for each in family):
            return family
    if is_apart and len(numeric) > 1:
        are_flags = all(each.top.labels <= {"0", "1"} and not each.meaning for each in numeric)
        return numeric if are_flags or _sum_to_one(numeric) or not any(c.has_name for c in numeric) else []
    runs = [run for run in (numeric[: len(numeric) // 2], numeric) if len({c.meaning for c in run}) == 1]
    return next((run for run in runs if len(run) > 1 and checks.is_one_hot(first_rows(run))), [])


def arrays_in(pool: Group) -> list[Group]:
    """Each matrix of numbers that was given as the predictions."""
    arrays = defaultdict(list)
    for column in pool:
        if column.side and not column.header and (column.block is not None or column.source != column.side):
            arrays[column.source].append(column)
    return [array for array in arrays.values() if len(array) > 1 and array[-1].is_numeric]


def named_groups(pool: Group, classes: frozenset[str]) -> list[Group]:
    """Columns whose headers make them a set: the classes' own names, or a family such as p_0 and p_1."""
    numeric = [each for each in pool if each.is_numeric or each.labels == {""}]
    named = [each for each in numeric if each.header and fold(each.header) in classes]
    others = [each for each in numeric if each not in named]
    families = _families(others, Meaning.SCORE) or _around_class_names(others, classes)
    groups = []
    for family in [each for each in families if names_classes(each, classes)] or ([] if named else families):
        # pred_label and prob_max have meanings of their own, and may name no class.
        odd = [each for each in family if whole_meaning(each.header) and whole_meaning(class_of(each))]
        groups += _variants([each for each in family if each not in odd or class_of(each) in classes], family)
    if len(named) > 1 or (named and not groups and (len(classes) != 2 or _sum_to_one(numeric))):
        groups += _variants(named, numeric)
    return groups


def unnamed_groups(pool: Group) -> list[Group]:
    """The sets of columns that could be scores, whatever their headers. Shares leave only one."""
    return _variants([], [each for each in pool if each.is_numeric and not each.is_id])


def shares_in(pool: Group) -> Group:
    """The columns whose rows each sum to 1, or to 100, if there are any."""
    return next((each for each in unnamed_groups(pool) if _sum_to_one(each) and each[0].is_fractional), [])


def are_headed_as_scores(group: Group) -> bool:
    """Such headers leave no doubt, even over whole numbers that could be classes or counts."""
    return all(each.header.startswith(("logit_", "prob_")) for each in group)


def names_classes(group: Group, classes: frozenset[str]) -> bool:
    return bool(classes & set(map(fold, labels.from_headers(group, Meaning.SCORE, classes))))


def are_for_each_class(group: Group, classes: frozenset[str]) -> bool:
    """Whether the headers or the values show one score a class, and not one for each of several models."""
    if names_classes(group, classes) or _sum_to_one(group):
        return True
    could_be_models = len(classes) <= 2 and between_0_and_1(first_rows(group)).all()
    return len(group) == len(classes) and not could_be_models


def are_ranked(group: Group) -> bool:
    """Whether every row falls from left to right, as the shares of a model's best few classes do."""
    could_be = group[0].has_name and group[0].is_fractional and len(group[0]) > 2
    return could_be and not (np.diff(first_rows(group).clip(-1e300, 1e300)) > 0).any()


def could_be_class_numbers(group: Group, truth: Column) -> bool:
    """Whether these may be lists of classes: a model's best few, or the guesses of several models."""
    if group[0].is_fractional or not truth.are_numbers or len(truth) < 3:
        return False
    rows = first_rows(group)
    if not checks.is_whole(rows) or rows.min() < 0 or checks.is_one_hot(rows):
        return False
    if len(group) > 10 and len(set(rows[0])) < len(group):  # too many for models, and no ranking repeats
        return False
    return bool(rows.max() <= max(truth.values.max(), len(group) - 1) or truth.values.max() > len(group))


def _sum_to_one(group: Group) -> bool:
    rows = first_rows(group)
    rows = rows[~np.isnan(rows).any(axis=1)]
    return len(group) > 1 and len(rows) > 0 and (checks.are_shares(rows) or checks.are_shares(rows / 100))


def _families(columns: Group, kind: Meaning) -> list[Group]:
    """Columns with the same known word on the same side of their names."""
    families = defaultdict(list)
    for column in columns:
        affix = split_affix(column.header, kind)[0]
        families[affix, affix in fold(column.header)[: len(affix) + 1]].append(column)
    return [family for (affix, _), family in families.items() if affix and len(family) > 1]


def _around_class_names(columns: Group, classes: frozenset[str]) -> list[Group]:
    """Columns that put any same text around the classes' names, such as net.cat and net.dog."""
    frames = Counter[tuple[str, str]]()
    for header in (column.header[:100] for column in columns if column.is_fractional):
        words = list(re.finditer(r"[^\W_]+", header))
        spans = ((first.start(), last.end()) for first, last in product(words, words))
        frames.update((header[:at], header[end:]) for at, end in spans if fold(header[at:end]) in classes)
    shared = [frame for frame, uses in frames.items() if uses > 1 and 2 * uses > min(len(classes), 4)]
    return [[c for c in columns if c.header.startswith(a) and c.header.endswith(b)] for a, b in shared]


def _variants(sure: Group, columns: Group) -> list[Group]:
    """The ways to add other columns to those that are surely scores, likeliest first."""
    sizes = [np.abs(each.top.values) for each in sure or columns if each.is_fractional]
    reach = 10 + 3 * max((float(each[np.isfinite(each)].max(initial=0)) for each in sizes), default=np.inf)
    core = set(sure)
    every = [each for each in columns if each in core or _could_be_scores(each, reach)]
    if len(sure) > 1:  # fractions amid the scores are scores too
        amid = every[every.index(sure[0]) : every.index(sure[-1])]
        core |= {each for each in amid if each.is_fractional and not each.meaning}
    plain = [each for each in every if each in core or not each.meaning]
    fractional = [each for each in plain if each in core or each.is_fractional]
    variants = [plain, every, fractional, [each for each in plain if each in core]]
    # Shares sum to 1, which tells exactly which columns belong.
    for variant in (every, *variants, every[1:], every[:-1]):
        if len(variant) > 1 and core <= set(variant) and _sum_to_one(variant):
            return [variant]
    return [list(each) for each in dict.fromkeys(map(tuple, variants)) if len(each) > 1]


def _could_be_scores(column: Column, reach: float) -> bool:
    """Not a setting that never changes, a column of gaps, an id, or whole numbers far above the scores."""
    values = column.top.values
    if (column.meaning and len(column.top.labels) == 1 < len(column)) or np.isnan(values).mean() > 0.5:
        return False
    return column.is_fractional or not (column.meaning or column.is_id or np.nanmax(values) > reach)

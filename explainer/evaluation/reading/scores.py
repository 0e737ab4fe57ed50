"""Which columns of numbers belong together, one for each class."""

import re
from collections import Counter, defaultdict

import numpy as np

from explainer.evaluation import checks
from explainer.evaluation.reading import labels
from explainer.evaluation.reading.columns import Column, first_rows
from explainer.evaluation.reading.vocabulary import Meaning, fold, split_affix, whole_meaning
from explainer.evaluation.table import between_0_and_1

Group = list[Column]

_SAID_TO_BE_SCORES = (Meaning.SCORE, Meaning.CONFIDENCE, Meaning.PREDICTED)


def is_id(column: Column) -> bool:
    """Whether a column names the rows. A few labels may differ by chance, so then it needs a hint."""
    if not column.is_unique or column.meaning in (Meaning.TRUE, Meaning.LABEL):
        return False
    is_index = column.is_counter and column.position == 0 and column.block is None
    if column.meaning == Meaning.PREDICTED:
        return len(column) > 20
    return column.meaning == Meaning.ID or is_index or len(column) > (3 if column.header else 20)


def one_hot_columns(pool: Group, is_apart: bool) -> Group:
    """The columns that hold the truth as one-hot rows, if any do."""
    numeric = [each for each in pool if each.is_numeric and not is_id(each)]
    for family in _families(numeric, Meaning.TRUE).values():
        if len(family) > 1 and (_sum_to_one(family) or not any(whole_meaning(c.header) for c in family)):
            return family
    if is_apart:
        are_flags = all(each.top.labels <= {"0", "1"} and not each.meaning for each in numeric)
        is_matrix = all(not each.header or each.header.isdecimal() for each in numeric)
        if len(pool) == 2 and pool[0].is_unique and pool[0].block is None and not _sum_to_one(pool):
            return []  # ids and labels
        return numeric if len(numeric) > 1 and (is_matrix or are_flags or _sum_to_one(numeric)) else []
    half = numeric[: len(numeric) // 2]
    is_all = len(numeric) > 1 and checks.is_one_hot(first_rows(numeric))
    return half if len(half) > 1 and checks.is_one_hot(first_rows(half)) else numeric if is_all else []


def named_groups(pool: Group, classes: frozenset[str]) -> list[Group]:
    """Scores that say so: an array of them, a family such as p_cat and p_dog, or the classes' own names."""
    arrays = defaultdict(list)
    for column in pool:
        if column.side and not column.header and (column.block is not None or column.source != column.side):
            arrays[column.source].append(column)
    if found := [array for array in arrays.values() if len(array) > 1 and array[-1].is_numeric]:
        return found
    numeric = [each for each in pool if each.is_numeric or each.labels == {""}]
    named = [each for each in numeric if each.header and fold(each.header) in classes]
    families = _families([each for each in numeric if each not in named], Meaning.SCORE)
    families = [each for each in families.values() if len(each) > 1] or _unknown_families(numeric, classes)
    families = [each for each in families if is_for_classes(each, classes)] or ([] if named else families)
    groups = []
    for family in families:
        # pred_label and prob_max have meanings of their own, and may name no class.
        core = [each for each in family if not _has_two_meanings(each) or _class_of(each) in classes]
        groups += _variants(core, family) if len(core) > 1 else []
    if len(named) > 1 or (named and not groups and len(classes) != 2):
        groups += _variants(named, numeric)
    return groups


def unnamed_groups(pool: Group, classes: frozenset[str]) -> list[Group]:
    """Scores that are known only by being numbers: one for each class, or a binary model's lone score."""
    numeric = [each for each in pool if each.is_numeric]
    lone = [each for each in numeric if each.header and _class_of(each) in classes]
    lone = lone or [each for each in numeric if each.meaning in _SAID_TO_BE_SCORES and not is_id(each)]
    groups = _variants([], numeric, len(classes))
    if len(groups) == 1 and _sum_to_one(groups[0]):
        return groups
    if lone:
        groups = [each for each in groups if len(each) == len(classes) and not set(each) & set(lone)]
        return groups if groups and len(classes) > 2 else [[each] for each in lone] + groups
    fractional = [each for each in numeric if each.is_fractional and each.meaning is None]
    if len(fractional) == 1 and (len(classes) <= 2 or not groups):
        return [*groups, fractional]
    return groups


def rival_models(groups: list[Group], classes: frozenset[str]) -> list[Group]:
    """Two probabilities that do not sum to 1 may be two binary models' scores, not two classes'."""
    for group in groups:
        is_headed = all(each.header and not each.header.isdecimal() for each in group)
        if len(classes) == 2 and len(group) > 1 and is_headed and not is_for_classes(group, classes):
            if between_0_and_1(first_rows(group)).all() and all(each.is_fractional for each in group):
                return [[each] for each in group if [each] not in groups]
    return []


def is_for_classes(group: Group, classes: frozenset[str]) -> bool:
    """Whether the headers or the values show that there is a column for each class."""
    names = labels.from_headers(group, Meaning.SCORE, classes)
    return not names or bool(classes & set(map(fold, names))) or _sum_to_one(group)


def are_ranked(group: Group) -> bool:
    rows = first_rows(group)
    return bool((rows[:, :-1] >= rows[:, 1:]).all())


def lead_to(group: Group, predicted: Column) -> bool:
    return len(group) > 1 and np.array_equal(first_rows(group).argmax(axis=1), predicted.top.values)


def _class_of(column: Column) -> str:
    return fold(split_affix(column.header, Meaning.SCORE)[1])


def _has_two_meanings(column: Column) -> bool:
    return bool(whole_meaning(column.header) and whole_meaning(_class_of(column)))


def _sum_to_one(group: Group) -> bool:
    rows = first_rows(group)
    rows = rows[~np.isnan(rows).any(axis=1)]
    return len(group) > 1 and len(rows) > 0 and (checks.are_shares(rows) or checks.are_shares(rows / 100))


def _families(columns: Group, kind: Meaning) -> dict[str, Group]:
    families = defaultdict(list)
    for column in columns:
        if affix := split_affix(column.header, kind)[0]:
            families[affix].append(column)
    return families


def _unknown_families(columns: Group, classes: frozenset[str]) -> list[Group]:
    """Columns that put the same text before or after the classes' names, such as net.cat and net.dog."""
    names = {name for name in classes if not name.isdecimal()}
    frames = Counter[tuple[str, str]]()
    for header in (column.header for column in columns):
        for gap in re.finditer(r"[\W_]+", header):
            frames[header[: gap.end()], ""] += fold(header[gap.end() :]) in names
            frames["", header[gap.start() :]] += fold(header[: gap.start()]) in names
    shared = [frame for frame, uses in frames.items() if uses > 1]
    return [
        [c for c in columns if c.header.startswith(start) and c.header.endswith(end)] for start, end in shared
    ]


def _variants(core: Group, columns: Group, count: int = 0) -> list[Group]:
    """The ways to add other columns to those that are surely scores. `count` is the number of classes."""
    fractional = [each for each in core or columns if each.is_fractional]
    sizes = np.abs(first_rows(fractional)) if fractional else np.array([np.inf])
    reach = 3 * float(sizes[np.isfinite(sizes)].max(initial=0)) + 10 if fractional else np.inf
    sure = set(core)

    def could_be_scores(column: Column) -> bool:
        if 2 * np.isnan(column.top.values).sum() > len(column.top):
            return False
        if column.is_fractional:
            return not column.meaning or len(column.top.labels) > 1 or len(column) == 1
        is_counter = column.is_counter and (len(column) > 3 or is_id(column))
        return column.meaning is None and not is_counter and np.nanmax(column.top.values) <= reach

    every = [each for each in columns if each in sure or could_be_scores(each)]
    if len(core) > 1:  # a column amid the scores is one of them, whatever its name
        amid = every[every.index(core[0]) : every.index(core[-1]) + 1]
        core = [each for each in amid if each in sure or (each.is_fractional and not each.meaning)]
        sure = set(core)
    plain = [each for each in every if each in sure or each.meaning is None]
    variants = [plain, every, core or [each for each in plain if each.is_fractional]]
    if count > 1 and any(each.header and not each.header.isdecimal() for each in plain):
        variants += [plain[:count], plain[-count:]]
    # Shares sum to 1, which tells exactly which columns belong.
    for variant in (every, *variants, every[1:], every[:-1]):
        if len(variant) > 1 and sure <= set(variant) and _sum_to_one(variant):
            return [variant]
    return [list(each) for each in dict.fromkeys(map(tuple, variants)) if len(each) > 1]

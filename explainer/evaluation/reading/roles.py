"""Which columns hold the truth, which the predictions, and which are neither."""

from collections import Counter

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.reading import labels, scores
from explainer.evaluation.reading.choices import ONE_COLUMN_ROLES, Choices, Role
from explainer.evaluation.reading.columns import Column, Side, first_rows, side_of
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.scores import Group
from explainer.evaluation.reading.vocabulary import Meaning, fold, meaning
from explainer.evaluation.table import between_0_and_1

Roles = dict[Role, list[Column]]

_MOST_CANDIDATES = 6
_TRUTH = (Meaning.TRUE, Meaning.LABEL)
_SHARE = (Meaning.CONFIDENCE, Meaning.SCORE)
_ANSWERS = {Role.TRUE: "The truth is", Role.PREDICTED: "The prediction is", Role.SCORE: "The scores are"}


def assign(roles: Roles, columns: list[Column], choices: Choices, may_swap: bool) -> None:
    """Fill `roles` with those that the user chose, and then with the others."""
    roles |= {role: [c for title in getattr(choices, role) for c in _find(columns, title)] for role in Role}
    for column, uses in Counter(column for each in roles.values() for column in each).items():
        if uses > 1:
            raise InputError(f"The column {quoted(column.title)} is chosen twice. Give it one role.")
    if crowded := [role for role in ONE_COLUMN_ROLES if len(roles[role]) > 1]:
        raise InputError(f"Only one column can have the role “{crowded[0]}”. Choose one.")

    def free(but: Side | None = None) -> list[Column]:
        taken = {column for each in roles.values() for column in each}
        return [each for each in columns if each not in taken and not (but and each.side == but)]

    def settle(what: str, candidates: list[tuple[Role, list[Column]]]) -> None:
        if len(candidates) > 1:
            ways = dict(_way(role, found, columns) for role, found in candidates)
            raise Undecided(f"More than one column could hold the {what}. Which is meant?", ways)
        roles.update(candidates)

    if not roles[Role.TRUE]:
        if not 0 < len(truths := _truths(free(Side.PREDICTED), columns)) <= _MOST_CANDIDATES:
            raise InputError("No column holds the true classes. Add one headed “label”, or choose it.")
        settle("true classes", [(Role.TRUE, each) for each in truths])
    classes = labels.true_names(roles[Role.TRUE])
    weights = [each for each in free() if each.meaning == Meaning.WEIGHT and fold(each.header) not in classes]
    roles[Role.WEIGHT] = roles[Role.WEIGHT] or weights[:1]
    if not roles[Role.SCORE] and not roles[Role.PREDICTED]:
        if not (candidates := _predictions(free(Side.TRUE), roles[Role.TRUE][0], classes)):
            raise InputError("There are true classes but no predictions. Add scores or a column “predicted”.")
        settle("predictions", candidates)
    if not choices.score and len(lone := roles[Role.SCORE]) == 1 and not lone[0].meaning:
        # In label,cat,dog an empty dog is a fault to name. It does not make cat a binary model's score.
        lone += [each for each in free(Side.TRUE) if each.labels == {""} and not each.meaning]
    if not roles[Role.SCORE] and not roles[Role.CONFIDENCE]:
        roles[Role.CONFIDENCE] = [each for each in free(Side.TRUE) if _is_confidence(each)][:1]
    ids = [each for each in free() if meaning(each.header) == Meaning.ID and "Unnamed" not in each.header]
    texts = [each for each in free() if each.is_id and not each.is_numeric]
    roles[Role.NAME] = roles[Role.NAME] or (texts or ids)[:1]
    if roles[Role.PREDICTED]:
        _check_rows_are_examples(roles, free() + roles[Role.NAME], len(classes), choices)
    roles[Role.IGNORE] += free()
    if choices.swap and may_swap:
        truth = roles[Role.TRUE]
        are_labels = len(truth) == 1 and not truth[0].is_fractional
        roles[Role.TRUE] = roles[Role.SCORE] or roles[Role.PREDICTED]
        roles[Role.SCORE], roles[Role.PREDICTED] = ([], truth) if are_labels else (truth, [])


def _check_rows_are_examples(roles: Roles, others: Group, class_count: int, choices: Choices) -> None:
    """A table of totals, or one with a row for each id and class, would give a meaningless fraction."""
    truth, guess = roles[Role.TRUE][0].top[:], roles[Role.PREDICTED][0].top[:]
    for column in others:
        is_tally = fold(column.header) in ("count", "freq", "frequency", "n")
        if not is_tally and column.meaning != Meaning.ID:
            continue
        keys = truth if is_tally else column.top[:]
        is_repeated = 1 < class_count <= len(keys) / max(2, len(set(keys)) - 1)
        if len(set(zip(keys, guess, strict=True))) == len(keys) and (is_tally or is_repeated):
            what = "totals" if is_tally else "one for each id and class"
            way = {"Count each row once": {"ignore": (*choices.ignore, column.title)}}
            raise Undecided(f"These rows look like {what}. Give a row for each example.", way)


def by_title(roles: Roles, columns: list[Column]) -> dict[str, Role]:
    role_of = {column: role for role, found in roles.items() for column in found}
    return {column.title: role_of.get(column, Role.IGNORE) for column in columns}


def _find(columns: list[Column], title: str) -> list[Column]:
    """The column with this title or header, or the run of columns "first..last"."""
    exact = [each for each in columns if each.title == title]
    alike = exact or [each for each in columns if fold(title) in (fold(each.title), fold(each.header))]
    titles, (first, _, last) = [each.title for each in columns], title.partition("..")
    if not alike and first in titles and last in titles:
        return columns[titles.index(first) : titles.index(last) + 1]
    if len(alike) != 1:
        raise InputError(f"There is no single column {quoted(title)}. Choose from {listed(titles)}.")
    return alike


def _way(role: Role, chosen: Group, columns: Group) -> tuple[str, dict[str, tuple[str, ...]]]:
    titles, start = tuple(each.title for each in chosen), columns.index(chosen[0])
    is_run = len(chosen) > 4 and chosen == columns[start : start + len(chosen)]
    brief = (f"{titles[0]}..{titles[-1]}",) if is_run and ".." not in f"{titles[0]}." else titles
    return f"{_ANSWERS[role]} {listed(titles)}", {role: brief}


def _label_columns(columns: list[Column]) -> list[Column]:
    """Columns of names, or of whole numbers that are not headed as something else."""
    other = (*_SHARE, Meaning.WEIGHT, Meaning.OTHER)
    found = [each for each in columns if not each.is_fractional and each.labels != {""}]
    return [each for each in found if not (each.is_numeric and each.meaning in other)]


def _share_classes(first: frozenset[str], second: frozenset[str]) -> bool:
    return 2 * len(first & second) >= max(len(first), len(second), 1)


def _truths(pool: list[Column], columns: list[Column]) -> list[list[Column]]:
    """The columns with the best claim to be the truth."""
    apart = [each for each in pool if each.side == Side.TRUE]
    pool = [each for each in pool if not apart or each in apart or each.meaning == Meaning.TRUE]
    one_hot, everyone = scores.one_hot_columns(pool, is_apart=bool(apart)), _label_columns(columns)
    guesses = [each for each in everyone if (each.side or side_of(each.header)) == Side.PREDICTED]
    scored = frozenset(scores.class_of(each) for each in columns if each.is_numeric)
    likely = [each for each in everyone if each in pool and each not in guesses + one_hot]
    likely = [each for each in likely if not each.is_id or (not each.is_numeric and each.labels <= scored)]
    likely += [c for c in pool if c.meaning in _TRUTH and c.is_fractional and c.labels <= scored]  # like 0.5
    said = [each for each in likely if each.meaning in _TRUTH]
    if one_hot and not said:
        return [one_hot]
    headers = {fold(each.header) for each in columns if each.side == Side.PREDICTED} - {"", "0"}

    def claim(column: Column) -> tuple[bool, ...]:
        fits = column.labels <= scored or any(_share_classes(column.labels, each.labels) for each in guesses)
        is_said = column in said or fold(column.header) in headers
        is_class = any(fold(column.header) in each.labels for each in said if each is not column)
        return (
            not (is_class and column.is_numeric),  # in label,true,false, "true" holds a class's scores
            column.meaning == Meaning.TRUE,
            fits and not column.is_numeric,  # the data outranks a header such as "category"
            column in said,
            is_said,
            fits,
            is_said or len(column.labels) > 1,
            not column.is_numeric and [each.labels for each in likely].count(column.labels) > 1,
            column.is_numeric == is_said,
        )

    if not likely:  # fractions under the truth's name are refused later, with the cause
        return [[each] for each in [each for each in pool if each.meaning in _TRUTH][:1] or apart[-1:]]
    claims = {each: claim(each) for each in likely}
    best = [each for each in likely if claims[each] == max(claims.values())]
    if guesses and not apart and not any(claims[best[0]][1:6]):
        return []
    # A "label" with its score after it may be a model's output, beside a truth under any other name.
    before, after = likely[: likely.index(best[0])], columns[columns.index(best[0]) + 1 :]
    is_output = [each.meaning in _SHARE for each in after[:2]] in ([True], [True, False])
    if is_output and best[0].meaning == Meaning.LABEL and not guesses:
        best = [each for each in before if each.labels == best[0].labels] + best
    return [[each] for each in best]


def _predictions(pool: Group, truth: Column, classes: frozenset[str]) -> list[tuple[Role, Group]]:
    """The scores or predicted classes that could be counted, likeliest first."""
    groups = scores.named_groups(pool, classes)
    sure = [each for each in groups if scores.is_for_classes(each, classes) and not scores.are_ranked(each)]
    scoring = {column for group in sure for column in group}
    guesses = [each for each in _label_columns(pool) if each not in scoring and not each.is_id]
    alike = [each for each in guesses if _share_classes(each.labels, classes)]
    headed = [each for each in guesses if _is_headed_as_guess(each, truth, pool)]
    # A headed column in other words, such as LABEL_2 for 2, counts only if nothing else does.
    is_needed = not groups and all(each.is_numeric for each in alike)
    headed = [each for each in headed if each.labels & classes] or headed[:is_needed]
    if headed or scoring:  # then a 0/1 feature or a copy of the truth is no rival
        alike = [each for each in alike if not each.is_numeric or each.meaning in _TRUTH]
    guesses = list(dict.fromkeys(headed + alike))
    copies = [each for each in guesses if each.meaning in _TRUTH and each.top[:] == truth.top[:]]
    if groups or len(guesses) > len(copies):
        guesses = [each for each in guesses if each not in copies]
    if not groups:
        groups = scores.unnamed_groups([each for each in pool if each not in headed], classes)
        groups = [each for each in groups if not guesses or _is_rival(each, guesses[0], headed, classes)]
    groups += scores.rival_models(groups, classes)
    return [(Role.SCORE, each) for each in groups] + [(Role.PREDICTED, [each]) for each in guesses]


def _is_rival(group: Group, guess: Column, headed: Group, classes: frozenset[str]) -> bool:
    """Whether unnamed numbers beside a predicted class could be the scores, and not its confidence."""
    if len(group) == 1:
        return not headed and len(classes) <= 2
    if headed:
        return np.array_equal(first_rows(group).argmax(axis=1), guess.top.values)
    if guess in group:
        return len(group) >= len(classes) and not any(each.is_fractional for each in group)
    return True


def _is_headed_as_guess(column: Column, truth: Column, pool: list[Column]) -> bool:
    if column.side != Side.PREDICTED:
        return column.meaning == Meaning.PREDICTED
    is_like_truth = column.meaning in _TRUTH or fold(column.header) == fold(truth.header) not in ("", "0")
    return is_like_truth or column.meaning == Meaning.PREDICTED or all(c.is_id for c in pool if c != column)


def _is_confidence(column: Column) -> bool:
    is_said = column.meaning in _SHARE or (not column.header and column.is_fractional)
    most = 100 if column.meaning == Meaning.CONFIDENCE else 1
    return is_said and column.is_numeric and bool(between_0_and_1(column.values / most).all())

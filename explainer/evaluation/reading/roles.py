"""Which columns hold the truth, which the predictions, and which are neither."""

from collections import Counter

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.reading import labels, lookalikes, scores
from explainer.evaluation.reading.choices import ONE_COLUMN_ROLES, Choices, Role
from explainer.evaluation.reading.columns import Column, Group, first_rows
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import SHARE, TRUTH, Meaning, Side, fold, meaning, side_of
from explainer.evaluation.table import between_0_and_1

Roles = dict[Role, Group]

_MOST_CANDIDATES = 6
_NO_PREDICTION = "No column is headed as a prediction, and these could be input features. Add or choose one."
_NO_TRUTH = "No column is headed as true classes, and this could be an input feature. Add or choose one."
_ANSWERS = {Role.TRUE: "The truth is", Role.PREDICTED: "The prediction is", Role.SCORE: "The scores are"}


def assign(roles: Roles, columns: Group, choices: Choices) -> None:
    """Fill `roles` with those that the user chose, then the truth, the predictions and the rest."""
    roles |= {role: [c for title in getattr(choices, role) for c in _find(columns, title)] for role in Role}
    for column, uses in Counter(column for each in roles.values() for column in each).items():
        if uses > 1:
            raise InputError(f"The column {quoted(column.title)} is chosen twice. Give it one role.")
    if crowded := [role for role in ONE_COLUMN_ROLES if len(roles[role]) > 1]:
        raise InputError(f"Only one column can have the role “{crowded[0]}”. Choose one.")

    def free(but: Side | None = None) -> Group:
        taken = {column for each in roles.values() for column in each}
        return [each for each in columns if each not in taken and not (but and each.side == but)]

    if not roles[Role.TRUE]:
        if not 0 < len(truths := _truths(free(Side.PREDICTED), columns)) <= _MOST_CANDIDATES:
            raise InputError("No column holds the true classes. Add one headed “label”, or choose it.")
        are_unmarked = all(lookalikes.truth_could_be_a_feature(each[0], columns) for each in truths)
        doubt = _NO_TRUTH if are_unmarked else ""
        roles |= _only([(Role.TRUE, each) for each in truths], "true classes", columns, doubt)
    classes = labels.true_names(roles[Role.TRUE])
    weights = [each for each in free() if each.meaning == Meaning.WEIGHT and fold(each.header) not in classes]
    roles[Role.WEIGHT] = roles[Role.WEIGHT] or weights[:1]
    if not roles[Role.SCORE] and not roles[Role.PREDICTED]:
        if not (candidates := _predictions(free(Side.TRUE), roles[Role.TRUE][0], classes)):
            raise InputError("There are true classes but no predictions. Add scores or a column “predicted”.")
        roles |= _only(candidates, "predictions", columns, _doubt(*candidates[0], roles[Role.TRUE], free()))
    predictions = roles[Role.SCORE] or roles[Role.PREDICTED]
    lookalikes.check_rows_are_examples(roles[Role.TRUE][0], predictions[0], free(), choices)
    if roles[Role.PREDICTED]:
        roles[Role.CONFIDENCE] = roles[Role.CONFIDENCE] or list(filter(_is_confidence, free(Side.TRUE)))[:1]
    ids = [each for each in free() if meaning(each.header) == Meaning.ID and "Unnamed" not in each.header]
    texts = [each for each in free() if each.is_id and not each.is_numeric]
    roles[Role.NAME] = roles[Role.NAME] or (texts or ids)[:1]
    roles[Role.IGNORE] += free()


def swap(roles: Roles) -> None:
    truth, roles[Role.TRUE] = roles[Role.TRUE], roles[Role.SCORE] or roles[Role.PREDICTED]
    are_labels = len(truth) == 1 and not truth[0].is_fractional
    roles[Role.SCORE], roles[Role.PREDICTED] = ([], truth) if are_labels else (truth, [])


def by_title(roles: Roles, columns: Group) -> dict[str, Role]:
    role_of = {column: role for role, found in roles.items() for column in found}
    return {column.title: role_of.get(column, Role.IGNORE) for column in columns}


def _find(columns: Group, title: str) -> Group:
    """The column with this title or header, or the run of columns "first..last"."""
    exact = [each for each in columns if each.title == title]
    alike = exact or [each for each in columns if fold(title) in (fold(each.title), fold(each.header))]
    titles, (first, _, last) = [each.title for each in columns], title.partition("..")
    if not alike and first in titles and last in titles:
        return columns[titles.index(first) : titles.index(last) + 1]
    if len(alike) != 1:
        raise InputError(f"There is no single column {quoted(title)}. Choose from {listed(titles)}.")
    return alike


def _only(candidates: list[tuple[Role, Group]], what: str, columns: Group, doubt: str = "") -> Roles:
    """The one candidate for a role. If there are several, or there is a doubt, the reader must try each."""
    if len(candidates) == 1 and not doubt:
        return dict(candidates)
    ways = {}
    for role, chosen in candidates:
        titles, start = tuple(each.title for each in chosen), columns.index(chosen[0])
        is_run = len(chosen) > 4 and chosen == columns[start : start + len(chosen)]
        brief = (f"{titles[0]}..{titles[-1]}",) if is_run and ".." not in f"{titles[0]}." else titles
        ways[f"{_ANSWERS[role]} {listed(titles)}"] = {role.value: brief}
    raise Undecided(doubt or f"More than one column could hold the {what}. Which is meant?", ways)


def _doubt(role: Role, group: Group, truth: Group, pool: Group) -> str:
    """Why the likeliest predictions may not be a classifier's output at all."""
    if lookalikes.could_be_features(group, pool, truth):
        return _NO_PREDICTION
    if role == Role.PREDICTED and lookalikes.are_amounts(truth[0], group[0]):
        return lookalikes.REGRESSION
    return ""


def _could_be_labels(column: Column) -> bool:
    """Whether it holds names, or whole numbers that are not headed as something else."""
    is_other = column.is_numeric and column.meaning in (*SHARE, Meaning.WEIGHT, Meaning.OTHER)
    return not (is_other or column.is_fractional or column.labels == {""})


def _share_classes(classes: frozenset[str], column: Column) -> bool:
    return 2 * len(classes & column.labels) >= max(len(classes), len(column.labels), 1)


def _truths(pool: Group, columns: Group) -> list[Group]:
    """The columns in the pool with the best claim to be the truth."""
    apart = [each for each in pool if each.side == Side.TRUE]  # in a file or an array of their own
    pool = [each for each in pool if not apart or each in apart or each.meaning == Meaning.TRUE]
    one_hot = scores.one_hot_columns(pool, is_apart=bool(apart))
    guesses = [c for c in columns if (c.side or side_of(c.header)) == Side.PREDICTED and _could_be_labels(c)]
    scored = frozenset(scores.class_of(each) for each in columns if each.is_numeric)
    likely = [each for each in filter(_could_be_labels, pool) if each not in guesses + one_hot]
    likely = [each for each in likely if not each.is_id or (not each.is_numeric and each.labels <= scored)]
    likely += [c for c in pool if c.meaning in TRUTH and c.is_fractional and c.labels <= scored]  # like 0.5
    headed = [each for each in likely if each.meaning in TRUTH]
    if one_hot and not headed:
        return [one_hot]
    if not likely:  # fractions under the truth's name are refused later, with the cause
        return [[each] for each in [each for each in pool if each.meaning in TRUTH][:1] or apart[-1:]]
    predicted_headers = {fold(each.header) for each in columns if each.side == Side.PREDICTED} - {"", "0"}
    named = [each for each in likely if each in headed or fold(each.header) in predicted_headers]
    fitting = [c for c in likely if c.labels <= scored or any(_share_classes(c.labels, g) for g in guesses)]

    def claim(column: Column) -> tuple[bool, ...]:
        """The signs that a column is the truth. Each outranks all that follow it."""
        is_class = any(fold(column.header) in each.labels for each in headed if each is not column)
        return (
            not (is_class and column.is_numeric),  # in label,true,false, "true" holds a class's scores
            column.meaning == Meaning.TRUE,
            column in fitting and not column.is_numeric,  # the data outranks a header such as "category"
            column in headed,
            column in named,
            column in fitting,
            column in named or len(column.labels) > 1,
            not column.is_numeric and [each.labels for each in likely].count(column.labels) > 1,
            column.is_numeric == (column in named),  # under an unknown header, names are likelier
        )

    claims = {each: claim(each) for each in likely}
    best = [each for each in likely if claims[each] == max(claims.values())]
    if guesses and not apart and best[0] not in named + fitting:
        return []
    # "label" may also head a model's output, with its score after it, and "class" may head a feature.
    before, after = likely[: likely.index(best[0])], columns[columns.index(best[0]) + 1 :]
    has_one_score = [each.meaning in SHARE for each in after[:2]] in ([True], [True, False])
    if best[0].meaning == Meaning.LABEL and not guesses and has_one_score:
        best += [each for each in before if each.labels == best[0].labels]
    elif best[0].meaning == Meaning.LABEL and guesses and not guesses[0].labels <= best[0].labels:
        best += [each for each in fitting if each.labels == guesses[0].labels and each not in best]
    return [[each] for each in best]


def _predictions(pool: Group, truth: Column, classes: frozenset[str]) -> list[tuple[Role, Group]]:
    """The scores or predicted classes that could be counted, likeliest first."""
    groups = scores.named_groups(pool, classes)
    sure = [each for each in groups if scores.is_for_classes(each, classes) and not scores.are_ranked(each)]
    scoring = {column for group in sure for column in group}
    others = [each for each in pool if each not in scoring and _could_be_labels(each) and not each.is_id]
    # Predicted classes are known by their header, or by being like the true ones.
    headed = [each for each in others if _is_headed_as_guess(each, truth, pool)]
    alike = [each for each in others if _share_classes(classes, each)]
    # A headed column in other words, such as LABEL_2 for 2, counts only if nothing else does.
    is_needed = not groups and all(each.is_numeric for each in alike)
    headed = [each for each in headed if each.labels & classes] or (headed[:1] if is_needed else [])
    if headed or scoring:  # then neither a 0/1 feature nor a copy of the truth is a rival
        alike = [each for each in alike if not each.is_numeric or each.meaning in TRUTH]
        alike = [each for each in alike if each.meaning not in TRUTH or each.top[:] != truth.top[:]]
    guesses = list(dict.fromkeys(headed + alike))
    if not groups:
        groups = scores.unnamed_groups([each for each in pool if each not in headed], classes)
        groups = [each for each in groups if not guesses or _is_rival(each, guesses[0], headed, classes)]
    # Too few columns of guesses to be one for each class are several models' guesses.
    groups = [each for each in groups if len(each) >= len(classes) or not set(each) <= set(headed)]
    models = next((each for each in groups if scores.could_be_models(each, classes)), [])
    groups += [[each] for each in models if [each] not in groups]
    return [(Role.SCORE, each) for each in groups] + [(Role.PREDICTED, [each]) for each in guesses]


def _is_rival(group: Group, guess: Column, headed: Group, classes: frozenset[str]) -> bool:
    """Whether unnamed numbers beside a predicted class could be the scores, and not its confidence."""
    if len(group) == 1:
        return not headed and len(classes) <= 2
    if headed:
        return np.array_equal(first_rows(group).argmax(axis=1), guess.top.values)
    return guess not in group or (len(group) >= len(classes) and not any(map(_is_confidence, group)))


def _is_headed_as_guess(column: Column, truth: Column, pool: Group) -> bool:
    """In a file of predictions, that may be the truth's own header, or any if the rest are ids."""
    is_like_truth = column.meaning in TRUTH or fold(column.header) == fold(truth.header) not in ("", "0")
    is_plain = column.side == Side.PREDICTED and (is_like_truth or all(c.is_id for c in pool if c != column))
    return is_plain or column.meaning == Meaning.PREDICTED


def _is_confidence(column: Column) -> bool:
    is_said = column.meaning in SHARE or (not column.header and column.is_fractional)
    most = 100 if column.meaning == Meaning.CONFIDENCE else 1
    return is_said and column.is_numeric and bool(between_0_and_1(column.values / most).all())

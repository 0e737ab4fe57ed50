"""Which columns hold the truth, which the predictions, and which are neither."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.reading import labels, scores
from explainer.evaluation.reading.choices import ONE_COLUMN_ROLES, Choices, Role
from explainer.evaluation.reading.columns import Column, Side
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import Meaning, fold, meaning, split_affix
from explainer.evaluation.table import between_0_and_1

Roles = dict[Role, list[Column]]
Candidate = tuple[Role, list[Column]]

_MOST_CANDIDATES = 6
_SAID_TO_BE_TRUE = (Meaning.TRUE, Meaning.LABEL)


def chosen_roles(columns: list[Column], choices: Choices) -> Roles:
    roles = {role: [c for title in getattr(choices, role) for c in _find(columns, title)] for role in Role}
    for column, uses in Counter(column for each in roles.values() for column in each).items():
        if uses > 1:
            raise InputError(f"The column {quoted(column.title)} is chosen twice. Give it one role.")
    for role in ONE_COLUMN_ROLES:
        if len(roles[role]) > 1:
            raise InputError(f"Only one column can have the role “{role}”. Choose one.")
    return roles


def complete(roles: Roles, columns: list[Column]) -> None:
    """Fill in the roles that the user has left open."""

    def free(but: Side | None = None) -> list[Column]:
        taken = {column for each in roles.values() for column in each}
        return [each for each in columns if each not in taken and not (but and each.side == but)]

    def settle(question: str, candidates: list[Candidate]) -> None:
        if len(candidates) > 1:
            ways = {_describe(*each): _choosing(*each, columns) for each in candidates}
            raise Undecided(question, ways)
        roles.update(candidates)

    if not roles[Role.TRUE]:
        found = _truths(free(Side.PREDICTED), columns)
        if not found or len(found) > _MOST_CANDIDATES:
            raise InputError("No column holds the true classes. Add one headed “label”, or choose it.")
        settle("Which column holds the true classes?", [(Role.TRUE, each) for each in found])
    truth = roles[Role.TRUE]
    classes = labels.true_names(truth)
    if not roles[Role.WEIGHT]:
        weights = [each for each in free() if each.meaning == Meaning.WEIGHT]
        roles[Role.WEIGHT] = [each for each in weights if fold(each.header) not in classes][:1]
    if not roles[Role.SCORE] and not roles[Role.PREDICTED]:
        if not (candidates := _predictions(free(Side.TRUE), truth, classes)):
            raise InputError(
                "There are true classes but no predictions. Add a score column for each class or a column "
                "“predicted”, or give the predictions apart."
            )
        settle("Which columns hold the predictions?", candidates)
    if not roles[Role.SCORE] and not roles[Role.CONFIDENCE]:
        roles[Role.CONFIDENCE] = _confidence(free(Side.TRUE))
    if not roles[Role.NAME]:
        ids = [each for each in free() if meaning(each.header) == Meaning.ID and "Unnamed" not in each.header]
        texts = [each for each in free() if not each.is_numeric and scores.is_id(each)]
        roles[Role.NAME] = ([each for each in ids if fold(each.header) == "name"] or texts or ids)[:1]
    roles[Role.IGNORE] += free()


def _find(columns: list[Column], title: str) -> list[Column]:
    """The column with this title or header, or the run of columns "first..last"."""
    exact = [each for each in columns if each.title == title]
    alike = exact or [each for each in columns if fold(title) in (fold(each.title), fold(each.header))]
    if len(alike) == 1:
        return alike
    titles = [each.title for each in columns]
    first, _, last = title.partition("..")
    if first in titles and last in titles:
        return columns[titles.index(first) : titles.index(last) + 1]
    raise InputError(f"There is no single column {quoted(title)}. Choose from {listed(titles)}.")


def _choosing(role: Role, chosen: list[Column], columns: list[Column]) -> dict[str, tuple[str, ...]]:
    titles, start = tuple(each.title for each in chosen), columns.index(chosen[0])
    if len(chosen) > 4 and chosen == columns[start : start + len(chosen)] and ".." not in titles[0] + ".":
        titles = (f"{titles[0]}..{titles[-1]}",)
    return {role.value: titles}


def _describe(role: Role, columns: list[Column]) -> str:
    what = {Role.TRUE: "The truth is", Role.PREDICTED: "The prediction is", Role.SCORE: "The scores are"}
    titles = [each.title for each in columns]
    span = f"{len(titles):,} columns, {quoted(titles[0])} to {quoted(titles[-1])}"
    return f"{what[role]} {listed(titles) if len(titles) < 7 else span}"


def _label_columns(columns: list[Column]) -> list[Column]:
    """Columns of names or whole numbers, other than those that are headed as something else."""
    never = (Meaning.SCORE, Meaning.CONFIDENCE, Meaning.WEIGHT)
    found = [each for each in columns if not each.is_fractional and each.labels != {""}]
    return [each for each in found if not (each.is_numeric and each.meaning in (*never, Meaning.OTHER))]


def _share_classes(first: frozenset[str], second: frozenset[str]) -> bool:
    return 2 * len(first & second) >= max(len(first), len(second), 1)


def _is_copy(first: Column, second: Column) -> bool:
    """Whether two columns sort the rows into the same groups, as a class's number and its name do."""
    (names, codes), (other_names, other_codes) = first.distinct, second.distinct
    if len(names) != len(other_names) or len(np.unique(codes.astype(int) * len(names) + other_codes)) > len(
        names
    ):
        return False
    return not first.labels & second.labels or list(map(fold, first.texts())) == list(
        map(fold, second.texts())
    )


def _truths(pool: list[Column], columns: list[Column]) -> list[list[Column]]:
    """The columns that could be the truth, likeliest first."""
    apart = [each for each in pool if each.side == Side.TRUE]
    pool = apart or pool
    likely = [each for each in _label_columns(pool) if each.meaning != Meaning.PREDICTED or apart]
    # In label,true,false the column "true" holds the scores of a class.
    classes = {
        name
        for each in likely
        if each.meaning in _SAID_TO_BE_TRUE
        for name in each.labels - {fold(each.header)}
    }
    likely = [each for each in likely if not (each.is_numeric and fold(each.header) in classes)] or likely
    one_hot = scores.one_hot_columns(pool, is_apart=bool(apart))
    likely = [each for each in likely if each not in one_hot]
    headed = [each for each in likely if each.meaning in _SAID_TO_BE_TRUE]
    if one_hot and not headed:
        return [one_hot]

    guesses = [
        c for c in _label_columns(columns) if c.meaning == Meaning.PREDICTED or c.side == Side.PREDICTED
    ]
    guesses = [each for each in guesses if each not in pool or not apart]
    scored = frozenset(
        fold(split_affix(each.header, Meaning.SCORE)[1]) for each in columns if each.is_numeric
    )
    unknown = [each for each in likely if each not in headed and not scores.is_id(each)]
    related = [
        each
        for each in headed + unknown
        if each.labels <= scored or any(_share_classes(each.labels, other.labels) for other in guesses)
    ]
    if headed and (set(headed) & set(related) or all(each.is_numeric for each in related)):
        found = [each for each in headed if each in related] or headed
        found = [each for each in found if each.meaning == Meaning.TRUE] or _with_rivals(
            found, unknown, columns
        )
    elif related or (not apart and any(each.meaning == Meaning.PREDICTED for each in columns)):
        has_guess = any(not each.is_numeric for each in guesses) or len(unknown) != 1
        found = related or ([] if has_guess else unknown)
    else:
        found = [each for each in unknown if not each.is_numeric and len(each.labels) > 1] or unknown
        found = found or [each for each in likely if each.meaning != Meaning.ID and not each.is_counter]
    # Fractions under the truth's name are refused later, with the cause.
    found = found or [each for each in pool if each.meaning in _SAID_TO_BE_TRUE][:1] or apart[-1:]
    return [[each] for at, each in enumerate(found) if not any(_is_copy(each, other) for other in found[:at])]


def _with_rivals(found: list[Column], unknown: list[Column], columns: list[Column]) -> list[Column]:
    """A "label" with its score after it may be a model's output, beside a truth under any other name."""
    at = columns.index(found[0])
    if not any(each.meaning in (Meaning.SCORE, Meaning.CONFIDENCE) for each in columns[at + 1 : at + 2]):
        return found
    if any(
        each.meaning == Meaning.PREDICTED or split_affix(each.header, Meaning.SCORE)[0] for each in columns
    ):
        return found
    earlier = [each for each in unknown if columns.index(each) < at and each.labels == found[0].labels]
    return earlier + found


def _predictions(pool: list[Column], truth: list[Column], classes: frozenset[str]) -> list[Candidate]:
    """The scores or predicted classes that could be counted, likeliest first."""
    groups = scores.named_groups(pool, classes)
    in_groups = {each for group in groups for each in group if scores.is_for_classes(group, classes)}
    guesses = [each for each in _label_columns(pool) if each not in in_groups]
    if len(truth) > 1:
        classes |= set(map(str, range(len(truth))))
    alike = [each for each in guesses if _share_classes(each.labels, classes) and not scores.is_id(each)]
    headed = [each for each in guesses if _is_headed_as_guess(each, truth, pool)]
    if not groups and not any(each.labels & classes for each in alike + headed if not each.is_numeric):
        headed = [each for each in headed if each.labels & classes and not scores.is_id(each)] or headed[:1]
    else:
        headed = [each for each in headed if each.labels & classes and not scores.is_id(each)]
    ranks = _ranks(headed + alike, pool)
    groups = [group for group in groups if not (len(group) == len(ranks) and scores.are_ranked(group))]
    if headed or (groups and in_groups):  # then numbers such as a 0/1 feature are no rivals
        alike = [each for each in alike if not each.is_numeric or each.meaning in _SAID_TO_BE_TRUE]
    guesses = [each for each in dict.fromkeys(headed + alike) if each not in ranks[1:]]
    repeats = [each for each in guesses if each.meaning in _SAID_TO_BE_TRUE and _is_copy(each, truth[0])]
    if groups or len(guesses) > len(repeats):
        guesses = [each for each in guesses if each not in repeats]
    if not groups:
        groups = scores.unnamed_groups([each for each in pool if each not in headed + ranks], classes)
        if headed or ranks:  # beside a prediction, other numbers are scores only if they lead to it
            groups = [each for each in groups if scores.lead_to(each, guesses[0])]
    groups += scores.rival_models(groups, classes)
    return [(Role.SCORE, each) for each in groups] + [(Role.PREDICTED, [each]) for each in guesses]


def _is_headed_as_guess(column: Column, truth: list[Column], pool: list[Column]) -> bool:
    if column.side != Side.PREDICTED:
        return column.meaning == Meaning.PREDICTED
    is_all_there_is = all(each is column or scores.is_id(each) for each in pool) and column is pool[-1]
    same_header = column.header != "" and fold(column.header) == fold(truth[0].header)
    is_said = column.meaning in (Meaning.PREDICTED, *_SAID_TO_BE_TRUE)
    return is_all_there_is or is_said or (same_header and not column.header.isdecimal())


def _ranks(guesses: Sequence[Column], pool: list[Column]) -> list[Column]:
    """Columns such as top1, top2 and top3, which list different classes in each row, the best first."""
    for guess in guesses:
        stem = re.sub(r"\d+", "#", guess.header)
        family = [each for each in pool if re.sub(r"\d+", "#", each.header) == stem and "#" in stem]
        rows = zip(*(each.texts() for each in family), strict=True)
        if len(family) > 1 and len(guess) > 2 and all(len(set(row)) == len(family) for row in rows):
            return family if all(each.labels & guess.labels for each in family) else []
    return []


def _confidence(columns: list[Column]) -> list[Column]:
    numeric = [each for each in columns if each.is_numeric]
    headed = [each for each in numeric if each.meaning in (Meaning.CONFIDENCE, Meaning.SCORE)]
    headed.sort(key=lambda each: each.meaning != Meaning.CONFIDENCE)
    for column in headed + [each for each in numeric if not each.header and each.is_fractional]:
        most = 100 if column.meaning == Meaning.CONFIDENCE else 1
        if between_0_and_1(column.values / most).all():
            return [column]
    return []

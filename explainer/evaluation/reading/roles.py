"""Gives each column its role: the one that the user chose, or else the one that there is evidence for."""

from collections import Counter

from explainer.errors import InputError
from explainer.evaluation.reading import evidence, labels, scores
from explainer.evaluation.reading.choices import ONE_COLUMN_ROLES, Choices, Role
from explainer.evaluation.reading.columns import Column, Group
from explainer.evaluation.reading.evidence import Candidate, could_be_labels, share_classes
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import SHARE, TRUTH, Meaning, Side, fold, meaning
from explainer.evaluation.table import PredictionTable, between_0_and_1

Roles = dict[Role, Group]

_TOO_MANY_FOR_LUCK = 12  # rows
_OR_CSV = "If that is there already, save just the table as CSV."
_WHICH_TRUTH = "Which column holds the true classes?"
_WHICH_PREDICTIONS = "Which column holds the predicted classes, or which hold the scores?"
_ANSWERS = {Role.TRUE: "The truth is", Role.PREDICTED: "The prediction is", Role.SCORE: "The scores are"}


def assign(roles: Roles, columns: Group, choices: Choices) -> None:
    """Fills `roles` step by step, so that it holds what is known if a question interrupts."""
    roles |= {role: [c for title in getattr(choices, role) for c in _find(columns, title)] for role in Role}
    for column, uses in Counter(column for each in roles.values() for column in each).items():
        if uses > 1:
            raise InputError(f"The column {quoted(column.title)} is chosen twice. Give it one role.")
    if crowded := [role for role in ONE_COLUMN_ROLES if len(roles[role]) > 1]:
        raise InputError(f"Only one column can have the role “{crowded[0]}”. Choose one.")

    def free(but: Side | None = None) -> Group:
        taken = {column for each in roles.values() for column in each}
        return [each for each in columns if each not in taken and not (but and each.side == but)]

    roles[Role.TRUE] = roles[Role.TRUE] or _truth(free(Side.PREDICTED), columns)
    classes = labels.true_names(roles[Role.TRUE])
    weights = [each for each in free() if each.meaning == Meaning.WEIGHT and fold(each.header) not in classes]
    roles[Role.WEIGHT] = roles[Role.WEIGHT] or weights[:1]
    if not roles[Role.SCORE] and not roles[Role.PREDICTED]:
        roles.update([_predictions(free(Side.TRUE), roles[Role.TRUE], columns, bool(choices.true))])
    if roles[Role.PREDICTED]:
        roles[Role.CONFIDENCE] = roles[Role.CONFIDENCE] or list(filter(_is_confidence, free(Side.TRUE)))[:1]
    ids = [each for each in free() if meaning(each.header) == Meaning.ID and "Unnamed" not in each.header]
    texts = [each for each in free() if each.is_id and not each.is_numeric]
    roles[Role.NAME] = roles[Role.NAME] or (texts or ids)[:1]
    roles[Role.IGNORE] += free()


def _truth(pool: Group, columns: Group) -> Group:
    if len(evident := evidence.of_truth(pool, columns)) == 1:
        return evident[0]
    possible = [c for c in pool if could_be_labels(c) and not c.is_key and (not c.is_id or len(c) <= 20)]
    possible = [each for each in possible if each.side or each.meaning not in (Meaning.PREDICTED, Meaning.ID)]
    if not evident and not possible:
        raise InputError(f"No column of true classes was found. Head one “label”. {_OR_CSV}")
    candidates = [
        (Role.TRUE, group) for group in evident or [[each] for each in _likeliest_first(possible, columns)]
    ]
    has_an_output = any(each.is_output or each.is_fractional for each in columns)
    raise Undecided(_WHICH_TRUTH, _ways(candidates, columns), is_choice=bool(evident) and has_an_output)


def _likeliest_first(possible: Group, columns: Group) -> Group:
    """The truth tends to have the same classes as another column, and data sets end with it."""
    uses = Counter(each.labels for each in columns if could_be_labels(each))

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        is_numbered = column.has_name and column.header[-1].isdigit()  # as top2 and x1 are
        return column.is_id, uses[column.labels] < 2, column.meaning not in (*TRUTH, None), is_numbered

    are_many = sum(not each.is_id for each in possible) > 2
    return sorted(possible[::-1] if are_many else possible, key=unlikeliness)


def _predictions(pool: Group, truth: Group, columns: Group, truth_was_chosen: bool) -> Candidate:
    if len(evident := evidence.of_predictions(pool, truth)) == 1:
        return evident[0]
    if not (candidates := evident or _possible_predictions(pool, labels.true_names(truth))):
        found = "Only one column was read, so" if len(columns) == 1 else "Beside the true classes,"
        advice = "Add scores or a column headed “predicted”, here or as a second file."
        raise InputError(f"{found} no predictions were found. {advice} {_OR_CSV}")
    rest = [each for each in pool if not each.is_id]
    if truth_was_chosen and candidates == [(Role.PREDICTED, rest)] and rest[0].meaning != Meaning.TRUE:
        return candidates[0]  # of two columns of labels, pointing at one says what the other is
    raise Undecided(_WHICH_PREDICTIONS, _ways(candidates, columns), bool(evident), about=Role.PREDICTED)


def _possible_predictions(pool: Group, classes: frozenset[str]) -> list[Candidate]:
    """What to offer as answers. The user may also point at any other columns."""
    guesses = [c for c in pool if could_be_labels(c) and not c.is_key and not (c.is_id and c.is_counter)]
    alike = [each for each in guesses if share_classes(classes, each)]
    alike = alike or [each for each in guesses if each.labels & classes and not each.is_id]
    groups = scores.arrays_in(pool) or scores.named_groups(pool, classes) or scores.unnamed_groups(pool)
    # Scores come as a set, so either all of their headers say that they are scores, or none does.
    groups = [
        each for each in groups if len(each) >= len(classes) and len({c.meaning in SHARE for c in each}) == 1
    ]
    if groups and groups[0][0].has_name and len(groups[0]) > len(classes) > 2:  # a stray column at one end
        groups += [groups[0][: len(classes)], groups[0][-len(classes) :]]
    lone = [c for c in pool if c.is_fractional and len(classes) <= 2 and c.meaning != Meaning.OTHER]
    likely = [each for each in lone if between_0_and_1(each.top.values).all() and not scores.shares_in(pool)]
    lone = [each for each in lone if each.meaning in SHARE] or (likely if groups else lone)
    found = [(Role.PREDICTED, [each]) for each in (alike if len(alike) < 5 else [*alike[:3], alike[-1]])]
    found += [(Role.SCORE, each) for each in groups] + [(Role.SCORE, [each]) for each in lone]
    return found or [(Role.PREDICTED, [each]) for each in guesses if not each.is_unique]


def _ways(candidates: list[Candidate], columns: Group) -> dict[str, dict[str, tuple[str, ...]]]:
    ways = {}
    for role, chosen in candidates:
        titles, start = tuple(each.title for each in chosen), columns.index(chosen[0])
        is_run = len(chosen) > 4 and chosen == columns[start : start + len(chosen)]
        brief = (f"{titles[0]}..{titles[-1]}",) if is_run and ".." not in f"{titles[0]}." else titles
        ways[f"{_ANSWERS[role]} {listed(titles)}"] = {role.value: brief}
    return ways


def check_the_truth(table: PredictionTable, roles: Roles, choices: Choices) -> None:
    """A file of predictions may head the winning class "label", and then every row seems right."""
    truth = roles[Role.TRUE][0]
    could_be_output = (
        roles[Role.SCORE] and truth.meaning == Meaning.LABEL and not (choices.true or truth.side)
    )
    if could_be_output and table.correct == len(table) >= _TOO_MANY_FOR_LUCK:
        cause = (
            f"In every row, {quoted(truth.title)} is the class that wins, as the model's own answer would be."
        )
        raise Undecided(
            f"{cause} Is it the true class?", {"Yes, it is the true class": {"true": (truth.title,)}}
        )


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


def _is_confidence(column: Column) -> bool:
    is_said = column.meaning in SHARE or (not column.header and column.is_fractional)
    most = 100 if column.meaning == Meaning.CONFIDENCE else 1
    return is_said and column.is_numeric and bool(between_0_and_1(column.values / most).all())

"""Which columns hold the truth, which the predictions, and which are neither."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import vocabulary
from explainer.evaluation.reading.account import ONE_COLUMN_ROLES, Note, Role, RoleTitles, listed, quoted
from explainer.evaluation.reading.columns import Column, Side
from explainer.evaluation.reading.vocabulary import Meaning, fold, split_affix
from explainer.evaluation.table import between_0_and_1

Roles = dict[Role, list[Column]]

_ABOUT_ANY_CLASS = (Meaning.LABEL, Meaning.SCORE, Meaning.CONFIDENCE)


def titled(columns: list[Column]) -> dict[str, Column]:
    """The columns by title, with a number added where a header comes twice."""
    by_title: dict[str, Column] = {}
    uses: Counter[str] = Counter()
    for column in columns:
        title = column.title
        while title in by_title:
            uses[column.title] += 1
            title = f"{column.title} ({uses[column.title] + 1})"
        by_title[title] = column
    return by_title


def assign(by_title: dict[str, Column], chosen: RoleTitles, notes: list[Note]) -> Roles:
    """Take the roles that the user chose, and work out the others from the columns that are left."""
    roles = {role: [_find(by_title, title) for title in titles] for role, titles in chosen.items()}
    taken = Counter(column for columns in roles.values() for column in columns)
    for column, uses in taken.items():
        if uses > 1:
            raise InputError(f"The column {quoted(column.title)} is chosen twice. Give it one role.")
    for role in ONE_COLUMN_ROLES:
        if len(roles.get(role, ())) > 1:
            raise InputError(f"Only one column can have the role “{role}”. Choose one.")
    free = [column for column in by_title.values() if column not in taken]

    def settle(role: Role, guess: Callable[[list[Column]], list[Column]]) -> list[Column]:
        if role not in roles:
            other_side = {Role.TRUE: Side.PREDICTED, Role.NAME: "", Role.WEIGHT: ""}.get(role, Side.TRUE)
            roles[role] = guess([column for column in free if column.side != other_side])
            found = set(roles[role])
            free[:] = [column for column in free if column not in found]
        return roles[role]

    truth = settle(Role.TRUE, partial(_truth, notes))
    labels = truth[0].folded if len(truth) == 1 and truth[0].could_be_labels else frozenset()
    settle(Role.WEIGHT, lambda columns: _meaning(columns, Meaning.WEIGHT)[:1])
    predicted = settle(Role.PREDICTED, _nothing if chosen.get(Role.SCORE) else partial(_predicted, labels))
    scores = settle(
        Role.SCORE, _nothing if chosen.get(Role.PREDICTED) else partial(_scores, labels, predicted)
    )
    settle(Role.CONFIDENCE, _confidence if predicted and not scores else _nothing)
    settle(Role.NAME, _name)
    roles[Role.IGNORE] = roles.get(Role.IGNORE, []) + free
    return roles


def affixed(columns: list[Column], kind: Meaning) -> list[list[Column]]:
    """Families of two or more number columns such as pred_cat and pred_dog."""
    families = defaultdict(list)
    for column in columns:
        parts = split_affix(column.header, kind)
        # pred_label and pred_score have meanings of their own, and name no class.
        if not parts or (
            column.meaning
            and vocabulary.meaning(parts[1]) in _ABOUT_ANY_CLASS
            and parts[0] not in ("logit", "prob")
        ):
            continue
        if column.is_numeric or column.folded == {""}:
            families[parts[0]].append(column)
    return [family for family in families.values() if len(family) > 1]


def _find(by_title: dict[str, Column], title: str) -> Column:
    if title in by_title:
        return by_title[title]
    alike = [
        column for other, column in by_title.items() if fold(title) in (fold(other), fold(column.header))
    ]
    if len(alike) != 1:
        raise InputError(f"There is no single column {quoted(title)}. Choose from {listed(list(by_title))}.")
    return alike[0]


def _nothing(columns: list[Column]) -> list[Column]:
    return []


def _meaning(columns: list[Column], *meanings: Meaning) -> list[Column]:
    return [column for column in columns if column.meaning in meanings]


def _is_id(column: Column) -> bool:
    if column.meaning == Meaning.ID or column.is_counter:
        return True
    return column.could_be_labels and len(column) > 3 and len(column.distinct[0]) == len(column)


def _array_on_a_side(columns: list[Column]) -> list[Column]:
    """The first source that is nothing but one matrix: all of it is one-hot rows, or all scores."""
    block = next((each.block for each in columns if each.side and each.block is not None), None)
    whole = [column for column in columns if column.block is block]
    return whole if block is not None and block.shape[1] > 1 else []


def _truth(notes: list[Note], columns: list[Column]) -> list[Column]:
    if found := _array_on_a_side(columns) or _headed_truth(columns, notes):
        return found
    if families := affixed(columns, Meaning.TRUE):
        return families[0]
    unexplained = [column for column in columns if column.meaning in (None, Meaning.TRUE, Meaning.LABEL)]
    apart = [column for column in columns if column.side == Side.TRUE]
    if apart:
        kept = [each for each in apart if each.meaning != Meaning.ID] or apart
        kept = [each for each in kept if not _is_id(each)] or kept[-1:]
        return kept if all(each.is_numeric for each in kept) else kept[:1] if len(kept) == 1 else []
    headers = {fold(name) for each in columns for name in _names_in(each) if each.is_numeric}
    likely = [column for column in unexplained if column.could_be_labels and column.folded != {""}]
    naming = [column for column in likely if not column.is_numeric and column.folded <= headers]
    likely = naming or [column for column in likely if not _is_id(column)] or likely[-1:]
    if one_hot := _one_hot_run(likely, len(unexplained)):
        return one_hot
    if len(likely) == 2 and likely[0].folded & likely[1].folded:
        first, second = (quoted(column.title) for column in likely)
        notes.append(Note(f"No header says whether {first} or {second} is the truth.", doubtful=True))
        return likely[:1]
    texts = [column for column in likely if not column.is_numeric]
    likely = texts or likely
    return likely if len(likely) == 1 else []


def _headed_truth(columns: list[Column], notes: list[Note]) -> list[Column]:
    headed = _meaning(columns, Meaning.TRUE) + _meaning(columns, Meaning.LABEL)
    labels = [column for column in headed if column.could_be_labels]
    # In label,true,false the column "true" holds the scores of a class.
    labels = [
        each
        for each in labels
        if not any(fold(each.header) in other.folded for other in labels if other is not each)
    ] or labels
    if not labels:
        return [column for column in headed if not affixed(columns, Meaning.TRUE)][:1]
    headers = {fold(name) for column in columns for name in _names_in(column)}
    rivals = [column for column in labels if column.meaning == labels[0].meaning]
    best = next((each for each in rivals if not each.is_numeric and each.folded <= headers), rivals[0])
    for other in (rival for rival in rivals if rival is not best):
        pairs = np.unique(best.distinct[1] * len(other.distinct[0]) + other.distinct[1])
        if not len(pairs) == len(best.distinct[0]) == len(other.distinct[0]):
            notes.append(Note(f"{quoted(other.title)} could also be the truth, and differs.", doubtful=True))
    return [best]


def _names_in(column: Column) -> list[str]:
    """The class names that a header could stand for."""
    parts = split_affix(column.header, Meaning.SCORE)
    return [column.header, parts[1]] if parts else [column.header]


def _one_hot_run(likely: list[Column], among: int) -> list[Column]:
    """The first half of the columns, or all of them when the predictions have yet to come."""
    for run in (likely[: among // 2], likely[:among] if len(likely) == among else []):
        if len(run) > 1 and all(column.is_numeric for column in run) and checks.is_one_hot(_glance(run)):
            return run
    return []


def _glance(columns: list[Column]) -> np.ndarray:
    """The first rows, which are enough to tell what columns are."""
    return np.column_stack([column.top.values for column in columns]).astype(np.float64)


def _predicted(labels: frozenset[str], columns: list[Column]) -> list[Column]:
    if _array_on_a_side(columns):
        return []
    columns = [column for column in columns if fold(column.header) not in labels or column.meaning]
    headed = [each for each in _meaning(columns, Meaning.PREDICTED) if each.could_be_labels]
    headed = [each for each in headed if not (each.is_numeric and fold(each.header) in labels)]
    if headed:
        return [next((column for column in headed if column.folded & labels), headed[0])]
    others = [each for each in columns if each.meaning in (None, Meaning.LABEL, Meaning.TRUE)]
    others = [each for each in others if not each.is_counter] or others
    apart = [column for column in others if column.side == Side.PREDICTED]
    if len(apart) == 1 and apart[0].could_be_labels:
        return apart
    alike = [column for column in others if column.could_be_labels and column.folded & labels - {""}]
    numeric = [column for column in others if column.is_numeric]
    if len(alike) != 1 or not alike[0].is_numeric:
        return [column for column in alike if not column.is_numeric][:1]
    rest = [column for column in numeric if column is not alike[0] and not _is_id(column)]
    if rest and (len(rest) > 1 or rest[0].header or rest[0].is_whole or not _within_0_and_1(rest[0])):
        return []  # one of several score columns, which happens to hold whole numbers
    return [] if _meaning(columns, Meaning.SCORE) and alike[0].meaning is None and alike[0].header else alike


def _within_0_and_1(column: Column) -> bool:
    return bool(between_0_and_1(column.values).all())


def _scores(labels: frozenset[str], predicted: list[Column], columns: list[Column]) -> list[Column]:
    if array := _array_on_a_side(columns):
        return array
    named = [each for each in columns if each.header and fold(each.header) in labels]
    for family in affixed(columns, Meaning.SCORE):
        if not named or any(fold(_names_in(column)[-1]) in labels for column in family):
            return family
    copies = {each for family in affixed(columns, Meaning.TRUE) for each in family if each.is_whole}
    plain = [
        column
        for column in columns
        if column in named or (column.is_numeric and column.meaning is None and column not in copies)
    ]
    plain = _without_strays(_with_those_between(plain, columns), named)
    if predicted:
        agree = len(plain) > 1 and np.array_equal(_glance(plain).argmax(axis=1), predicted[0].top.values)
        return plain if agree or len(named) > 1 else []
    single = [each for each in _meaning(columns, Meaning.SCORE, Meaning.PREDICTED) if each.is_numeric]
    return single[:1] if single and len(named) < 2 else plain


def _with_those_between(plain: list[Column], columns: list[Column]) -> list[Column]:
    """A class may be called "time" or "ok": amid the scores, and like them, such a column is one of them."""
    if len(plain) < 2:
        return plain
    span = columns[columns.index(plain[0]) : columns.index(plain[-1]) + 1]
    kept = set(plain)
    return [each for each in span if each in kept or (each.meaning and each.is_numeric and not each.is_whole)]


def _without_strays(columns: list[Column], named: list[Column]) -> list[Column]:
    """Drop ids and other numbers that stand beside the scores. A column named after a label always stays."""
    fractional = [column for column in columns if not column.is_whole]
    reach = np.abs(np.nan_to_num(_glance(fractional), neginf=0, posinf=0)).max() if fractional else None

    def is_stray(column: Column) -> bool:
        if column in named or not column.is_whole:
            return False
        if column.is_counter and (len(column) > 3 or (not column.header and reach is not None)):
            return True
        enough_left = len(fractional) > 1 or any(map(_within_0_and_1, fractional))
        return (
            enough_left
            and reach is not None
            and np.nan_to_num(column.values).max() > max(10, 3 * float(reach))
        )

    kept = [column for column in columns if not is_stray(column)]
    # Shares sum to 1, which tells exactly which columns belong.
    for subset in (kept, named, fractional, kept[1:], kept[:-1]):
        if len(subset) > 1 and set(named) <= set(subset) and checks.are_shares(_glance(subset)):
            return subset
    return kept


def _confidence(columns: list[Column]) -> list[Column]:
    headed = _meaning(columns, Meaning.CONFIDENCE) + _meaning(columns, Meaning.SCORE)
    unheaded = [each for each in columns if not each.header and each.is_numeric and not each.is_whole]
    usable = (
        column
        for column in headed + unheaded
        if column.is_numeric and (column.meaning == Meaning.CONFIDENCE or _within_0_and_1(column))
    )
    return list(usable)[:1]


def _name(columns: list[Column]) -> list[Column]:
    ids = [each for each in _meaning(columns, Meaning.ID) if not each.header.startswith("Unnamed")]
    texts = [column for column in columns if not column.is_numeric and _is_id(column)]
    return (texts or ids)[:1]

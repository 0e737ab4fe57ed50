"""From columns of labels to class numbers. Names are matched by name, never by order."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.columns import Column, place_of
from explainer.evaluation.reading.numbers import unwrapped
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import NO_LABEL, Meaning, fold, split_affix


def found_in(*columns: Column) -> list[str]:
    """The classes that label columns use, each in its first spelling, sorted as scikit-learn sorts them."""
    spellings: dict[str, str] = {}
    for text in (text for column in columns for text in column.distinct[0][:5000]):
        spellings.setdefault(fold(text), fold(text) if re.fullmatch(r"-?\d+[.,]0*", text) else text)
    limits.check_classes(len(spellings))
    return [spellings[key] for key in sorted(spellings, key=_natural_order) if key]


def positions(texts: Sequence[str], classes: Sequence[str]) -> list[int]:
    """Where each text is among the classes, exactly or else in another case or spacing; -1 if nowhere."""
    exact = {name: at for at, name in enumerate(classes)}
    uses = Counter(map(fold, classes))
    loose = {fold(name): at for at, name in enumerate(classes) if uses[fold(name)] == 1}
    return [exact[text] if text in exact else loose.get(fold(text), -1) for text in texts]


def to_classes(column: Column, classes: Sequence[str], first: int | None = None) -> checks.Classes:
    """Each row's class: by name, or else by a number that counts the classes from `first`."""
    texts, codes = column.distinct
    found = np.array(positions(texts, classes), np.intp)[codes]
    are_shuffled = all(map(str.isdecimal, classes)) and list(classes) != sorted(classes, key=_natural_order)
    said_so = first is not None or fold(column.header).endswith("index")
    if said_so or (found.min() < 0 and not are_shuffled):
        numbered = as_numbers(column) if found.max() < 0 else column
        if numbered.are_numbers:
            return checks.class_numbers(numbered.values, len(classes), place_of([column]), first or 0)
    if found.min() < 0:
        row = int(found.argmin())
        cause = f"{quoted(column[row])} is none of {listed(classes)}" if column[row] else "is empty"
        raise InputError(f"{place_of([column]).cell(row)}: the label {cause}. Fix it or remove the row.")
    return found


def paired(truth: Column, predicted: Column, first: int | None) -> tuple[list[str], Column, Column]:
    """The classes of true and predicted labels, and the two columns in the same terms."""
    if (truth.are_numbers or predicted.are_numbers) and not truth.labels & predicted.labels:
        truth, predicted = as_numbers(truth), as_numbers(predicted)
    if truth.are_numbers and predicted.are_numbers:
        for column in (truth, predicted):
            checks.whole_numbers(column.values, place_of([column]))
        ranges = [(int(each.values.min()), int(each.values.max())) for each in (truth, predicted)]
        if first is None and ranges[0] == (1, ranges[1][1] + 1) and ranges[1][0] == 0:
            ways = {f"The true labels count from {start}": {"first_class": start} for start in (1, 0)}
            raise Undecided("The true labels seem to start at 1, and the predicted ones at 0.", ways)
        if first and ranges[1][0] < first:
            truth = replace(truth, cells=truth.values - first)
    classes, spellings = found_in(truth, predicted), [each.distinct[0] for each in (truth, predicted)]
    if all(len(texts) > len(set(map(fold, texts))) for texts in spellings):
        apart = tuple(sorted({*spellings[0], *spellings[1]}))
        orders = {"They are one class": {"classes": tuple(classes)}, "They differ": {"classes": apart}}
        raise Undecided("Some labels differ only in letter case or spacing.", orders)
    both = f"{quoted(truth.title)} and {quoted(predicted.title)}"
    if not truth.labels & predicted.labels and truth.are_numbers != predicted.are_numbers:
        names = found_in(predicted if truth.are_numbers else truth)
        raise ask_order(f"One of {both} holds names and the other numbers.", names)
    as_written = {"Count them as written": {"classes": tuple(classes)}}
    are_two_codes = len(truth.labels) == len(predicted.labels) == 2 < len(classes) < len(truth) / 3
    if are_two_codes or not (truth.labels & predicted.labels or truth.are_numbers):  # such as -1/1 and 0/1
        raise Undecided(f"{both} use different labels. Write each class in the same way in both.", as_written)
    if first is None and (pair := _likelier_pairing(truth, predicted)):
        cause = f"In {both}, {quoted(pair[0])} seems to go with {quoted(pair[1])}"
        raise Undecided(f"{cause}. If they are one class, write it in the same way in both.", as_written)
    if marks := sorted(filter(NO_LABEL.fullmatch, predicted.labels - truth.labels - {""})):
        raise Undecided(f"Predictions marked {listed(marks)} are missing, and count as wrong.", as_written)
    for name in classes:
        if len(parts := re.split(r"[|,; ]+", name.strip("[]"))) > 1 and set(parts) <= set(classes):
            raise Undecided(f"The label {quoted(name)} lists several classes. Give each row one.", as_written)
    return classes, truth, predicted


def _likelier_pairing(truth: Column, predicted: Column) -> tuple[str, str] | None:
    """A true and a predicted label that seem to be one class: a plural, or part of a far better renaming."""
    never_true = predicted.labels - truth.labels
    for name in sorted(truth.labels - predicted.labels):
        if spellings := {f"{name}s", name.removesuffix("s")} & never_true:
            return name, spellings.pop()
    texts = ([fold(unwrapped(text)) for text in each.spread(2000)[:]] for each in (truth, predicted))
    pairs = Counter(zip(*texts, strict=True))
    count = pairs.total()
    renaming: dict[str, str] = {}
    for (true, said), _ in pairs.most_common():
        if true not in renaming and said not in renaming.values():
            renaming[true] = said
    right = sum(rows for (true, said), rows in pairs.items() if true == said)
    renamed = sum(pairs[pair] for pair in renaming.items())
    is_no_luck = renamed - right >= 3 * np.sqrt(count) and count >= 5 * len(renaming)
    is_shifted = truth.are_numbers and renamed == count > 3 and not right
    if is_shifted or (is_no_luck and 2 * renamed >= max(count, 4 * right)):
        return next(pair for pair in renaming.items() if pair[0] != pair[1])
    return None


def ask_order(cause: str, names: list[str]) -> Undecided:
    way = {f"Their order is {listed(names)}": {"classes": tuple(names)}}
    return Undecided(f"{cause} Give the class names in the order of their numbers.", way)


def as_numbers(column: Column) -> Column:
    """Labels such as LABEL_2 or True as numbers. Any other names stay as they are."""
    if numbers := _numbers_in(column.distinct[0]):
        return replace(column, cells=np.array(numbers, np.float64)[column.distinct[1]])
    return replace(column, cells=column.values) if column.are_numbers else column


def from_headers(columns: Sequence[Column], kind: Meaning, labels: frozenset[str] = frozenset()) -> list[str]:
    """The class that each column is for: its header, less a part such as pred_ that they all have."""
    headers = [column.header for column in columns]
    if not headers or not all(headers):
        return []
    parts = [split_affix(header, kind) for header in headers]
    stripped = [name for _, name in parts] if all(affix for affix, _ in parts) else headers
    # What they share counts only as far as the edge of a word.
    start = re.sub(r"[^\W_]*$", "", commonprefix(stripped))  # noqa: RUF071
    end = re.sub(r"[^\W_]*$", "", commonprefix([name[::-1] for name in stripped]))[::-1]  # noqa: RUF071
    trimmed = [[name.removeprefix(start).removesuffix(suffix) for name in stripped] for suffix in ("", end)]
    options = [stripped, headers, *trimmed, _numbers_in(stripped)]
    options = [names for names in options if len(set(names)) == len(headers)]
    return max(options, key=lambda names: len(labels & set(map(fold, names))), default=stripped)


def true_names(truth: Sequence[Column]) -> frozenset[str]:
    """The true classes, in the form in which they are compared."""
    if len(truth) == 1:
        return truth[0].labels - {"", "-100"}
    return frozenset(map(fold, from_headers(truth, Meaning.TRUE) or map(str, range(len(truth)))))


def _natural_order(name: str) -> tuple[float, str]:
    return (float(name), "") if re.fullmatch(r"-?[0-9]{1,15}", name) else (np.inf, name)


def _numbers_in(names: Sequence[str]) -> list[str]:
    """["2", "10"] from ["LABEL_2", "LABEL_10"], if each name is the same word and a number."""
    parts = [found for name in names if (found := re.fullmatch(r"([^\W\d]\D*)([0-9]+)", name))]
    are_alike = len(parts) == len(names) and len({fold(part[1]) for part in parts}) == 1
    return [fold(part[2]) for part in parts] if are_alike else []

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
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import Meaning, fold, split_affix


def found_in(*columns: Column) -> list[str]:
    """The classes that label columns use, each in its first spelling, sorted as scikit-learn sorts them."""
    spellings: dict[str, str] = {}
    for text in (text for column in columns for text in column.distinct[0][:5000]):
        spellings.setdefault(
            fold(text), fold(text) if re.fullmatch(r"-?\d+[.,]\d*(?:e.\d\d)?", text) else text
        )
    limits.check_classes(len(spellings))
    return [spellings[key] for key in sorted(spellings, key=_natural_order) if key]


def as_written(*columns: Column) -> tuple[str, ...]:
    """The same, with each spelling as a class of its own."""
    texts = {text for column in columns for text in column.distinct[0][:5000]}
    return tuple(sorted(texts - {""}, key=lambda text: (_natural_order(fold(text)), text)))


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


def ask_order(cause: str, names: list[str]) -> Undecided:
    way = {f"Their order is {listed(names)}": {"classes": tuple(names)}}
    return Undecided(f"{cause} In what order are the classes numbered?", way)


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

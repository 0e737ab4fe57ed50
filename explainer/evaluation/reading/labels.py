"""From columns of labels to class numbers. Names are matched by name, never by order."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.checks import Classes, Place
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.account import listed, quoted
from explainer.evaluation.reading.columns import Column
from explainer.evaluation.reading.vocabulary import Meaning, fold, split_affix


def place_of(columns: Sequence[Column], name: str) -> Place:
    return Place(columns[0].source or name, [column.where for column in columns])


def written(column: Column) -> list[str]:
    """The different labels in a column, none of which may be missing."""
    texts, codes = column.distinct
    if "" in texts:
        (row,) = checks.first(codes == texts.index(""))
        raise InputError(f"Row {row + 1}, {column.where}: the label is empty. Fill it in or remove the row.")
    if len(texts) > limits.MAX_CLASSES:  # some may be two spellings of one class
        limits.check_classes(len(set(map(fold, texts))) if len(texts) < 20_000 else len(texts))
    return texts


def are_numbers(column: Column) -> bool:
    """Whether every label is a number. A written NaN among them counts, so as to be refused as one."""
    if not column.is_numeric:
        return False
    texts, codes = column.distinct
    return all(texts[code].lower() == "nan" for code in np.unique(codes[np.isnan(column.values)]))


def positions(texts: Sequence[str], classes: Sequence[str]) -> list[int | None]:
    """Where each text is among the classes: spelled exactly so, or else in another case or spacing."""
    exact = {name: index for index, name in enumerate(classes)}
    loose: dict[str, int | None] = {}
    for index, folded in enumerate(map(fold, classes) if set(texts) - set(exact) else ()):
        loose[folded] = None if folded in loose else index
    return [exact[text] if text in exact else loose.get(fold(text)) for text in texts]


def by_name(column: Column, classes: Sequence[str]) -> Classes:
    texts, codes = written(column), column.distinct[1]
    found = np.array([-1 if index is None else index for index in positions(texts, classes)], np.intp)[codes]
    if (found < 0).any():
        (row,) = checks.first(found < 0)
        raise InputError(
            f"Row {row + 1}, {column.where}: the label {quoted(texts[codes[row]])} is none of the classes "
            f"{listed(list(classes))}. Fix its spelling, or add that class."
        )
    return found


def to_classes(column: Column, classes: Sequence[str], first: int | None) -> tuple[Classes, bool]:
    """Each row's class, and whether the labels were matched by name and not taken as class numbers."""
    named = None not in positions(written(column), classes)
    shuffled_numbers = all(map(str.isdecimal, classes)) and list(classes) != sorted(
        classes, key=natural_order
    )
    said_so = first is not None or fold(column.header).endswith("index")
    if are_numbers(column) and (said_so or not (named or shuffled_numbers)):
        place = place_of([column], "the labels")
        return checks.class_numbers(column.values, len(classes), place, first or 0), False
    return by_name(column, classes), True


def found_in(*columns: Column) -> list[str]:
    """The classes that label columns use, each in its first spelling, sorted as scikit-learn sorts them."""
    spellings: dict[str, str] = {}
    for column in columns:
        for text in written(column):
            spellings.setdefault(fold(text), fold(text) if re.fullmatch(r"-?\d+[.,]0*", text) else text)
    limits.check_classes(len(spellings))
    return [spellings[key] for key in sorted(spellings, key=natural_order)]


def natural_order(name: str) -> tuple[float, str]:
    return (float(name), "") if re.fullmatch(r"-?[0-9]{1,15}", name) else (np.inf, name)


def from_headers(columns: Sequence[Column], kind: Meaning, labels: frozenset[str]) -> list[str] | None:
    """The class that each column is for: its header, less a prefix such as pred_ that they all have."""
    headers = [column.header for column in columns]
    if not all(headers):
        return None
    parts = [split_affix(header, kind) for header in headers]
    stripped = [part[1] for part in parts if part] if all(parts) else headers
    start = "".join(
        letters[0] for letters in takewhile(lambda each: len(set(each)) == 1, zip(*stripped, strict=False))
    )
    shared = re.sub(r"[^\W_]*$", "", start)  # back to the end of a word
    numbers = [re.sub(r"^\D+(?=\d+$)", "", name) for name in stripped]
    options = (stripped, headers, [name.removeprefix(shared) for name in stripped], numbers)
    fitting = (names for names in options if labels and labels <= set(map(fold, names)))
    return next((names for names in fitting if len(set(names)) == len(names)), stripped)

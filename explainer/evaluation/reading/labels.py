"""From columns of labels to class numbers. Names are matched by name, never by order."""

import re
from collections.abc import Sequence
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.checks import Classes, Place
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.results import listed, quoted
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
    limits.check_classes(len(column.labels) if len(texts) < 5000 and not column.is_unique else len(texts))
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
    in_order = list(classes) == sorted(classes, key=natural_order)
    shuffled_numbers = all(map(str.isdecimal, classes)) and not in_order
    said_so = first is not None or fold(column.header).endswith("index")
    if are_numbers(column) and (said_so or not (named or shuffled_numbers)):
        place = place_of([column], "the labels")
        return checks.class_numbers(column.values, len(classes), place, first or 0), False
    if not named and (numbers := numbers_in(written(column))) and set(numbers) <= set(classes):
        return np.array([classes.index(number) for number in numbers])[column.distinct[1]], True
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


def numbers_in(names: Sequence[str]) -> list[str] | None:
    """["2", "10"] from ["LABEL_2", "LABEL_10"], if each name is the same word and a number."""
    parts = [re.fullmatch(r"(\D+)(\d+)", name) for name in names]
    if all(parts) and len({fold(part[1]) for part in parts if part}) == 1:
        return [fold(part[2]) for part in parts if part]
    return None


def from_headers(columns: Sequence[Column], kind: Meaning, labels: frozenset[str]) -> list[str] | None:
    """The class that each column is for: its header, less a part such as pred_ that they all have."""
    headers = [column.header for column in columns]
    if not headers or not all(headers):
        return None
    parts = [split_affix(header, kind) for header in headers]
    stripped = [name for _, name in parts] if all(affix for affix, _ in parts) else headers
    # What they share counts only as far as the edge of a word.
    start = re.sub(r"[^\W_]*$", "", commonprefix(stripped))
    end = re.sub(r"[^\W_]*$", "", commonprefix([name[::-1] for name in stripped]))[::-1]
    trimmed = [[name.removeprefix(start).removesuffix(suffix) for name in stripped] for suffix in ("", end)]
    options = [names for names in (stripped, headers, *trimmed, numbers_in(stripped)) if names]
    options = [names for names in options if len(set(names)) == len(names)]
    return max(options, key=lambda names: len(labels & set(map(fold, names))), default=stripped)


def true_names(truth: Sequence[Column]) -> frozenset[str]:
    """The true classes, in the form in which they are compared."""
    if len(truth) == 1:
        return truth[0].labels - {"", "-100"}
    return frozenset(map(fold, from_headers(truth, Meaning.TRUE, frozenset()) or map(str, range(len(truth)))))


def as_numbers(column: Column) -> NDArray[np.float64] | None:
    """[n] class numbers, from labels such as 2 or LABEL_2. None from other names."""
    if not are_numbers(column):
        numbers = numbers_in(written(column))
        return np.array(numbers, np.float64)[column.distinct[1]] if numbers else None
    values = column.values.astype(np.float64)
    if (bad := ~np.isfinite(values) | (values != np.round(values))).any():
        (row,) = checks.first(bad)
        raise InputError(
            f"Row {row + 1}, {column.where}: the label {values[row]:g} is not a class number. "
            "Use whole numbers or names."
        )
    return values

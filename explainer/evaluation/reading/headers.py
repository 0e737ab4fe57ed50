"""Where a table starts, and whether its first row is a header."""

import re
from collections import Counter
from enum import IntEnum

from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.vocabulary import Meaning, fold, meaning, whole_meaning

Row = list[str]

MARGIN = 40  # titles, the header and totals lie within this many rows of either end


class Header(IntEnum):
    """How plainly a row is a header."""

    NO = 0
    PERHAPS = 1
    BY_SHAPE = 2
    BY_WORDS = 3


def find_start(rows: list[Row]) -> tuple[int, Header]:
    """The first row of the table proper, among rows of one length."""
    usual = Counter(_filled(row) for row in reversed(rows[len(rows) // 2 :])).most_common(1)[0][0]
    least = max(min(usual, 2), usual - 1 - usual // 4)
    found = []
    for index, row in enumerate(rows[:MARGIN]):
        below = [each for each in rows[index + 1 :] if each != row and _filled(each) >= least]
        if _filled(row) + (row[0] == "") >= least:  # an index has no header
            plainness = _how_plainly(row, below)
            if not found or len(row) > 1 or plainness == Header.BY_WORDS:
                found.append((plainness, index))
        if _fits(row, below):
            break
    plainest, start = max(found, default=(Header.NO, 0))
    if plainest <= Header.PERHAPS and found:
        plainest, start = found[0]
    return start, plainest


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _fits(row: Row, below: list[Row]) -> bool:
    """Whether a row is like those below it, so that no later row can be the header."""
    same_kinds = any(list(map(_kind, row)) == list(map(_kind, each)) for each in below[-5:])
    return not below or (same_kinds and (any(map(looks_like_number, row)) or bool(_recurring(row, below))))


def _kind(cell: str) -> tuple[bool, bool]:
    return bool(cell), looks_like_number(cell)


def _is_numeral(cell: str) -> bool:
    return looks_like_number(cell) and not cell.isalpha()


def _recurring(row: Row, below: list[Row]) -> set[str]:
    """The row's names that come again, as classes do."""
    names = set(filter(None, {cell for each in below for cell in each}))
    folded = {fold(name) for name in names if not _is_numeral(name)}
    return {cell for cell in row if fold(cell) in folded}


def _how_plainly(row: Row, below: list[Row]) -> Header:
    cells = [cell for cell in row if cell]
    names = [cell for cell in cells if re.search(r"[^\W\d]", cell) and not _is_numeral(cell)]
    if not names:
        return _numbered_header(row, below)
    recurring = _recurring(row, below)
    known = [name for name in names if (whole_meaning if below else meaning)(name) not in (None, Meaning.OTHER)]
    shapes = [_unlike(cell, [each[at] for each in below if each[at]]) for at, cell in enumerate(row) if cell]
    over_values = [shape for shape in shapes if shape is not None]
    by_shape = 2 * sum(over_values) > len(over_values)
    # One word beside labels and numbers that fit the table is a rare class, whatever the word.
    fitting = (recurring and len(known) < len(names)) or (len(cells) > len(set(cells)))
    if known and (by_shape or (set(known) - recurring and not fitting and all(over_values))):
        return Header.BY_WORDS
    if by_shape:
        return Header.BY_SHAPE
    if fitting or (over_values and not any(over_values)) or (recurring and len(set(known)) < 2):
        return Header.NO
    return Header.BY_SHAPE if len(cells) > 1 and len(below) >= 20 and not recurring else Header.PERHAPS


def _unlike(cell: str, under: list[str]) -> bool | None:
    """Whether a cell differs in kind from the numbers or ids under it. None if that shows nothing."""
    if 2 * sum(map(looks_like_number, under)) > len(under):
        if looks_like_number(cell) and cell.isalnum() and not any(each == cell for each in under):
            return None  # a value, or a class such as 1 or "true" over its scores
        return not looks_like_number(cell) and cell not in under
    are_ids = len(set(under)) == len(under) > 2 and all(re.search(r"\d", each) for each in under)
    return not re.search(r"\d", cell) if are_ids else None


def _numbered_header(row: Row, below: list[Row]) -> Header:
    """pandas heads unnamed columns 0, 1, 2 and so on."""
    cells = [cell for cell in row if cell]
    if not below or cells != [str(number) for number in range(len(cells))]:
        return Header.NO
    values = {cell for each in below for cell in each if cell}
    if len(cells) < _filled(below[0]) or not (values & set(cells) or all(map(str.isdecimal, values))):
        return Header.BY_SHAPE
    is_one_hot = len(cells) > 2 and values <= {"0", "1"}
    is_scores = len(cells) > 1 and not all(map(str.isdecimal, values))
    return Header.BY_SHAPE if is_one_hot or (is_scores and len(cells) > 2) else Header.PERHAPS

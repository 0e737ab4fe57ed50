"""Where a table starts, and whether its first row is a header."""

import re
from collections import Counter
from enum import IntEnum

from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.vocabulary import Meaning, Side, fold, meaning, side_of, whole_meaning

Row = list[str]

UNIT = re.compile(r"|[-%]|[(\[]\D+[)\]]")  # what a second line of a header may hold
MARGIN = 40  # titles, the header and totals lie within this many rows of either end

# How plainly a row is a header. By shape, it is unlike the rows below; by words, it also says "label".
Header = IntEnum("Header", "NO PERHAPS BY_SHAPE BY_WORDS")


def find_start(rows: list[Row]) -> tuple[int, Header]:
    """The first row of the table proper, among rows of one length."""
    filled = [sum(map(bool, row)) for row in rows]
    width = Counter(filled[len(rows) // 2 :][::-1]).most_common(1)[0][0]
    least = max(min(width, 2), width - 1 - width // 4)
    # A title fills few cells. A header may leave one empty, over an index.
    full = [at for at, row in enumerate(rows) if filled[at] + (row[0] == "") >= least]
    found: list[tuple[Header, int]] = []
    for at in full[:MARGIN]:
        below = [rows[each] for each in full if each > at and rows[each] != rows[at]]
        if below or not found:
            found.append((_how_plainly(rows[at], below), at))
        names_both_sides = [set(Side) <= set(map(side_of, row)) for row in (rows[at], *below[:1])]
        is_title = names_both_sides == [False, True]  # "Test predictions", over "actual predicted"
        is_title |= bool(below) and filled[at] < len(list(filter(_is_name, below[0]))) - 1  # a merged cell
        if found[-1][0] >= Header.BY_SHAPE and below and all(map(UNIT.fullmatch, below[0])):
            break
        if (found[-1][0] == Header.BY_WORDS and not is_title) or _is_like_the_rest(rows[at], below):
            break  # no later row can be the header
    plainest, start = max(found)
    is_plain = plainest == Header.BY_WORDS or (plainest == Header.BY_SHAPE and width > 1)
    return (start, plainest) if is_plain else (full[0], found[0][0])


def _is_name(cell: str) -> bool:
    return cell.isalpha() or (bool(re.search(r"[^\W\d]", cell)) and not looks_like_number(cell))


def _recurring_names(row: Row, below: list[Row]) -> set[str]:
    """The row's names that come again, as classes do."""
    names = set(map(fold, filter(_is_name, {cell for each in below for cell in each})))
    return {cell for cell in row if fold(cell) in names}


def _is_like_the_rest(row: Row, below: list[Row]) -> bool:
    kinds = [list(map(looks_like_number, each)) for each in [row, *below[-5:]]]
    return not below or (kinds[0] in kinds[1:] and (any(kinds[0]) or bool(_recurring_names(row, below))))


def _how_plainly(row: Row, below: list[Row]) -> Header:
    cells, names = list(filter(None, row)), list(filter(_is_name, row))
    recurring = _recurring_names(row, below)
    known = [name for name in names if whole_meaning(name) not in (None, Meaning.OTHER)]
    is_worded = any(side_of(name) and not name.endswith(":") for name in known if name not in recurring)
    plain = Header.BY_WORDS if is_worded else Header.BY_SHAPE
    differs = [_differs(cell, [one[at] for one in below if one[at]]) for at, cell in enumerate(row) if cell]
    is_over_index = row[0] == "" and len({each[0] for each in below} - {""}) == len(below) > 0
    if differs.count(True) > differs.count(False) or is_over_index:
        return plain
    if not names:
        return _how_plainly_numbers(cells, below)
    if False in differs or len(cells) > len(set(cells)) or (recurring and len(known) < max(2, len(names))):
        return Header.NO
    # Several different names that never come again are no rare classes.
    are_new = len(cells) > 1 and not recurring and (len(below) >= 20 or all(map(meaning, cells)))
    return plain if are_new or set(known) - recurring else Header.PERHAPS


def _differs(cell: str, under: list[str]) -> bool | None:
    """Whether a cell differs in kind from the numbers or ids under it. None if that shows nothing."""
    if 2 * sum(map(looks_like_number, under)) > len(under):
        if not looks_like_number(cell) or cell in under:
            return cell not in under
        return None if cell.isalnum() else False  # 1 or "true" may be a class, over its scores
    are_ids = len(set(under)) == len(under) > 2 and all(re.search(r"\d", each) for each in under)
    return not re.search(r"\d", cell) if are_ids else None


def _how_plainly_numbers(cells: Row, below: list[Row]) -> Header:
    """pandas heads unnamed columns 0, 1, 2 and so on, which could also be a row of labels."""
    if not below or cells != [str(number) for number in range(len(cells))]:
        return Header.NO
    values = {cell for each in below for cell in each if cell}
    are_labels = all(map(str.isdecimal, values)) or values & set(cells)
    is_one_hot = len(cells) > 2 and values <= {"0", "1"}
    return Header.PERHAPS if are_labels and not is_one_hot else Header.BY_SHAPE

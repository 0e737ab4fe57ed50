"""Tables that were printed in columns, cut where their writer cuts them.

pandas ends each cell under the end of its header, so a space inside a name separates nothing.
"""

import re
from itertools import pairwise

from explainer.errors import InputError
from explainer.evaluation.reading import grids
from explainer.evaluation.reading.columns import Column, Parsed, text_cells
from explainer.evaluation.reading.headers import Row
from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.results import LeftOut
from explainer.evaluation.reading.vocabulary import SUMMARY, Side, side_of, whole_meaning

# The last line of a printed series, and the list of categories that may follow it.
SERIES_END = re.compile(
    r"^(?:Freq: \S+ )?(?:Name: (?P<name>.*?), )?(?:Length: (?P<length>\d+), )?dtype: \S+ *\r?$"
    r"(?:\s+Categories \(\d[^\]]*\])?",
    re.MULTILINE,
)
RULE = re.compile(r"^ *(?:[-=]{2,}  +)+[-=]{4,} *\r?$", re.MULTILINE)
TOTALS = (
    "These are totals by class, which do not say which examples were right. Give a label for each example."
)
_NAMING = r"[^\W\d]\)? ?[:=]"  # as in "Accuracy: 0.9"
_MOST_OTHER_LINES = 10  # above or below a table
_LONGEST_LINE = 20_000


def series(text: str, end: re.Match[str]) -> Parsed:
    """Its last line says that each line above holds an index and one value."""
    if end["name"] in ("count", "proportion"):  # as value_counts() names it
        has_pairs = set(Side) <= set(map(side_of, text[:200].split()))
        raise InputError("These are counts of pairs. Save them with to_csv." if has_pairs else TOTALS)
    lines = [line.rstrip() for line in text[: end.start()].splitlines() if line.strip()]
    rows = [re.fullmatch(r"(.*\S) {3,}(\S.*)", line) for line in lines]
    start = max((at + 1 for at, row in enumerate(rows) if not row), default=0)
    pairs = [(row[1].strip(), row[2]) for row in rows[start:] if row]
    if int(end["length"] or 0) > len(pairs) or any(not value.strip(".") for _, value in pairs):
        raise InputError(grids.CUT_SHORT)
    if not pairs or any(rows[:start]):
        raise InputError("This is not one printed series. Give one, or save it with to_csv.")
    index, values = map(text_cells, zip(*pairs, strict=True))
    name = end["name"] or ""
    columns = [Column("", index, is_key=True), Column(name if name != "0" else "", values, 1)]
    return Parsed(columns, LeftOut.of_lines(lines[:start] + text[end.end() :].splitlines()))


def ruled(lines: list[str], rule: str, has_header: bool | None) -> Parsed:
    """A rule of dashes has a gap wherever a column ends."""
    cuts = [0, *(gap.start() for gap in re.finditer(r"(?<=\S) +\S", rule))]
    fits = [all(line[at : at + 1] in " " for at in cuts[1:]) for line in lines]
    inside = [line for line, is_inside in zip(lines, fits, strict=True) if is_inside]
    if len(inside) < 2 or not all(fits[fits.index(True) :][: len(inside)]):
        raise InputError("Some rows do not stand under the columns of dashes. Save the table as CSV.")
    rows = ([line[start:end].strip() for start, end in pairwise([*cuts, len(line)])] for line in inside)
    parsed = grids.from_rows(rows, has_header)
    parsed.left_out += LeftOut.of_lines([line for line, ok in zip(lines, fits, strict=True) if not ok])
    return parsed


def is_wrapped(lines: list[str]) -> bool:
    return any(line.rstrip().endswith("  \\") for line in lines[:_MOST_OTHER_LINES])


def frame(lines: list[str], has_header: bool | None) -> Parsed | None:
    """None if the lines do not stand in columns."""
    lines = [line.rstrip() for line in lines]
    if len(lines) < 2 or max(map(len, lines)) > _LONGEST_LINE:
        return None
    is_flush = len(set(map(len, lines))) == 1 and " " in lines[0] and any(map(side_of, lines[0].split()))
    if not is_flush and not any("  " in line for line in lines):
        return None
    end = len(lines)
    while end > max(2, len(lines) - _MOST_OTHER_LINES) and _is_remark(lines[end - 1], lines[len(lines) // 3]):
        end -= 1
    for start in range(min(_MOST_OTHER_LINES, end - 1)):
        is_header = lines[start].startswith("  ") or any(map(side_of, lines[start].split()))
        if (start == 0 or is_header) and (rows := _unwrapped(lines[start:end])):
            # An index has no header, or has its name on a line of its own, so the first line is the header.
            is_headed = has_header is None and lines[start].startswith("  ") and not rows[0][0]
            parsed = grids.from_rows(rows, True if is_headed else has_header)
            parsed.left_out += LeftOut.of_lines(lines[:start] + lines[end:])
            return parsed
    return None


def _is_remark(line: str, row: str) -> bool:
    is_worded = re.search(_NAMING, line) and not re.search(_NAMING, row)
    return len(line) != len(row) and bool(is_worded or (SUMMARY.match(line) and "  " not in line))


def _unwrapped(lines: list[str]) -> list[Row] | None:
    """A wide frame comes in blocks that repeat the index. A backslash says that another follows."""
    ends = [at for at, line in enumerate(lines) if line.endswith("  \\")]
    if not ends:
        return _cut(lines)
    height, rest = divmod(len(lines), len(ends) + 1)
    if rest or height < 2 or ends != list(range(0, len(lines) - height, height)):
        return None
    blocks = [
        _cut([each.removesuffix("  \\") for each in lines[at : at + height]])
        for at in [*ends, ends[-1] + height]
    ]
    columns: list[tuple[str, ...]] = []
    for block in blocks:
        if not block:
            return None
        columns += [each for each in zip(*block, strict=True) if each not in columns[:3]]
    return list(map(list, zip(*columns, strict=True)))


def _cut(lines: list[str]) -> list[Row] | None:
    header, *body = lines
    width = len(body[-1])
    # pandas puts the name of an index on a short line of its own, under the header.
    is_even = len(body) > 1 and set(map(len, body[1:])) == {width}
    name = body.pop(0) if is_even and len(body[0]) < width and _is_over_the_index(body[0], body[1:]) else ""
    rows = None
    if len(header) < width and set(map(len, body)) == {width}:  # copying often loses the first spaces
        rows = _cut_at_gutters([header.rjust(width), *body], must_end_alike=True)
    if (rows := rows or _cut_at_gutters([header, *body])) and name:
        rows[0][0] = name
    return rows


def _is_over_the_index(line: str, rows: list[str]) -> bool:
    """Whether it has fewer cells than a row, and so stops short of the last column."""
    return len(re.split("  +", line)) < max(len(re.split("  +", row.strip())) for row in rows[:20])


def _cut_at_gutters(lines: list[str], must_end_alike: bool = False) -> list[Row] | None:
    """A gutter is a run of places that are blank in every line. A narrow one may be a space in a name."""
    filled = {at for line in lines for at, letter in enumerate(line) if letter != " "}
    outline = "".join("x" if at in filled else " " for at in range(max(filled) + 1))
    gutters = [found.span() for found in re.finditer(r"(?<=x) +", outline)]
    sample = [line.ljust(len(outline)) for line in lines[:200]]
    cuts = [0]
    for start, end in gutters:
        if end - start > 1 or _separates(sample, start, cuts[-1], outline):
            cuts.append(start)
    rows = [[line[start:end].strip() for start, end in pairwise([*cuts, len(outline)])] for line in lines]
    run_together = any(
        re.search(r"  |(?:^|\d\.)\d+ [-+]?\d*\.\d", _outside_brackets(c)) for row in rows for c in row
    )
    is_shifted = must_end_alike and not all(line[cut - 1] != " " for cut in cuts[2:] for line in sample)
    has_gaps = not all(any(row[at] for row in rows[1:]) for at in range(len(cuts)))
    return None if len(cuts) < 2 or run_together or is_shifted or has_gaps else rows


def _outside_brackets(cell: str) -> str:
    return re.sub(r"\[.*\]", "[]", cell)


def _separates(lines: list[str], at: int, last_cut: int, outline: str) -> bool:
    """Whether a gutter that is one place wide lies between two columns."""
    header = lines[0]
    if all(line[at - 1] != " " for line in lines):  # every cell ends under the end of its header
        if any(line[at + 1] == " " for line in lines):
            next_wide_gutter = f"{outline}  ".index("  ", at)
            return bool(header[at:next_wide_gutter].strip())
        words = [(line[last_cut:at].split()[-1], line[at:].split()[0]) for line in lines]
        are_numbers = all(looks_like_number(left) or looks_like_number(right) for left, right in words[1:])
        is_tight = not any(re.search(r"\S  +\S", line[: at + 2]) for line in lines[1:]) or header[0] != " "
        return are_numbers or (is_tight and not whole_meaning("".join(words[0])))
    for line in lines:
        left, right = len(line[:at].rstrip()), len(line) - len(line[at:].lstrip())
        # No name holds two spaces in a row, and a minus sign takes the place of one.
        is_wide = right - left > 1 or re.match(r"-\d", line[right:])
        if is_wide and left > 0 and right < len(line) and outline[left:right].count(" ") == 1:
            return True
    return False

"""What separates the cells of a text: commas and the like, or spaces, as in a printed data frame."""

import re
from collections import Counter

from explainer.errors import InputError
from explainer.evaluation.reading import frames, grids
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.vocabulary import whole_meaning

_SEPARATORS = "\t;|,"  # commas come last, since they may be decimal marks between the real separators
# A table's rules and fences, and lines that give its size.
_DECORATION = re.compile(
    rb"^ *(?:[|+][-:=+| ]*(?:---|-:|:-)[-:=+| ]*[|+]|(?=.*(?:[-=_]{4}|---[ |+]+---))[-:=_+| ]+|```\w*|sep=."
    rb"|\[\d+ rows x \d+ columns\]|\d+(?:x|\xc3\x97)\d+ \w+ array) *(?:\r?\n|\Z)",
    re.MULTILINE,
)
_LONGEST_PRINTOUT = 2_000_000  # bytes


def parse(data: bytes, has_header: bool | None) -> Parsed:
    printed = data.decode() if len(data) < _LONGEST_PRINTOUT else ""
    if "\xa0" in printed and not re.search(r"[\t;]", printed):  # as a printout is copied from a web page
        return parse(printed.replace("\xa0", " ").encode(), has_header)
    if end := frames.SERIES_END.search(printed):
        return frames.series(printed, end)
    data = _DECORATION.sub(b"", data) if printed else data
    if printed and all(
        re.fullmatch(r"[^,;\t]+ (?:[=-]+>|→|vs\.?) [^,;\t]+", line) for line in _lines(printed)
    ):
        data = re.sub(r" (?:[=-]+>|→|vs\.?) ", "\t", printed).encode()  # as in "cat -> dog"
    # Whatever is inside quotes separates nothing.
    lines = _lines(re.sub(r'(?<![^\s,;|])"(?:[^"]|""){0,5000}+"', '""', grids.head_of(data)))[:100]
    rows = _lines(data.decode()) if printed else []
    separator = _separator(lines)
    if not separator or _is_printed(rows) or frames.RULE.search(printed):
        total = re.search(r"\[(\d+) rows x", printed)
        has_dots = any(re.search(r"\s(?:\.\.\.|…)(?:\s|$)", line) for line in lines)
        if has_dots or (total and int(total[1]) > len(rows)):
            raise InputError(grids.CUT_SHORT)
        if rule := frames.RULE.search(printed):
            return frames.ruled(rows, rule[0], has_header)
        if parsed := frames.frame(rows, has_header):
            return parsed
        if frames.is_wrapped(rows):
            raise InputError("The blocks of this wrapped data frame do not match. Print df.to_string().")
    if separator:
        return grids.from_csv(data, separator, has_header)
    if not lines or not _has_spaced_cells(lines):
        return grids.from_csv(data, "\t", has_header)
    if printed or re.search(r"  |^ |^#", "\n".join(lines), re.MULTILINE):
        data = re.sub(rb"(?m)^ +| +(?= |\r?$)", b"", data)
        # np.savetxt's header is a last comment with a word for each column. Any other comment is one cell.
        gaps = len(lines[len(lines) // 2].split()) - 1
        data = re.sub(rb"\A((?:#.*\n)*)# (\S+(?: \S+){%d}\r?\n)(?!#)" % gaps, rb"\1\2", data)
        data = re.sub(rb'(?m)^# [^"\r\n]*', rb'"\g<0>"', data)
    return grids.from_csv(data, " ", has_header)


def _lines(text: str) -> list[str]:
    return [line for line in re.split(r"[\r\n]+", text) if line.strip()]


def _separator(lines: list[str]) -> str | None:
    """The separator that cuts the most lines into the same number of cells."""
    if all(re.fullmatch(r"\s*[^\s,;]+(?: +[^\s,;]+)*(?: +-?\d+,\d+){2,}\s*", x) for x in lines[1:] or lines):
        return None  # decimal commas between spaces
    if _is_one_column_of_decimals(lines):
        return ";"
    widths = {each: Counter(line.count(each) for line in lines if each in line) for each in _SEPARATORS}
    agreeing = {each: max(counts.values(), default=0) for each, counts in widths.items()}
    best = max(agreeing, key=agreeing.__getitem__)
    return best if 3 * agreeing[best] >= len(lines) else None


def _is_printed(rows: list[str]) -> bool:
    """In a printed frame, whose lines are of one length, a comma is part of a label."""
    if frames.is_wrapped(rows):
        return True
    is_padded = any(re.search(r"\t|[,;|]  |  [,;|]| \| |\S[,;|]\S+[,;|]", row) for row in rows[:5])
    is_spaced = len(rows) > 2 and any("  " in row for row in rows[:3]) and not is_padded
    return is_spaced and len({len(row) for row in rows[2:-1] or rows[2:]}) == 1


def _is_one_column_of_decimals(lines: list[str]) -> bool:
    headed = not re.search(r"[,;\t]|^[-\d]", lines[0])
    body = [line.strip() for line in lines[headed:]]
    if not all(re.fullmatch(r"-?\d+(?:,\d+)?", line) for line in body):
        return False
    shares = all(re.fullmatch(r"0(?:,\d+)?|1(?:,0+)?", line) for line in body)
    telling = r"0,\d\d" if shares else r"-0,|.*,0\d|-\d,\d\d\d"
    return any("," in line if headed else re.match(telling, line) for line in body)


def _has_spaced_cells(lines: list[str]) -> bool:
    """Whether spaces separate cells, or are only part of names such as "fried egg" and "class 2"."""
    rows = [line.removeprefix("# ").split() for line in lines]
    body = rows[len(rows) // 2 :]
    if len(rows) < 2 or all(map(looks_like_number, body[0])) or '"" ""' in lines[-1]:  # two quoted cells
        return True
    if len(set(map(len, body))) > 1 and not all(looks_like_number(row[-1]) for row in body):
        return False
    is_headed = any(len(row) == len(body[0]) and all(map(whole_meaning, row)) for row in rows[:3])
    has_numbers = all(any(map(looks_like_number, row)) for row in body)
    starts_alike = len({row[0] for row in rows[1:]}) == 1 and len(body[0]) == 2
    if len(body[0]) < 2:
        return False
    ends_in_two_labels = len({row[-1] for row in body} & {row[-2] for row in body if row[1:]}) > 1
    return is_headed or ends_in_two_labels or (has_numbers and not starts_alike)

"""Numbers as people and spreadsheets write them."""

import math
import re
from collections.abc import Sequence

_PLAIN = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)")
_DIGITS = r"[.,]?\d[\d.,'’\s]*(?:e[-+−]?\d+)?"
_ANY_STYLE = re.compile(rf"'?[-+−–(]?(?:{_DIGITS}|inf|infinity|nan|∞)\s?[%)-]?|true|false", re.IGNORECASE)
# What Python prints around a value that was saved without .item(), such as tensor(2), [2] or b'cat'.
_WRAPPED = re.compile(r"(?:tensor|array|np\.\w+)\(\[?'?([^,'\])]+).*\)|\[([-+.\de]+)\]|[b[]'([^']+)'\]?")
# 1,234 is about one in Berlin and about a thousand in Boston.
THOUSANDS = r"[-+]?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}"
_FROM_WIDE = str.maketrans("０１２３４５６７８９．－＋", "0123456789.-+")  # as East Asian keyboards type them
_RESPELLINGS = (
    (r"[−–]", "-"),
    (r"^'|\s*%$", ""),
    (r"^\((.+)\)$|^([0-9.,]+)-$", r"-\1\2"),
    (r"([0-9])[\s'’]([0-9]{3})", r"\1\2"),
    (r"^([-+]?[0-9]{1,3})(?:,([0-9]{3}\.)|\.([0-9]{3},))", r"\1\2\3"),
    (",", "."),
    ("∞", "inf"),
    ("^true$", "1"),
    ("^false$", "0"),
)


def unwrapped(text: str) -> str:
    found = _WRAPPED.fullmatch(text)
    return next(filter(None, found.groups())) if found else text


def looks_like_number(text: str) -> bool:
    return _ANY_STYLE.fullmatch(unwrapped(text).translate(_FROM_WIDE)) is not None


def to_number(written: str, decimal: str) -> float:
    """NaN if it is no number, or could be either of two. `decimal` is its table's decimal mark."""
    text = unwrapped(written).translate(_FROM_WIDE).lower()
    if re.fullmatch(THOUSANDS.format("." if decimal == "," else ","), text):
        return math.nan
    if not _PLAIN.fullmatch(text):
        for pattern, replacement in _RESPELLINGS:
            text = re.sub(pattern, replacement, text)
    if not _PLAIN.fullmatch(text):
        return math.nan
    return float(f"{float(text) / 100:.15g}") if written.endswith("%") else float(text)  # 57.1% is 0.571


def decimal_mark(cells: Sequence[str], usual: str = ".") -> str:
    """The mark that a table's numbers prove it to use, or else the one that is usual in its format."""
    for mark in ".,":
        number = re.compile(rf"(?!{THOUSANDS.format(mark)}$)[-+−]?\d*[{mark}]\d+(?:[eE][-+]?\d+)?")
        if any(map(number.fullmatch, cells)):
            return mark
    return usual if any(re.fullmatch(THOUSANDS.format(","), cell) for cell in cells) else "."

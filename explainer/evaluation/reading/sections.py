"""One text that holds the truth and then the predictions, with no brackets to tell where each ends."""

import re

from explainer.evaluation.reading import frames, literals, loops, sessions, vectors
from explainer.evaluation.reading.vocabulary import Side, side_of, whole_meaning

# "y_true", "true:" or "actual" and its values, and on a later line the predictions'.
_NAME = r"(?:y_|(?=actual|predicted|[\w ]+[:=]))(true|actual|ground ?truth|pred)(?:icted|ictions)?"
_NAME += r"(?: labels| values| classes)?[ \t]*[:=,;\t\n]"
_VALUES = r"(?:(?!y_true|y_pred|actual|predicted)[^[])*"
_COUNTING = r"\s*(?:[a-z #]{0,20}+[\d,;\t ]++[\r\n]+)?"  # a first line such as "Sample,1,2,3"
_NAMED = re.compile(rf"(?is){_COUNTING}{_NAME}({_VALUES})\n(?!(?:y_)?\1){_NAME}(.*)")
# A line such as "YTest =", or a command that only shows a variable.
_HEADING = re.compile(
    rf"^(?:{sessions.PROMPT}(?:print\()?(?:\w+[$.])?(\w+)\)?(?:\s+\1 =)?|(\w[\w ]{{0,30}}?) *[:=]) *\r?$",
    re.MULTILINE,
)


def find(text: str) -> tuple[slice, slice] | None:
    """Where the truth and the predictions are, if the text has such sections."""
    return None if loops.style_of(text) else _under_headings(text) or _beside_a_series(text) or _named(text)


def _under_headings(text: str) -> tuple[slice, slice] | None:
    names = {each: each[1] or each[2] for each in _HEADING.finditer(text)}
    sides = {each: side_of(name) for each, name in names.items() if whole_meaning(name) and side_of(name)}
    if len(sides) != 2 or len(set(sides.values())) != 2 or text[: next(iter(sides)).start()].strip():
        return None
    first, second = sides
    parts = slice(first.end(), second.start()), slice(second.end(), None)
    if all(
        literals.looks_printed(text[each]) and not vectors.FIRST_LINE.search(text[each]) for each in parts
    ):
        return None
    return parts if sides[first] == Side.TRUE else (parts[1], parts[0])


def _beside_a_series(text: str) -> tuple[slice, slice] | None:
    """Beside an array, a series is the truth, as y_test is beside what predict() returns."""
    if not (end := frames.SERIES_END.search(text)):
        return None
    if frames.SERIES_END.search(text, end.end()) or literals.looks_printed(text[end.end() :]):
        return slice(end.end()), slice(end.end(), None)
    array = literals.looks_printed(text) and re.match(r"(?s).*\]\)?\r?\n", text[: end.start()])
    return (slice(array.end(), None), slice(array.end())) if array else None


def _named(text: str) -> tuple[slice, slice] | None:
    if not (found := _NAMED.fullmatch(text)):
        return None
    first, second = slice(*found.span(2)), slice(*found.span(4))
    return (second, first) if found[1].lower() == "pred" else (first, second)

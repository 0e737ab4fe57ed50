"""Which kind of text this is, and so which module cuts it into columns."""

import json
import math
import re

from explainer.errors import InputError
from explainer.evaluation.reading import (
    arrays,
    boxes,
    delimited,
    grids,
    limits,
    literals,
    loops,
    markup,
    sessions,
    vectors,
)
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import LeftOut
from explainer.evaluation.reading.vocabulary import Side, side_of

# What these texts are, and what to give instead.
_NO_TABLES = {
    r"^count[\s,].*\n(?:mean|unique)[\s,]": "a summary from describe(). Give a row for each example",
    r"(?i)\A.*precision\W+recall\W+f1": "a report of metrics. Give a row for each example",
    r"<-- classified as": "a confusion matrix with a legend. Give only its rows of numbers",
    r"^only showing top \d": "only the top of a table. Save all of it as CSV",
}
_BETWEEN_JSON_LINES = re.compile(r"\}\s*\n\s*\{")


def parse(data: bytes, has_header: bool | None) -> Parsed:
    """`data` is UTF-8. The first kind that fits is taken, and CSV is what is left."""
    head = grids.head_of(data)
    for pattern, cause in _NO_TABLES.items():
        if re.search(pattern, head[:5000], re.MULTILINE):
            raise InputError(f"This is {cause}.")
    if sessions.has_progress_bars(head[:5000]):
        return _parse_the_rest(*sessions.without_progress_bars(data.decode()), has_header)

    whole = head if len(data) <= grids.HEAD else ""  # some kinds are only ever pasted, and so are short
    if markup.START.search(whole[:1000]):
        return grids.from_rows(markup.rows(whole), has_header)
    loop_style, is_vector = loops.style_of(head), vectors.FIRST_LINE.search(whole[:500])
    # Lists may be typed at a prompt, or named by one. Around any other table, a command is only in the way.
    rest, commands = sessions.without_commands(whole)
    shows_a_table = commands and _starts_with_a_header(rest)
    if not (loop_style or is_vector or shows_a_table) and literals.looks_printed(head):
        return _parse_lists(data, has_header)
    if commands:
        return _parse_the_rest(rest, commands, has_header)
    if boxes.START.search(whole[:500]):
        return boxes.parse(whole, has_header)
    if loop_style:
        limits.check_count(data.count(b"\n"), limits.MAX_PRINTED_VALUES, "lines for a printout")
        return loops.parse(data.decode(), loop_style)
    return vectors.parse(whole) if is_vector else delimited.parse(data, has_header)


def _starts_with_a_header(text: str) -> bool:
    first_line = text.lstrip().partition("\n")[0]
    return "[" not in first_line and set(Side) <= set(map(side_of, first_line.split()))


def _parse_the_rest(rest: str, lines_taken_out: list[str], has_header: bool | None) -> Parsed:
    parsed = parse(rest.encode(), has_header)
    parsed.left_out += LeftOut.of_lines(lines_taken_out)
    return parsed


def _parse_lists(data: bytes, has_header: bool | None) -> Parsed:
    """As JSON if it is that, which is quick, and otherwise as Python prints lists."""
    limits.check_count(math.ceil(len(data) / 2**20), limits.MAX_JSON_MEGABYTES, "MB for JSON")
    values = sum(map(data.count, (b",", b"[", b"{")))
    limits.check_count(values, limits.MAX_JSON_VALUES, "values for JSON")
    limits.check_shape(data.count(b"\n{"), 1)
    text = data.decode()
    is_json_lines = text.lstrip().startswith("{") and _BETWEEN_JSON_LINES.search(text)
    try:
        document = "[" + _BETWEEN_JSON_LINES.sub("},{", text) + "]" if is_json_lines else text
        value = json.loads(document, object_pairs_hook=arrays.fields_of)
    except json.JSONDecodeError:
        return literals.parse(text, has_header)
    return arrays.parse(value, has_header)

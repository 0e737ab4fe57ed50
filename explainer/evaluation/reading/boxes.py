"""Printouts that state their size or draw a box, as R's tibbles and polars do.

They may hide rows and shorten names, so they are read only if every row that they declare is there, whole.
"""

import re

from explainer.errors import InputError
from explainer.evaluation.reading import delimited
from explainer.evaluation.reading.columns import Parsed

START = re.compile(r"^# A tibble|^ *[┌┏╭╒]|^ *(?:<\w+> *){2,}$", re.MULTILINE)
_SIZE = re.compile(r"^(?:# A tibble: |shape: \()([\d,_]+)(?: [×x]|,) \d+\)?", re.MULTILINE)
_TYPE = r"<\w+>|[iuf](?:8|16|32|64)|str|cat|enum|bool(?:ean)?|varchar|u?int\d+|double|float|list\[\w+\]|---"
_TYPES = re.compile(rf"[| ]*(?:(?:{_TYPE})[| ]*)+")
_HIDDEN = "This printout hides rows or shortens names. Save the table as CSV, with write.csv or write_csv."


def parse(text: str, has_header: bool | None) -> Parsed:
    if re.search(r"…|\w~|\d+ (?:more|shown)|\d+ rows", text):
        raise InputError(_HIDDEN)
    size = _SIZE.search(text)
    lines = re.sub(r"(?m)^ *[┌┏╭╒├┡╞└╰╘].*", "", _SIZE.sub("", text)).splitlines()
    lines = [re.sub("[│┃┆]", "|", line) for line in lines if line.strip()]
    # The types stand under the header. "cat" is one of them, so a row of types must be known by more.
    typed = [line for line in lines[1:3] if _TYPES.fullmatch(line)]
    typed = [line for line in typed if "---" in typed[0] or set(re.findall(r"\w+", line)) != {"cat"}]
    lines = [line for at, line in enumerate(lines) if at > 2 or line not in typed]
    if typed and "<" in typed[0]:  # R numbers the rows, to the left of where the types start
        lines = [line[typed[0].index("<") :] if typed[0].startswith(" ") else line for line in lines]
    parsed = delimited.parse("\n".join(lines).encode(), has_header)
    if size and int(re.sub("[,_]", "", size[1])) != len(parsed.columns[0]):
        raise InputError(_HIDDEN)
    return parsed

"""A vector as R prints it. Each line starts with the position of its first value, which checks the cut."""

import re

from explainer.errors import InputError
from explainer.evaluation.reading.columns import Column, Parsed, text_cells
from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.results import LeftOut

FIRST_LINE = re.compile(r"^ *\[1\] +[\"\w<-][^:=\n]*$", re.MULTILINE)
_UNCLEAR = "This printout from R is not one whole vector. Save the table with write.csv."


def parse(text: str) -> Parsed:
    lines = re.findall(r"^ *\[(\d+)\] (.*?)\s*$", text, re.MULTILINE)
    if "max.print" in text:
        raise InputError(_UNCLEAR)
    # R pads every value to one width, so that a name may hold spaces.
    rows = [row for _, row in lines]
    width = next(each for each in range(2, max(map(len, rows)) + 3) if _are_cut_every(each, rows))
    values: list[str] = []
    for position, row in lines:
        if int(position) != len(values) + 1:
            raise InputError(_UNCLEAR)
        if row.lstrip().startswith('"'):
            values += re.findall(r'"([^"]*)"', row)
        elif all(map(looks_like_number, row.split())):
            values += row.split()
        else:
            values += [row[at : at + width] for at in range(0, len(row), width)]
    others = [line for line in text.splitlines() if not re.match(r" *\[\d+\] |(\d+ )?Levels:", line)]
    return Parsed([Column("", text_cells(values))], LeftOut.of_lines(others))


def _are_cut_every(width: int, rows: list[str]) -> bool:
    return all(row[at - 1] == " " != row[at] for row in rows for at in range(width, len(row), width))

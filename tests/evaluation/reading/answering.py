"""Answering the reader's questions, as a user who knows the table would."""

import json
from pathlib import Path

from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError

# Small inputs that are easy to misread: for each, its files and what it must come to.
HARD_CASES = {
    names: ([folder / name for name in names.split(" + ")], expected)
    for folder in (Path(__file__).parents[2] / "cases" / each for each in ("misread", "printouts"))
    for names, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}


def tables_within_reach(*sources, choices=None, questions=3):
    """The table that is read, or else every table that up to three answers lead to, likeliest first."""
    try:
        return [read_table(*sources, choices=choices).table]
    except Question as question:
        answers = question.answers if questions else ()
    tables = []
    for answer in answers:
        try:
            tables += tables_within_reach(*sources, choices=answer.choices, questions=questions - 1)
        except ReadingError:
            continue
    return tables


def fractions_within_reach(*sources):
    return [(table.correct, len(table)) for table in tables_within_reach(*sources)]

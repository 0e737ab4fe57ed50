"""Whether the rows are one whole test: not a part of one, and not several.

No table can prove that it is whole, so this is the one check that looks for signs to the contrary.
Every sign leads to the same question.
"""

import re
from collections.abc import Iterator

import numpy as np

from explainer.evaluation.reading import sessions
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import SAMPLE, Column, Parsed
from explainer.evaluation.reading.examples import different_pairs, spare_columns
from explainer.evaluation.reading.numbers import looks_like_number
from explainer.evaluation.reading.results import Undecided, quoted
from explainer.evaluation.reading.roles import Roles
from explainer.evaluation.reading.vocabulary import RUN, Meaning, fold
from explainer.evaluation.table import PredictionTable

# Lines such as "First 10 predictions:", "Misclassified examples" and "Unique labels:".
_TITLE_OF_A_PART = re.compile(
    r"(?im)^(?:[#=* -]*|[\w ]{0,20} )((?:first|last|top|worst|showing) \d+ [a-z(]"
    r"|(?:misclassified|wrong|incorrect)(?:ly)? (?:ex|sa|im|pr|cl|ro))[^,;|\t\n]*$"
    r"|^(?:unique|distinct|sorted) [\w ]+[:=]"
)
_STATED_ACCURACY = re.compile(r"(?im)^[\w# ]{0,20}\baccuracy(?: is)?\s?[:= ] *(\d+(?:\.\d+)?) ?(%?)\.?\r?$")
_MOST_LINES = 200
_TEST_SPLITS = {"test", "val", "valid", "validation", "dev"}


def check(table: PredictionTable, roles: Roles, parsed: Parsed, text: str, choices: Choices) -> None:
    if choices.whole_test:
        return
    signs = [
        *parsed.signs_of_several_tests,
        *_in_the_text(text, table),
        *_in_what_was_left_out(parsed, table),
    ]
    signs += [*_in_spare_columns(roles, choices), *_in_the_outcome(table)]
    if signs:
        question = f"{signs[0]} Are these rows one whole test?"
        raise Undecided(question, {"Yes, count these rows": {"whole_test": True}})


def _in_the_text(text: str, table: PredictionTable) -> Iterator[str]:
    for command in sessions.commands_that_may_pick_rows(text):
        yield f"The command {quoted(command)} may have picked or reordered rows."
    for title in _TITLE_OF_A_PART.finditer(text[:300]):
        yield f"The line {quoted(title[0].strip())} suggests that rows were picked or reordered."
    figures = [(float(number), sign) for number, sign in _STATED_ACCURACY.findall(text)]
    stated = [value / 100 if sign or value > 1 else value for value, sign in figures]
    if stated and all(abs(each - table.accuracy) > 0.011 for each in stated):  # by more than rounding
        yield f"The text gives an accuracy of {stated[-1]:.4g}, which the rows do not come to."


def _in_what_was_left_out(parsed: Parsed, table: PredictionTable) -> Iterator[str]:
    """A title or a remark has words of its own. A line of classes and numbers was more likely cut wrongly."""
    classes = sorted(map(fold, table.classes), key=len, reverse=True)
    any_class = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, classes))})(?:\.0*)?(?![\w.])")
    most_numbers = 1 + (0 if table.scores is None else len(classes))  # an index, and the scores
    for line in (line for each in parsed.left_out for line in each.lines[:_MOST_LINES]):
        rest, labels = any_class.subn("", fold(line[:2000]))
        words = re.findall(r"\w[\w.+-]*", rest)
        is_like_a_row = labels > 0 and len(words) <= most_numbers
        outnumbers_the_rows = labels + len(words) > max(2, len(table))
        if (is_like_a_row or outnumbers_the_rows) and all(map(looks_like_number, words)):
            yield f"The line {quoted(line)} looks like examples, but does not fit the table."


def _in_spare_columns(roles: Roles, choices: Choices) -> Iterator[str]:
    truth = roles[Role.TRUE][0]
    for column in spare_columns(roles, choices):
        if _is_a_repeated_id(column, truth) or _is_a_run(column, truth):
            yield f"Going by {quoted(column.title)}, the same examples come more than once."
        if not column.is_numeric and _has_training_rows(column):
            yield f"Going by {quoted(column.title)}, training rows are mixed with test rows."


def _in_the_outcome(table: PredictionTable) -> Iterator[str]:
    """What a test hardly ever comes to, but a list of its mistakes or of its different rows always does."""
    if table.scores is not None:
        return
    rows, classes = len(table), len(table.classes)
    if table.correct == 0 and rows > 4:
        yield "No row is right, as in a list of mistakes."
    could_repeat = max(11, 2 * classes) < rows <= classes**2
    if could_repeat and len(np.unique(table.truth * classes + table.predicted)) == rows:
        yield "Each pair of classes comes only once."


def _is_a_repeated_id(column: Column, truth: Column) -> bool:
    """Whether ids come again, each time with the same true class. pd.concat repeats an index in this way."""
    is_index = not column.header and not column.source and column.position <= 1
    if column.meaning != Meaning.ID and not is_index:
        return False
    return 3 <= len(column.top.labels) == different_pairs(column, truth) <= 0.6 * len(column.top)


def _has_training_rows(column: Column) -> bool:
    splits = {name.removesuffix("ing") for name in column.spread(2000).labels}
    return len(splits) < 5 and "train" in splits and bool(splits & _TEST_SPLITS)


def _is_a_run(column: Column, truth: Column) -> bool:
    """Whether each of its few values, such as models or thresholds, goes with the same examples."""
    is_named = RUN.fullmatch(fold(column.header))
    if not is_named and not 1 < len(column.spread(SAMPLE).labels) <= min(20, len(column) / 8):
        return False
    (runs, run_of_row), (classes, class_of_row) = column.distinct, truth.distinct
    if not 1 < len(runs) <= min(1000, len(column) / 3) or len(classes) > 1000:
        return False
    if not is_named:  # then the labels must repeat exactly, in an order that no sorting or dealing gives
        first, second = (class_of_row[run_of_row == run] for run in (0, 1))
        return np.array_equal(first, second) and len(set(np.diff(first))) > 2
    counts = np.zeros((len(runs), len(classes)), int)
    np.add.at(counts, (run_of_row, class_of_row), 1)
    return bool(counts.min(axis=0).sum() >= 0.95 * counts.max(axis=0).sum())

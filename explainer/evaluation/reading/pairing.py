"""One set of columns from the input: a single table's, or those of truth and predictions side by side."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import sources
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import Column, Parsed, Side, first_rows, side_of, text_cells
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import Meaning, fold

BY_POSITION = "position"


def parse(contents: list[sources.Content], choices: Choices) -> Parsed:
    parts = _parse_each(contents, choices)
    parsed = _joined(parts[0], parts[1], choices) if len(parts) == 2 else parts[0]
    first, copies = parsed.columns[0], Counter[str]()
    for index, column in enumerate(parsed.columns):
        checks.same_rows(
            len(first), len(column), (first.source or first.title, column.source or column.title)
        )
        copies[column.title] += 1
        parsed.columns[index] = replace(column, copy=copies[column.title])
    return parsed


def _parse_each(contents: list[sources.Content], choices: Choices) -> list[Parsed]:
    parts = []
    said: list[bool | None] = [answer == "yes" for answer in choices.header * 2]
    for content, side, has_header in zip(contents, Side, said or [None, None], strict=False):
        try:
            parts.append(sources.parse(content, has_header, choices))
        except InputError as error:
            raise InputError(f"{side}: {error}" if len(contents) > 1 else str(error)) from None
    ways = {}
    # A first line in doubt has been counted as a row. Take it off wherever the row counts then agree.
    for taken_off in product(*([False, True] if part.doubtful_row else [False] for part in parts)):
        files = list(zip(parts, taken_off, strict=True))
        if len({len(part.columns[0]) - off for part, off in files}) == 1:
            answers = tuple("yes" if part.has_header or off else "no" for part, off in files)
            label = "It is a header" if any(taken_off) else "It is a row to count"
            ways[label] = {"header": answers[: len(set(answers))]}
    if ways and (doubts := [part.doubtful_row for part in parts if part.doubtful_row]):
        raise Undecided(f"Is the first line, {quoted(doubts[0])}, a header or a row?", ways)
    return parts


def _joined(first: Parsed, second: Parsed, choices: Choices) -> Parsed:
    parsed = Parsed([], first.left_out + second.left_out, first.notes + second.notes)
    parsed.classes, parsed.sheets = first.classes or second.classes, first.sheets or second.sheets
    truth, predictions = first.columns, second.columns
    if choices.swap or (_named_side(truth), _named_side(predictions)) == (Side.PREDICTED, Side.TRUE):
        truth, predictions = predictions, truth
        parsed.notes.append("The second input is taken as the truth, and the first as the predictions.")
    truth, predictions = (
        [replace(column, source=_source(side, column), side=side) for column in columns]
        for columns, side in zip(_stood_upright(truth, predictions), Side, strict=True)
    )
    if key := _key(truth, predictions, choices):
        ours, theirs = key
        order = _order(ours, theirs)
        if (order != np.arange(len(order))).any():
            predictions = [column.take(order) for column in predictions]
        parsed.notes.append(f"The rows are paired by {quoted(ours.title)} and {quoted(theirs.title)}.")
    parsed.columns = truth + predictions
    return parsed


def _source(side: Side, column: Column) -> str:
    return side.value if column.source in ("", side) else f"{side} {column.source}"


def _named_side(columns: list[Column]) -> Side | None:
    sides = {column.side or side_of(column.header) for column in columns} - {None}
    return sides.pop() if len(sides) == 1 else None


def _stood_upright(truth: list[Column], predictions: list[Column]) -> tuple[list[Column], list[Column]]:
    """Labels typed along one line are a column, unless they are a single one-hot row."""

    def is_line(columns: list[Column]) -> bool:
        return len(columns) > 1 and all(len(column) == 1 and not column.header for column in columns)

    def upright(columns: list[Column]) -> list[Column]:
        return [Column("", text_cells(column.text(0) for column in columns))]

    if is_line(truth):
        is_one_row = is_line(predictions) and any(column.is_fractional for column in predictions)
        is_matrix = truth[0].block is not None and len(predictions[0]) == 1
        if not (is_one_row and (is_matrix or checks.are_shares(first_rows(truth)))):
            truth = upright(truth)
    if is_line(predictions) and len(predictions) == len(truth[0]):
        predictions = upright(predictions)
    return truth, predictions


def _key(truth: list[Column], predictions: list[Column], choices: Choices) -> tuple[Column, Column] | None:
    """The two columns whose values pair the rows, or None if their positions do."""
    if choices.pair_by == BY_POSITION:
        return None
    ours, theirs = _ids(truth), _ids(predictions)
    if choices.pair_by:
        ours = [each for each in truth if choices.pair_by in (each.title, each.header)]
        if not ours or not theirs:
            titles = listed([each.title for each in truth])
            raise InputError(f"{quoted(choices.pair_by)} cannot pair the rows. The truth has {titles}.")
    pairs = sorted(product(ours, theirs), key=lambda pair: fold(pair[0].header) != fold(pair[1].header))
    keys = [pair for pair in pairs if _order(*pair) is not None]
    # Any file can be given a fresh index, so one says nothing of which rows belong together.
    telling = [pair for pair in keys if not any(map(_is_fresh_index, pair))]
    named = [pair for pair in telling if Meaning.ID in (pair[0].meaning, pair[1].meaning)]
    keys = named or telling or keys
    orders = {_order(*pair).tobytes(): pair for pair in reversed(keys)}
    if keys and (choices.pair_by or (telling and len(orders) == 1)):
        return keys[0]
    by_position = {"Pair the rows in order": {"pair_by": BY_POSITION}}
    if any(_order(*pair).tolist() != list(range(len(pair[0]))) for pair in keys):
        ways = {f"Pair them by {quoted(a.title)}": {"pair_by": a.title} for a, _ in keys}
        raise Undecided("The two inputs list their rows in different orders.", ways | by_position)
    for one, other in pairs if not telling else ():
        is_alike = one.labels & other.labels or Meaning.ID in (one.meaning, other.meaning)
        are_counters = one.is_counter and other.is_counter
        if is_alike and not are_counters and not _is_fresh_index(one) and not _is_fresh_index(other):
            if one.distinct[0] != other.distinct[0] or (one.distinct[1] != other.distinct[1]).any():
                raise Undecided(_mismatch(one, other), by_position, needs_answer=True)
    return None


def _ids(columns: list[Column]) -> list[Column]:
    """The columns that could name the rows. A file's labels or scores cannot."""
    if len(columns) == 1:
        return []
    return [
        column
        for column in columns
        if not side_of(column.header)
        and not column.is_fractional
        and (column.block is None or column.header or column.position == 0)
        and (
            column.is_unique
            or (column.meaning == Meaning.ID and 2 * len(column.top.labels) > len(column.top))
        )
        and (
            len(column) > 3 or column.meaning == Meaning.ID or (column is columns[0] and not _is_flag(column))
        )
    ]


def _is_flag(column: Column) -> bool:
    return column.labels <= {"0", "1"}


def _is_fresh_index(column: Column) -> bool:
    return column.is_counter and fold(column.header) in ("", "index", "unnamed: 0")


def _order(ours: Column, theirs: Column) -> Any:
    """For each of our rows, which of theirs has the same value. None unless they pair off one to one."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if len(ours) != len(theirs) or not ours.is_unique:
        return None
    cells = [
        each.cells if each.holds_text else text_cells(each.texts(slice(None))) for each in (ours, theirs)
    ]
    order = pc.index_in(*cells)
    if order.null_count and ours.is_numeric and theirs.is_numeric:  # 7 and 7.0
        order = pc.index_in(*(pa.array(each.values.astype(np.float64)) for each in (ours, theirs)))
    return None if len(order.drop_null().unique()) < len(ours) else order.to_numpy()


def _mismatch(ours: Column, theirs: Column) -> str:
    for one, other in ((ours, theirs), (theirs, ours)):
        uses = Counter(other.texts(slice(None)))
        for row, text in enumerate(one.texts(slice(None))):
            if uses[text] != 1:
                return f"Row {row + 1}, {one.where}: {quoted(text)} is not in {other.source} exactly once."
    return "The two inputs have different ids."

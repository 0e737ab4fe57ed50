"""One set of columns from the input: a single table's, or those of truth and predictions side by side."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import sources
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import Column, Group, Parsed, first_rows, place_of, text_cells
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import Meaning, Side, fold, side_of

_INDEX_HEADERS = ("", "index", "unnamed: 0")


def parse(contents: list[sources.Content], choices: Choices) -> Parsed:
    parts = _parse_each(contents, choices.header, choices.sheet)
    if header := _settled_header(parts):
        parts = _parse_each(contents, header, choices.sheet)
    for columns in (part.columns for part in parts):
        if _starts_with_an_index(columns, is_one_of_two=len(parts) == 2):
            columns[0] = replace(columns[0], is_key=True)
    parsed = _joined(parts[0], parts[1], choices) if len(parts) == 2 else parts[0]
    first, copies = parsed.columns[0], Counter[str]()
    for index, column in enumerate(parsed.columns):
        names = (first.source or first.header, column.source or column.header)
        checks.same_rows(len(first), len(column), names)
        copies[column.title] += 1
        if copies[column.title] > 1:
            parsed.columns[index] = replace(column, copy=copies[column.title])
    return parsed


def _parse_each(contents: list[sources.Content], header: tuple[str, ...], sheet: str | None) -> list[Parsed]:
    parts = []
    said: list[bool | None] = [answer == "yes" for answer in header * 2]
    for content, side, has_header in zip(contents, Side, said or [None, None], strict=False):
        try:
            parts.append(sources.parse(content, has_header, sheet))
        except InputError as error:
            raise InputError(f"{side}: {error}" if len(contents) > 1 else str(error)) from None
    return parts


def _settled_header(parts: list[Parsed]) -> tuple[str, ...]:
    """A first line in doubt has been counted as a row. The row counts may tell whether it is one."""
    if not (doubts := [part.doubtful_row for part in parts if part.doubtful_row]):
        return ()
    ways: dict[str, Any] = {}
    for taken_off in product(*([False, True] if part.doubtful_row else [False] for part in parts)):
        files = list(zip(parts, taken_off, strict=True))
        if len({len(part.columns[0]) - off for part, off in files}) == 1:
            headed = [off or any(each.header or each.source for each in part.columns) for part, off in files]
            answers = tuple("yes" if each else "no" for each in headed)
            label = "It is a header" if any(taken_off) else "It is a row to count"
            ways[label] = {"header": answers[: len(set(answers))]}
    if len(ways) > 1:
        raise Undecided(f"Is the first line, {quoted(doubts[0])}, a header or a row?", ways, is_choice=True)
    return next((way["header"] for way in ways.values()), ())


def _starts_with_an_index(columns: Group, is_one_of_two: bool) -> bool:
    """An index has no header. Without any headers, it is what never repeats beside labels that do."""
    first, last = columns[0], columns[-1]
    if first.header or first.source:
        return False
    could_be_ids = is_one_of_two and len(columns) == 2 and first.block is None and len(first) > 5
    return bool(last.header) or (could_be_ids and first.is_unique and not last.is_unique)


def _joined(first: Parsed, second: Parsed, choices: Choices) -> Parsed:
    parsed = Parsed([], first.left_out + second.left_out, first.notes + second.notes)
    parsed.classes, parsed.sheets = first.classes or second.classes, first.sheets or second.sheets
    parsed.doubt = first.doubt or second.doubt
    parsed.signs_of_several_tests = first.signs_of_several_tests + second.signs_of_several_tests
    truth, predictions = first.columns, second.columns
    sides = [{c.side or side_of(c.header) for c in columns} - {None} for columns in (truth, predictions)]
    if choices.swap or sides == [{Side.PREDICTED}, {Side.TRUE}]:
        truth, predictions = predictions, truth
        parsed.notes.append("The second input is taken as the truth, and the first as the predictions.")
    truth, predictions = map(_on_side, _stood_upright(truth, predictions), Side)
    parsed.columns = truth + predictions
    if key := _key(truth, predictions, choices):
        order = _order(*key)
        parsed.columns = [replace(each, is_key=True) if each in key else each for each in parsed.columns]
        if (order != np.arange(len(order))).any():
            parsed.columns[len(truth) :] = [each.take(order) for each in parsed.columns[len(truth) :]]
        parsed.notes.append(f"The rows are paired by {listed([each.title for each in key])}.")
    return parsed


def _on_side(columns: Group, side: Side) -> Group:
    names = {each: f"{side} {each.source.removeprefix(side)}".strip() for each in columns}
    return [replace(each, source=names[each], side=side, is_alone=len(columns) == 1) for each in columns]


def _stood_upright(truth: Group, predictions: Group) -> tuple[Group, Group]:
    """Labels typed along one line are a column, unless they are a single one-hot row."""

    def is_line(columns: Group) -> bool:
        return len(columns) > 1 and len(columns[0]) == 1 and not any(each.header for each in columns)

    if is_line(truth):
        is_one_row = is_line(predictions) and any(column.is_fractional for column in predictions)
        is_matrix = truth[0].block is not None and len(predictions[0]) == 1
        if not (is_one_row and (is_matrix or checks.are_shares(first_rows(truth)))):
            truth = [Column("", text_cells(each[0] for each in truth))]
    if is_line(predictions) and len(predictions) == len(truth[0]):
        predictions = [Column("", text_cells(each[0] for each in predictions))]
    if len(predictions) == len(truth[0]) != len(predictions[0]) > 1 and len(predictions) > 2:
        shape = f"y_true has {len(truth[0]):,} rows but y_pred has {len(predictions[0]):,}"
        raise InputError(f"The row counts differ: {shape}. If its columns are the examples, transpose it.")
    return truth, predictions


def _key(truth: Group, predictions: Group, choices: Choices) -> tuple[Column, Column] | None:
    """The two columns whose values pair the rows, or None if their positions do."""
    if choices.pair_by == "position":
        return None
    chosen = [each for each in truth if choices.pair_by in (each.title, each.header)]
    pairs = list(product(chosen or filter(_could_be_key, truth), filter(_could_be_key, predictions)))
    pairs += [pair for pair in product(truth, predictions) if not chosen and _are_twins(*pair)]
    orders = {pair: order for pair in pairs if (order := _order(*pair)) is not None}
    if choices.pair_by and not (chosen and orders):
        raise InputError(f"{quoted(choices.pair_by)} is not a column of ids that both inputs share.")
    # Any file can be given a fresh index, so one says nothing of which rows belong together.
    fresh = {c for pair in pairs for c in pair if c.is_counter and fold(c.header) in _INDEX_HEADERS}
    telling = [pair for pair in pairs if chosen or fresh.isdisjoint(pair)]
    keys = [pair for pair in telling if pair in orders]
    keys = [pair for pair in keys if Meaning.ID in (pair[0].meaning, pair[1].meaning)] or keys
    if len({orders[pair].tobytes() for pair in keys}) == 1 or chosen:
        return keys[0]
    if any((order != np.arange(len(order))).any() for order in orders.values()):
        ways = {f"Pair them by {quoted(ours.title)}": {"pair_by": ours.title} for ours, _ in keys or orders}
        question = "The two inputs list their rows in different orders. Which rows belong together?"
        raise Undecided(question, ways | {"Pair the rows in order": {"pair_by": "position"}}, is_choice=True)
    for ours, theirs in telling:
        if ours[:] != theirs[:] and not (ours.is_counter and theirs.is_counter):
            _ask_about_a_stray_id(ours, theirs)
            _ask_about_a_stray_id(theirs, ours)
    return None


def _ask_about_a_stray_id(ids: Column, others: Column) -> None:
    uses = Counter(others[:])
    for row, text in enumerate(ids[:]):
        if uses[text] != 1:
            cause = f"{place_of([ids]).cell(row)}: {quoted(text)} is not in {others.source} exactly once."
            way = {"Yes, pair them in order": {"pair_by": "position"}}
            raise Undecided(f"{cause} Are the rows in the same order?", way)


def _could_be_key(column: Column) -> bool:
    is_first = column.position == 0 and column.is_unique and len(column) > 2 and column.block is None
    is_said = column.meaning == Meaning.ID and 2 * len(column.top.labels) > len(column.top)
    return column.is_id or is_said or (is_first and not column.is_alone and not side_of(column.header))


def _are_twins(ours: Column, theirs: Column) -> bool:
    """Whether both inputs have this column, as ids or with the same many values, whatever its header."""
    if not ours.has_name or ours.header != theirs.header or ours.is_alone:
        return False
    many = 20 if side_of(ours.header) else 2 if ours.meaning == Meaning.ID else min(20, max(4, len(ours)))
    return len(ours.top.labels) >= many and (ours.is_id or sorted(ours[:]) == sorted(theirs[:]))


def _order(ours: Column, theirs: Column) -> Any:
    """For each of our rows, which of theirs has the same value. None unless they pair off one to one."""
    order = pc.index_in(*(pa.array(each.cells).cast("string") for each in (ours, theirs)))
    if order.null_count and ours.is_numeric and theirs.is_numeric:  # 7 and 7.0
        order = pc.index_in(*(pa.array(each.values.astype(np.float64)) for each in (ours, theirs)))
    return order.to_numpy() if len(order.drop_null().unique()) == len(ours) == len(theirs) else None

"""xlsx workbooks."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from explainer.errors import InputError
from explainer.evaluation.reading import grids
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import LeftOut, Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import side_of


def parse(data: bytes, has_header: bool | None, sheet: str | None) -> Parsed:
    with _opened(data) as sheets:
        title = _chosen_title(sheets, sheet)
        parsed = grids.from_rows(_rows(sheets[title]), has_header)
    parsed.sheets = tuple(sheets)
    if others := [other for other in sheets if other != title]:
        parsed.left_out.append(LeftOut(f"The sheets {listed(others)}", f"only one is read, {quoted(title)}"))
    return parsed


def rows_of_first_sheet(data: bytes) -> Iterator[list[str]]:
    with _opened(data) as sheets:
        yield from _rows(next(iter(sheets.values())))


@contextmanager
def _opened(data: bytes) -> Iterator[dict[str, Any]]:
    """The sheets, by title."""
    import openpyxl  # slow to import, and only workbooks need it

    # openpyxl warns of every style and extension that it drops.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        yield {each.title: each for each in book.worksheets}


def _chosen_title(sheets: dict[str, Any], chosen: str | None) -> str:
    if chosen is not None and chosen not in sheets:
        raise InputError(f"There is no sheet {quoted(chosen)}. Choose from {listed(list(sheets))}.")
    likelihood = {title: _likelihood(sheet) for title, sheet in sheets.items() if chosen in (None, title)}
    best = [title for title in likelihood if likelihood[title] == max(likelihood.values())]
    if len(best) > 1:
        ways = {quoted(title): {"sheet": title} for title in best}
        raise Undecided("Which sheet holds the predictions?", ways, is_choice=True)
    return best[0]


def _likelihood(sheet: Any) -> tuple[bool, bool]:
    """How likely a sheet is to hold the predictions, and not a cover note or a summary."""
    top = list(islice(_rows(sheet), 10))
    is_headed = any(side_of(cell) for row in top if sum(map(bool, row)) > 1 for cell in row)
    return sheet.sheet_state == "visible" and len(top) > 1, is_headed


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    for row in islice(sheet.iter_rows(values_only=True), 2**20):  # as many rows as Excel has
        if row.count(None) < len(row):
            yield ["" if value is None else str(value) for value in row]

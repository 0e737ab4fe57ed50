"""xlsx workbooks."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits
from explainer.evaluation.reading.account import Note, listed, quoted
from explainer.evaluation.reading.columns import Parsed

_EXCEL_ROWS = 2**20


def parse(data: bytes, sheet: str | None) -> Parsed:
    try:
        # openpyxl warns of every style and extension that it drops.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            pages = {page.title: page for page in book.worksheets}
            promise = {title: _promise(page) for title, page in pages.items()}
            title = max(promise, key=promise.__getitem__) if sheet is None else sheet
            if title not in pages:
                raise InputError(f"There is no sheet {quoted(title)}. Choose from {listed(list(pages))}.")
            grid = grids.gather(grids.batches_of(_rows(pages[title])))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise InputError("The workbook is damaged, or is not an xlsx file. Save it again as xlsx.") from error
    parsed = grids.to_columns(grid)
    rivals = [other for other in pages if other != title and promise[other][:2] == promise[title][:2]]
    also = f" There are also {listed(rivals)}." if rivals else ""
    parsed.notes.insert(0, Note(f"Read the sheet {quoted(title)}.{also}", bool(rivals) and sheet is None))
    parsed.sheets = tuple(pages)
    return parsed


def _rows(page: Any) -> Iterator[list[str]]:
    page.reset_dimensions()  # the size that a sheet declares is often wrong
    cells = 0
    for row in islice(page.iter_rows(values_only=True), _EXCEL_ROWS):
        cells += len(row)
        limits.check_numbers(cells)  # one far-off cell in each row makes a small file very wide
        if row.count(None) < len(row):
            yield ["" if value is None else str(value) for value in row]


def _promise(page: Any) -> tuple[bool, bool, int]:
    """How likely a sheet is to hold the predictions, and not a cover note or a summary."""
    top = list(islice(_rows(page), 10))
    headed = any(grids.names_the_truth(row) for row in top)
    return page.sheet_state == "visible" and len(top) > 1, headed, len(top)

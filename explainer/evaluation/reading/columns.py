"""What every format is parsed into: columns of cells, which can be asked for as numbers or as labels."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import vocabulary
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.numbers import THOUSANDS, looks_like_number, to_number, unwrapped
from explainer.evaluation.reading.results import FirstCells, LeftOut, Preview, Undecided, quoted
from explainer.evaluation.reading.vocabulary import Meaning, Side, side_of

SAMPLE = 200  # this many rows settle most questions about a long column
_PREVIEW_ROWS = 5


@dataclass(frozen=True, eq=False)
class Column(Sequence[str]):
    """Indexing gives text. The cells stay in Arrow, as a million Python strings would take far more room."""

    header: str  # "" when there is none
    cells: Any  # an Arrow array of trimmed text, or a NumPy vector of numbers
    position: int = 0
    source: str = ""  # the array or file that it came from, when there are several
    side: Side | None = None  # set when the source holds only truth or only predictions
    block: NDArray | None = None  # the matrix that it is a column of
    decimal: str = "."
    is_alone: bool = False  # whether it is all that its file holds
    is_key: bool = False  # whether it is a table's index, or pairs the rows of two files
    is_verbatim: bool = False  # whether a text such as "[1]" is a name, and not a 1 in a list
    copy: int = 1  # 2 for the second column with the same header
    rows: NDArray[np.intp] | None = None  # where each row was in its file, if rows were moved or left out

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Any) -> Any:
        if not isinstance(rows, slice):
            row = range(len(self))[rows]
            return self[row : row + 1][0]
        if self.holds_text:
            # Exports put an apostrophe before text that a spreadsheet would run as a formula.
            return [re.sub(r"^'(?=[-=+@'])", "", text) for text in self.cells[rows].to_pylist()]
        return [str(value).removesuffix(".0") for value in self.cells[rows].tolist()]

    def take(self, rows: NDArray[np.intp]) -> "Column":
        in_file = rows if self.rows is None else self.rows[rows]
        return replace(self, cells=self.cells.take(rows), block=None, rows=in_file)

    def spread(self, most: int) -> "Column":
        """Up to this many rows from all over it. Unlike `top`, they suit a table that is sorted by class."""
        return self.take(np.linspace(0, len(self) - 1, min(len(self), most), dtype=np.intp))

    @cached_property
    def title(self) -> str:
        name = f"{self.source} {self.header or f'column {self.position + 1}'}".strip()
        return name if self.copy == 1 else f"{name} ({self.copy})"

    @property
    def where(self) -> str:
        column = f"column {quoted(self.header) if self.header else self.position + 1}"
        return f"{column} of {self.source}" if self.source else column

    @property
    def meaning(self) -> Meaning | None:
        meaning = vocabulary.meaning(self.header)
        return None if meaning == Meaning.ID and self.is_fractional else meaning

    @property
    def is_output(self) -> bool:
        """Whether its file, its array or its header says that it comes from the model."""
        return (self.side or side_of(self.header)) == Side.PREDICTED

    @property
    def has_name(self) -> bool:
        return bool(self.header) and not self.header.isdecimal()

    @property
    def holds_text(self) -> bool:
        return not isinstance(self.cells, np.ndarray)

    @cached_property
    def top(self) -> "Column":
        return self if len(self) <= SAMPLE else replace(self, cells=self.cells[:SAMPLE], block=None)

    @cached_property
    def is_numeric(self) -> bool:
        """A few bad cells do not stop a column being one of numbers: they are refused by name instead."""
        if not self.holds_text:
            return True
        filled = [text for text in self.top[:] if text]
        return 3 * sum(map(looks_like_number, filled)) > len(filled)

    @cached_property
    def are_numbers(self) -> bool:
        """Whether every cell is a number. A written NaN counts, so as to be refused as one."""
        odd = np.unique(self.distinct[1][np.isnan(self.values)]) if self.is_numeric else None
        return odd is not None and all(self.distinct[0][code].lower() == "nan" for code in odd)

    @cached_property
    def is_fractional(self) -> bool:
        """Whether it holds numbers that are not all whole, and so scores or measurements, not labels."""
        if not self.is_numeric or (not self.holds_text and 0 < float(self.cells[0]) % 1 < 1):
            return self.is_numeric
        return any(not checks.is_whole(each.values[~np.isnan(each.values)]) for each in (self.top, self))

    @cached_property
    def is_counter(self) -> bool:
        if len(self) < 2 or not self.is_numeric or not (self.top is self or self.top.is_counter):
            return False
        return any(np.array_equal(self.values, np.arange(len(self)) + start) for start in (0, 1))

    @cached_property
    def is_unique(self) -> bool:
        if self.is_fractional or not (self.top is self or self.top.is_unique):
            return False
        return len(self.cells.unique() if self.holds_text else np.unique(self.cells)) == len(self)

    @cached_property
    def is_id(self) -> bool:
        """Whether it names the rows. A few labels may all differ by chance, so then it needs a hint."""
        if self.is_key or self.is_alone or self.is_fractional or side_of(self.header) or not self.is_unique:
            return self.is_key
        is_index = self.is_counter and self.position == 0 and self.block is None
        return is_index or self.meaning == Meaning.ID or len(self) > (3 if self.has_name else 20)

    @cached_property
    def values(self) -> NDArray:
        """[n], with NaN for each cell that is no number. Text is rounded once, to the nearest float64."""
        if not self.holds_text:
            return self.cells
        with suppress(ValueError):  # Arrow is many times faster, but takes only plain numbers
            if self.decimal == ".":
                return self.cells.cast("float64").to_numpy()
            if not pc.any(pc.match_substring(self.cells, ".")).as_py():
                return pc.replace_substring(self.cells, ",", ".").cast("float64").to_numpy()
        texts, codes = self.distinct
        return np.array([to_number(text, self.decimal) for text in texts])[codes]

    def numbers(self) -> NDArray:
        """[n], refusing a cell that is empty or no number. A written NaN is left for the checks."""
        if self.holds_text and np.isnan(self.values).any():
            if self.labels == {""}:
                raise InputError(f"The whole of {self.where} is empty. Fill it in, or remove it.")
            (row,) = checks.first(np.isnan(self.values))
            text = self[row]
            cause = f": {quoted(text)} is not a number" if text else " is empty"
            if re.fullmatch(THOUSANDS.format(".,"), text):
                cause = f": {quoted(text)} could be a decimal or a number of thousands"
            if text.lower().lstrip("+-") != "nan":
                raise InputError(f"{place_of([self]).cell(row)}{cause}. Write a plain number there.")
        return self.values

    @cached_property
    def distinct(self) -> tuple[list[str], NDArray[np.integer]]:
        """The different texts, and for each row which of them it holds."""
        if self.holds_text:
            encoded = self.cells.dictionary_encode()
            cells, codes = encoded.dictionary, encoded.indices.to_numpy()
        else:
            cells, codes = np.unique(self.cells, return_inverse=True)
        texts = Column("", cells)[:]
        return texts if self.is_verbatim else list(map(unwrapped, texts)), codes

    @cached_property
    def labels(self) -> frozenset[str]:
        """Its different texts, in the form in which they are compared. Of a column of ids, only some."""
        sample = self.top if self.top.is_unique and self.is_unique else self
        return frozenset(map(vocabulary.fold, sample.distinct[0][:5000]))


Group = list[Column]


@dataclass
class Parsed:
    """All that was found in the input, before any column has a role."""

    columns: list[Column]
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    classes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    doubtful_row: str = ""  # the first row, if it could be a header as well as data
    doubt: Undecided | None = None  # about how the text was cut into these columns
    own_answers: Choices | None = None  # if it is one of this app's downloads
    signs_of_several_tests: list[str] = field(default_factory=list)  # as sentences

    def preview(self) -> Preview:
        return tuple(
            FirstCells(each.title, tuple(each[:_PREVIEW_ROWS]), len(each), each.top.is_fractional)
            for each in self.columns
        )


def text_cells(texts: Iterable[str]) -> Any:
    return pa.array([text.strip() for text in texts], pa.string())


def matrix_of(columns: Sequence[Column]) -> NDArray:
    """[n, columns]. Columns that are a whole array, in order, give back that array and not a copy."""
    first = columns[0]
    block = first.block
    if block is None and not first.holds_text and isinstance(first.cells.base, np.ndarray):
        block = first.cells.base.T  # a long CSV's columns of numbers are the rows of one array
    if (
        block is not None
        and block.shape[1:] == (len(columns),)
        and all(map(_is_the_same_memory, columns, block.T))
    ):
        return block
    return np.stack([column.numbers() for column in columns]).T


def _is_the_same_memory(column: Column, values: NDArray) -> bool:
    return not column.holds_text and column.cells.__array_interface__ == values.__array_interface__


def place_of(columns: Sequence[Column], name: str = "the labels") -> checks.Place:
    return checks.Place(columns[0].source or name, [column.where for column in columns], columns[0].rows)


def first_rows(columns: Sequence[Column]) -> NDArray[np.float64]:
    """[SAMPLE, columns]: enough to tell what the columns are."""
    return np.column_stack([column.top.values for column in columns]).astype(np.float64)

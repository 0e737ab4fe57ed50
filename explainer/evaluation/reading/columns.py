"""What every format is parsed into: columns of cells, which can be asked for as numbers or as labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import vocabulary
from explainer.evaluation.reading.account import Note, quoted
from explainer.evaluation.reading.vocabulary import Meaning
from explainer.evaluation.threads import in_threads

_PLAIN_NUMBER = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)"
_NUMBER_IN_ANY_STYLE = re.compile(
    r"[-+−–(]?(?:[.,]?\d[\d.,'’\s]*(?:e[-+−]?\d+)?|inf|infinity|nan|∞)\s?[%)-]?", re.IGNORECASE
)
# 1,234 is about one in Berlin and about a thousand in Boston.
_THOUSANDS = r"^[-+]?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}$"

# Applied in order to cells that are not plain numbers as they stand.
_RESPELLINGS = (
    (r"[−–]", "-"),
    (r"^'|[\s\x{a0}\x{202f}]*%$", ""),
    (r"^\((.+)\)$|^([0-9.,]+)-$", r"-\1\2"),
    (r"([0-9])[ '’\x{a0}\x{202f}]([0-9]{3})", r"\1\2"),
    (r"^([-+]?[0-9]{1,3}),([0-9]{3}\.[0-9]+)$", r"\1\2"),
    (r"^([-+]?[0-9]{1,3})\.([0-9]{3},[0-9]+)$", r"\1\2"),
    (",", "."),
    ("∞", "inf"),
    ("^true$", "1"),
    ("^false$", "0"),
)
_SAMPLE = 200
_WORTH_THREADS = 20_000  # rows


class Side(StrEnum):
    TRUE = "y_true"
    PREDICTED = "y_pred"


def side_of(name: str) -> Side | None:
    """The side that a header, a key or a variable's name belongs to."""
    match vocabulary.meaning(name):
        case Meaning.TRUE | Meaning.LABEL:
            return Side.TRUE
        case Meaning.PREDICTED | Meaning.SCORE:
            return Side.PREDICTED
    return None


@dataclass(frozen=True, eq=False)
class Column:
    header: str  # "" when there is none
    cells: Any  # Arrow text as it was written, or a NumPy vector of numbers
    position: int = 0
    source: str = ""  # the array or file that it came from, when there are several
    side: Side | None = None  # set when the source holds only truth or only predictions
    block: NDArray | None = None  # the matrix that it is a column of
    decimal: str = "."  # the decimal mark of its table; "" when the table does not settle it

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def title(self) -> str:
        return f"{self.source} {self.header or f'column {self.position + 1}'}".strip()

    @property
    def where(self) -> str:
        column = f"column {quoted(self.header) if self.header else self.position + 1}"
        return f"{column} of {self.source}" if self.source else column

    @cached_property
    def meaning(self) -> Meaning | None:
        meaning = vocabulary.meaning(self.header) if self.header else None
        # Over fractions, "no", "right" and "run" are names of classes.
        return None if meaning in (Meaning.ID, Meaning.COUNT) and not self.could_be_labels else meaning

    @cached_property
    def is_numeric(self) -> bool:
        """A few bad cells do not stop a column being one of numbers: they are refused by name instead."""
        if isinstance(self.cells, np.ndarray):
            return True
        sample = [text for text in sample_of(self.cells) if text]
        numbers = sum(looks_like_number(text) or text.lower() in ("true", "false") for text in sample)
        return 3 * numbers > len(sample)

    @cached_property
    def is_whole(self) -> bool:
        if not self.is_numeric or (self.top is not self and not self.top.is_whole):
            return False
        return checks.is_whole(self.values[~np.isnan(self.values)])

    @property
    def top(self) -> "Column":
        """The first rows, which settle most questions about a long column."""
        return self if len(self) <= _SAMPLE else replace(self, cells=self.cells[:_SAMPLE])

    @property
    def could_be_labels(self) -> bool:
        """Text or whole numbers, or a mixture of names and numbers such as "1", "2" and "other"."""
        return self.is_whole or not self.is_numeric

    @cached_property
    def is_counter(self) -> bool:
        if len(self) < 3 or not self.is_whole:
            return False
        return bool(self.values[0] in (0, 1) and (np.diff(self.values) == 1).all())

    @property
    def values(self) -> NDArray:
        """[n], with NaN for each cell that is no number. Text is rounded once, to the nearest float64."""
        # Not a cached_property: before Python 3.12, its lock lets only one column convert at a time.
        if "_values" not in vars(self):
            vars(self)["_values"] = self._converted()
        return vars(self)["_values"]

    def _converted(self) -> NDArray:
        if isinstance(self.cells, np.ndarray):
            return self.cells
        if self.decimal != ",":
            try:
                return pc.cast(self.cells, pa.float64()).to_numpy()
            except pa.ArrowInvalid:
                pass
        written = text = pc.utf8_lower(self.texts)
        for pattern, replacement in _RESPELLINGS:
            if pc.any(pc.match_substring_regex(text, pattern)).as_py():
                text = pc.replace_substring_regex(text, pattern, replacement)
        ambiguous = pc.match_substring_regex(written, _THOUSANDS.format("." if self.decimal == "," else ","))
        usable = pc.and_not(pc.match_substring_regex(text, f"^{_PLAIN_NUMBER}$"), ambiguous)
        values = pc.cast(pc.if_else(usable, text, "nan"), pa.float64()).to_numpy()
        return np.where(pc.ends_with(written, "%").to_numpy(), values / 100, values)

    def numbers(self) -> NDArray:
        """[n], refusing a cell that is empty or no number. A written NaN is left for the checks."""
        if not isinstance(self.cells, np.ndarray) and np.isnan(self.values).any():
            (row,) = checks.first(np.isnan(self.values))
            text = self.texts[row].as_py()
            where = f"Row {row + 1}, {self.where}"
            if not text:
                raise InputError(f"{where} is empty. Fill it in or remove the row.")
            if re.match(_THOUSANDS.format(".,"), text):
                raise InputError(
                    f"{where}: {quoted(text)} could be a decimal or a number of thousands. "
                    "Write every number with a decimal point and no thousands mark."
                )
            if text.lower().lstrip("+-") != "nan":
                raise InputError(f"{where}: {quoted(text)} is not a number. Fix it or remove the row.")
        return self.values

    @cached_property
    def texts(self) -> Any:
        """Arrow text, trimmed, with "" for a missing cell."""
        if isinstance(self.cells, np.ndarray):
            return pa.chunked_array([self.cells.astype(str)], pa.string())
        return trimmed(self.cells)

    @cached_property
    def distinct(self) -> tuple[list[str], NDArray[np.intp]]:
        """The different texts, and for each row which of them it holds."""
        if isinstance(self.cells, np.ndarray):
            values, codes = np.unique(self.cells, return_inverse=True)
            return [str(value).removesuffix(".0") for value in values.tolist()], codes
        encoded = pc.dictionary_encode(self.texts.combine_chunks())
        texts = [unescaped(text) for text in encoded.dictionary.to_pylist()]
        return texts, encoded.indices.to_numpy().astype(np.intp)

    @cached_property
    def folded(self) -> frozenset[str]:
        """Its labels in the form in which they are compared. A sample is enough to tell its role."""
        return frozenset(vocabulary.fold(text) for text in self.distinct[0][:5000])


class Texts(Sequence[str]):
    """A column's text, left in Arrow: a million Python strings would take many times the memory."""

    def __init__(self, column: Column) -> None:
        self._texts = column.texts

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [unescaped(text) for text in self._texts[index].to_pylist()]
        return unescaped(self._texts[index].as_py())


@dataclass
class Parsed:
    """All that was found in the input, before any column has a role."""

    columns: list[Column]
    notes: list[Note] = field(default_factory=list)
    classes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


def matrix_of(columns: Sequence[Column]) -> NDArray:
    """[n, columns]. Columns that are a whole array, in order, give back that array and not a copy."""
    block = columns[0].block
    if (
        block is not None
        and isinstance(columns[0].cells, np.ndarray)
        and len(columns) == block.shape[1]
        and all(column.block is block and column.position == index for index, column in enumerate(columns))
    ):
        return block
    if len(columns[0]) > _WORTH_THREADS:
        values = in_threads(Column.numbers, columns)
        matrix = np.empty((len(columns), len(columns[0])), np.result_type(*values))
        in_threads(lambda index: np.copyto(matrix[index], values[index]), range(len(columns)))
        return matrix.T
    return np.column_stack([column.numbers() for column in columns])


def looks_like_number(text: str) -> bool:
    return _NUMBER_IN_ANY_STYLE.fullmatch(text.removeprefix("'")) is not None


def decimal_mark(cells: Sequence[Any], usual: str = "") -> str:
    """The mark that a table's numbers prove it to use, or else the one that is usual in its format."""
    sample = [text for column in cells[:50] for text in sample_of(column)]
    proved = [
        mark
        for mark in ".,"
        if any(
            re.fullmatch(rf"[-+−]?\d*[{mark}]\d+(?:[eE][-+]?\d+)?", text)
            and not re.match(_THOUSANDS.format(mark), text)
            for text in sample
        )
    ]
    if not proved and not any(re.match(_THOUSANDS.format(","), text) for text in sample):
        return "."
    return proved[0] if proved else usual


def trimmed(cells: Any) -> Any:
    return pc.utf8_trim_whitespace(pc.fill_null(cells, ""))


def sample_of(cells: Any) -> list[str]:
    return trimmed(cells[:_SAMPLE]).to_pylist()


def unescaped(text: str) -> str:
    """Without the apostrophe that stops a spreadsheet from running text as a formula."""
    return text[1:] if re.match(r"'[-=+@']", text) else text

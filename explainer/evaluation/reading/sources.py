"""From a file or pasted text to columns. A format is known by its content, never by a file's name."""

import csv
import io
import math
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation.reading import arrays, downloads, grids, limits, sections, texts, workbook
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import Undecided
from explainer.evaluation.reading.vocabulary import Side
from explainer.text_encodings import encoding_of

Source = Path | bytes | str  # a file, a file's content, or pasted text
Content = bytes | str | NDArray[np.uint8]

_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*[mK]")
_FORMATS = "Give CSV, TSV, xlsx, JSON, npy or a printed array."


class Loaded(NamedTuple):
    contents: list[Content]  # one table's, or those of the truth and the predictions
    text: str  # all of it, if it is short enough to have been pasted


def load(source: Source, predictions: Source | None) -> Loaded:
    contents = [_content(each) for each in (source, predictions) if each is not None]
    short = [each for each in contents if len(each) < grids.HEAD]
    decoded = [each if isinstance(each, str) else bytes(each).decode("latin-1") for each in short]
    if predictions is None and decoded and (parts := sections.find(decoded[0])):
        contents = [contents[0][part] for part in parts]
    return Loaded(contents, "\n".join(decoded))


def _content(source: Source) -> Content:
    try:
        limits.check_bytes(source.stat().st_size if isinstance(source, Path) else len(source))
        if not isinstance(source, Path):
            return source
        if source.is_file() and source.suffix == ".npy":
            return np.fromfile(source, np.uint8)  # NumPy's buffers fill several times faster than bytes
        with source.open("rb") as file:  # a pipe has no size to check first
            return _content(file.read(-1 if source.is_file() else limits.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {source!s}: {error.strerror}. Check the path.") from None


def parse(content: Content, has_header: bool | None, sheet: str | None) -> Parsed:
    is_text = isinstance(content, str)
    if not is_text and bytes(content[:6]) == npy.MAGIC_PREFIX:  # type: ignore[arg-type]
        with _refused_if_damaged():
            return arrays.parse(_npy_array(content))
    data = content.lstrip("\ufeff").encode(errors="replace") if isinstance(content, str) else bytes(content)
    if data.startswith(b"PK\x03\x04"):
        return _parse_archive(data, has_header, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Excel file. Save it as plain xlsx or CSV.")
    data = _COLOUR_CODE.sub(b"", data) if b"\x1b" in data else data
    if (encoding := "utf-8" if is_text else encoding_of(data)) is None:
        raise InputError(f"This is not a table or an array. {_FORMATS}")
    try:
        utf8 = data if encoding == "ascii" else data.decode(encoding).encode()
        return downloads.parse_csv(data) or texts.parse(utf8, has_header)
    except UnicodeError:
        raise InputError(f"This is not text in UTF-8, UTF-16 or cp1252. {_FORMATS}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("A number has thousands of digits. Give labels or scores.") from None
    except RecursionError:
        raise InputError("The lists are nested too deeply. Give a list of rows.") from None
    except csv.Error:
        raise InputError("A cell runs on and on. Look for a quote that is never closed.") from None


def _parse_archive(data: bytes, has_header: bool | None, sheet: str | None) -> Parsed:
    with _refused_if_damaged(), zipfile.ZipFile(io.BytesIO(data)) as file:
        # zipfile never unpacks more than the size that a member declares.
        limits.check_bytes(sum(each.file_size for each in file.infolist()), "Unpacked, the file is")
        names = file.namelist()
        if names and all(name.endswith(".npy") for name in names):
            return replace(arrays.parse(_npz_arrays(file)), own_answers=downloads.answers_in_npz(file))
        if not any(name.startswith("xl/") for name in names):
            raise InputError(f"This is neither xlsx nor npz, and nothing is unpickled. {_FORMATS}")
        tags = sum(file.read(name).count(b"<") for name in set(names) if name.endswith(".xml"))
        limits.check_count(tags // 4, limits.MAX_WORKBOOK_CELLS, "cells for xlsx")  # about four tags a cell
        return downloads.parse_workbook(file, data) or workbook.parse(data, has_header, sheet)


def _npz_arrays(archive: zipfile.ZipFile) -> Any:
    limits.check_shape(1, len(names := dict.fromkeys(archive.namelist())))
    found = {name.removesuffix(".npy"): _npy_array(archive.read(name)) for name in names}
    numbers = sum(array.size for array in found.values() if array.ndim > 1)
    limits.check_count(numbers, limits.MAX_NUMBERS, "numbers")
    if list(found) == ["arr_0", "arr_1"]:
        return dict(zip(map(str, Side), found.values(), strict=True))
    return found.get("arr_0", found) if len(found) == 1 else found


def _npy_array(data: Any) -> NDArray:
    """A view of the file's own bytes. Its header is checked first, and pickled objects are never loaded."""
    file = io.BytesIO(data[: 2**16])
    with _refused_if_damaged():
        is_old = npy.read_magic(file) == (1, 0)
        shape, by_column, dtype = (npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0)(file)
        if dtype.kind not in "fiubUS":
            raise InputError("Objects in an npy file are never unpickled. Save array.astype(float or str).")
        limits.check_count(math.prod(shape), limits.MAX_NUMBERS, "numbers")
        flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        return flat.reshape(shape or 1, order="F" if by_column else "C")


@contextmanager
def _refused_if_damaged() -> Iterator[None]:
    """On a damaged file, zipfile, openpyxl and NumPy raise errors of almost any kind."""
    try:
        yield
    except (InputError, Undecided):
        raise
    except Exception as error:
        raise InputError("The file is damaged or cut off. Save it again.") from error

"""How much the reader takes. Each check runs before the data that it guards is expanded."""

from explainer.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_ROWS = 1_000_000
MAX_CLASSES = 1_000
MAX_NUMBERS = 60_000_000
MAX_COLUMNS = 2 * MAX_CLASSES + 100  # one-hot columns, score columns and some others
# These formats are read into Python objects, which take many times the room of their text.
MAX_JSON_MEGABYTES = 100
MAX_JSON_VALUES = 6_000_000
MAX_WORKBOOK_CELLS = 3_000_000
MAX_PRINTED_VALUES = 500_000

_USE_NPY = "Save the scores as float32 with np.save, or keep only the true and predicted labels."


def check_bytes(size: int, what: str = "The file is") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} over the limit of {MAX_BYTES // 2**20} MB. {_USE_NPY}")


def check_count(count: int, limit: int, things: str, advice: str = _USE_NPY) -> None:
    if count > limit:
        raise InputError(f"The table is over the limit of {limit:,} {things}. {advice}")


def check_shape(rows: int, columns: int) -> None:
    check_count(rows, MAX_ROWS, "rows", "Score it in parts.")
    check_count(columns, MAX_COLUMNS, "columns", f"Give a column for each of up to {MAX_CLASSES:,} classes.")
    check_count(rows * columns, MAX_NUMBERS, "numbers")


def check_classes(count: int) -> None:
    check_count(count, MAX_CLASSES, "classes", "Check that the labels are classes, and not ids or scores.")

"""How much the reader takes. Each check runs before the data it guards is expanded."""

import zipfile

from explainer.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_ROWS = 1_000_000
MAX_CLASSES = 1_000
MAX_NUMBERS = 60_000_000
MAX_COLUMNS = 2 * MAX_CLASSES + 100  # one-hot columns, score columns and some others
MAX_PRINTED_NUMBERS = 500_000  # Python's parser needs hundreds of bytes for each


def check_bytes(size: int, what: str = "The file is") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} over the limit of {MAX_BYTES // 2**20} MB. Save the scores as float32 with np.save, "
            "or keep only the true and predicted labels."
        )


def check_archive(archive: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the size that a member declares.
    check_bytes(sum(member.file_size for member in archive.infolist()), "Unpacked, the file is")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table is over the limit of {MAX_ROWS:,} rows. Score it in parts.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns, and the limit is {MAX_CLASSES:,} classes. "
            "Give a row for each example and a column for each class."
        )
    check_numbers(rows * columns)


def check_numbers(count: int) -> None:
    if count > MAX_NUMBERS:
        raise InputError(
            f"The table is over the limit of {MAX_NUMBERS:,} numbers. Keep only the true and predicted "
            "labels, or score it in parts."
        )


def check_classes(count: int) -> None:
    if count > MAX_CLASSES:
        raise InputError(
            f"There are {count:,} classes, and the limit is {MAX_CLASSES:,}. Check that the labels are "
            "classes and not ids or scores."
        )

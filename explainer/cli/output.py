"""Writing the file that a command was asked for. One that exists is replaced only with --force."""

import argparse
from pathlib import Path

from explainer.errors import InputError


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def write_text(path: Path, text: str, *, force: bool) -> None:
    """As UTF-8, whatever this system usually writes."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise InputError(
            f"{path} already exists. Choose another name, or add --force to replace it."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None

"""`explainer dataset`: download Horses or Humans, or import a copy."""

import argparse
from pathlib import Path

from explainer.downloads import Progress
from explainer.pictures import dataset
from explainer.pictures.sets import picture_set
from explainer.pictures.store import store_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="copy",
        metavar="PATH",
        type=Path,
        nargs="+",
        action="extend",
        help="import the two zips, a folder that holds them, or a folder with train/ and validation/",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.copy:
        dataset.import_from(arguments.copy, progress_lines())
    else:
        dataset.download(progress_lines())
    real = picture_set("real")
    print(f"{dataset.CREDIT}: {len(real.train):,} training and {len(real.test)} test pictures.")
    print(f"Stored in {store_folder()}")


def progress_lines() -> Progress:
    """Progress that prints a line at each new step and each tenth of the way.

    It prints to standard output, which leaves standard error to the one line of a failure.
    """
    shown: tuple[int, str] | None = None

    def show(fraction: float, doing: str) -> None:
        nonlocal shown
        if (step := (int(fraction * 10), doing)) != shown:
            shown = step
            print(f"{fraction:4.0%}  {doing}", flush=True)

    return show

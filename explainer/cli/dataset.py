"""`explainer dataset`: download Horses or Humans, or import a copy."""

import argparse

from explainer.cli.terminal import expand_wildcards, progress_lines
from explainer.downloads import dataset
from explainer.pictures.sets import picture_set
from explainer.pictures.store import store_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="copy",
        metavar="PATH",
        nargs="+",
        action="extend",
        help="import the two zips, a folder that holds them, or a folder with train/ and validation/",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.copy:
        dataset.import_from(expand_wildcards(arguments.copy), progress_lines())
    else:
        dataset.download(progress_lines())
    real = picture_set("real")
    print(f"{dataset.CREDIT}: {len(real.train):,} training and {len(real.test)} test pictures.")
    print(f"Stored in {store_folder()}")

"""`explainer offline`: fetch everything optional ahead of a lecture."""

import argparse
from pathlib import Path

from explainer.cli.terminal import progress_lines
from explainer.downloads import dataset, network
from explainer.errors import InputError
from explainer.paths import data_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dataset-from", type=Path, metavar="PATH", help="import the data set from a copy")
    parser.add_argument("--network-from", type=Path, metavar="FOLDER", help="import ResNet-18 from a copy")


def run(arguments: argparse.Namespace) -> None:
    parts = [
        ("Horses or Humans", dataset.import_from, dataset.download, arguments.dataset_from),
        ("ResNet-18", network.import_from, network.download, arguments.network_from),
    ]
    failures = []
    for name, import_from, download, copy in parts:
        try:
            if copy:
                import_from(copy, progress_lines())
            else:
                download(progress_lines())
        except InputError as error:  # one part's failure should not cost the other
            failures.append(f"{name}: {error}")
        else:
            print(f"{name} is here.")
    if failures:
        raise InputError(f"Not everything is here, though the lesson needs none of it. {' '.join(failures)}")
    print(f"The app is ready to run offline. Its downloads are in {data_dir()}")

"""`explainer offline`: fetch everything optional ahead of a lecture."""

import argparse
from collections.abc import Callable
from pathlib import Path

from explainer.cli.terminal import progress_lines
from explainer.downloads import dataset, network
from explainer.errors import InputError
from explainer.paths import data_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dataset-from", type=Path, metavar="PATH", help="import the data set from a copy")
    parser.add_argument("--network-from", type=Path, metavar="FOLDER", help="import ResNet-18 from a copy")


def run(arguments: argparse.Namespace) -> None:
    parts: dict[str, Callable[[], None]] = {
        "Horses or Humans": lambda: _get_data_set(arguments.dataset_from),
        "ResNet-18": lambda: _get_network(arguments.network_from),
    }
    failures = []
    for name, get in parts.items():
        try:
            get()
        except InputError as error:  # one part's failure should not cost the other
            failures.append(f"{name}: {error}")
        else:
            print(f"{name} is here.")
    if failures:
        raise InputError(f"Not everything is here, though the lesson needs none of it. {' '.join(failures)}")
    print(f"The app is ready to run offline. Its downloads are in {data_dir()}")


def _get_data_set(copy: Path | None) -> None:
    if copy:
        dataset.import_from(copy, progress_lines())
    else:
        dataset.download(progress_lines())


def _get_network(copy: Path | None) -> None:
    if copy:
        network.import_from(copy)
    else:
        network.download(progress_lines())

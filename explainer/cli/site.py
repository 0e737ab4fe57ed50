"""`explainer site`: write a static copy that runs the same Python in the browser."""

import argparse
import os
import tempfile
from pathlib import Path

from filelock import FileLock

from explainer.cli.serve import use_lesson
from explainer.cli.terminal import progress_lines
from explainer.errors import InputError
from explainer.paths import data_dir
from explainer.site.building import site_files
from explainer.site.cache import Cache
from explainer.site.network import network_files
from explainer.site.publishing import check_is_ours, publish
from explainer.site.runtime import cached_runtime, check_runtime


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or one that this command wrote")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="use your own lesson file")
    parser.add_argument(
        "--url", default="", help="where the site will be, so that a shared link has a picture"
    )
    parser.add_argument("--runtime", type=Path, metavar="FOLDER", help="a copy of the runtime's packages")


def run(arguments: argparse.Namespace) -> None:
    if arguments.url and not arguments.url.startswith(("https://", "http://")):
        raise InputError("--url should be a whole address, such as https://example.org/course/demo.")
    out, cache = arguments.out.resolve(), Cache(data_dir() / "site-cache")
    lock = FileLock(cache.folder / "publishing.lock")
    check_is_ours(out, lock)
    use_lesson(arguments.lesson)
    progress = progress_lines()
    packages = arguments.runtime or cached_runtime(progress)
    check_runtime(packages)
    network = network_files(packages, cache, progress)
    with tempfile.TemporaryDirectory() as no_downloads:
        # The real data set may not be published, so the build must not see it.
        os.environ["EXPLAINER_DATA_DIR"] = no_downloads
        files = site_files(packages, cache, progress, network, arguments.url)
    publish(out, files, lock)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files):,} files ({megabytes:.0f} MB) to {arguments.out}")
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{arguments.out}"')

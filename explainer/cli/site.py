"""`explainer site`: write a static copy that runs the same Python in the browser."""

import argparse
import os
import tempfile
from pathlib import Path

from explainer.cli.serve import use_lesson
from explainer.cli.terminal import progress_lines
from explainer.downloads.staging import staged_folder
from explainer.errors import InputError
from explainer.site.building import site_files
from explainer.site.runtime import cached_runtime, check_runtime

# Lists what a build wrote, so that the next one replaces nothing else.
CONTENTS = ".logits-to-labels"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or one that this command wrote")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="use your own lesson file")
    parser.add_argument("--runtime", type=Path, metavar="FOLDER", help="a copy of the runtime's packages")


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out.resolve()
    _check_is_ours(out)
    use_lesson(arguments.lesson)
    progress = progress_lines()
    with tempfile.TemporaryDirectory() as no_downloads:
        runtime = arguments.runtime or cached_runtime(progress)
        check_runtime(runtime)
        # The real data set may not be published, so the build must not see it.
        os.environ["EXPLAINER_DATA_DIR"] = no_downloads
        files = site_files(runtime, progress)
    _write(out, files | {CONTENTS: "\n".join(files).encode()})
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files):,} files ({megabytes:.0f} MB) to {arguments.out}")
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{arguments.out}"')


def _check_is_ours(out: Path) -> None:
    if out.is_file() or Path.cwd().is_relative_to(out):
        raise InputError(f"{out} cannot be replaced by the site. Name a new folder.")
    written = (out / CONTENTS).read_text("utf-8").splitlines() if (out / CONTENTS).is_file() else []
    ours = {*written, CONTENTS}
    for path in out.rglob("*"):
        if not path.is_dir() and path.relative_to(out).as_posix() not in ours and path.name != ".DS_Store":
            raise InputError(f"{path} was not written by this command and would be lost. Name a new folder.")


def _write(out: Path, files: dict[str, bytes]) -> None:
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with staged_folder(out) as staged:
            for path, content in files.items():
                (staged / path).parent.mkdir(parents=True, exist_ok=True)
                (staged / path).write_bytes(content)
            _check_is_ours(out)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Name another folder.") from None

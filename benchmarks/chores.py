"""Importing, exporting, training, saving and classifying, each at a usual size and at ten times that.

The pages' chores are timed from the request to the whole answer, and the commands from process start.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import inputs
from benchmarks.room import timed_actions
from benchmarks.servers import App
from benchmarks.session import Session, visiting
from explainer.evaluation.export import to_csv

PHONE_PHOTOS, PICTURES, ROWS = 5, 100, 2_500  # the usual sizes


def on_the_pages(session: Session, times: int) -> Iterator[str]:
    """Yields the name of each chore before doing it."""
    photos = inputs.two_folders([inputs.phone_photo(seed) for seed in range(PHONE_PHOTOS * times)])
    pictures = inputs.two_folders([inputs.photo(seed) for seed in range(PICTURES * times)])
    tables = {"xlsx": inputs.workbook(ROWS * times), "csv": to_csv(inputs.table(ROWS * times, 10))}
    session.open("classes")
    yield f"a zip of {PHONE_PHOTOS} phone photos"
    session.edit({"do": "add-pictures", "id": 0, "files": [inputs.upload("photos.zip", photos)]})
    yield f"a zip of {PICTURES} small pictures"
    session.edit({"do": "add-pictures", "id": 0, "files": [inputs.upload("pictures.zip", pictures)]})
    for kind in ("pixels", "features"):
        yield f"training on their {kind}"
        session.edit({"do": "choose", "model": kind})
        session.edit({"do": "train"})
    yield "the next edit"
    session.edit({"do": "try-next"})
    saved = session.tab.save()
    yield "opening that work"
    assert not session.tab.open_saved(inputs.upload("work.zip", saved)).get("refusal")
    for kind, content in tables.items():
        yield f"importing {ROWS:,} × 10 from {kind}"
        session.open("accuracy")
        assert session.edit({"do": "upload", "files": [inputs.upload(f"t.{kind}", content)]})["listing"]
    for kind in ("csv", "xlsx", "npz"):
        yield f"exporting them as {kind}"
        session.request("ask", {"do": "download", "format": kind})


def with_the_commands(folder: Path, times: int) -> Iterator[str]:
    def run(*arguments: object) -> None:
        subprocess.run(
            [sys.executable, "-m", "explainer", *map(str, arguments)], check=True, capture_output=True
        )

    for seed in range(PHONE_PHOTOS * times):
        (folder / f"{seed}.jpg").write_bytes(inputs.phone_photo(seed))
    (folder / "t.xlsx").write_bytes(inputs.workbook(ROWS * times))
    for model in ("pixels", "features"):
        yield f"classify {PHONE_PHOTOS} phone photos, {model}"
        run("classify", "--model", model, *folder.glob("*.jpg"))
    yield f"accuracy of {ROWS:,} × 10 in xlsx"
    run("accuracy", folder / "t.xlsx")


def timed(port: int, times: int) -> dict[str, float]:
    with visiting(port) as session, TemporaryDirectory() as folder:
        seconds = dict(timed_actions(on_the_pages(session, times)))
        return seconds | dict(timed_actions(with_the_commands(Path(folder), times)))


def main() -> None:
    with App() as server:
        first, usual, larger = (timed(server.port, times) for times in (1, 1, 10))
    print(f"  {'in seconds':40}{'first time':>12}{'usual':>8}{'ten times':>11}{'ratio':>7}")
    for name, seconds in usual.items():
        print(
            f"  {name:40}{first[name]:12.2f}{seconds:8.2f}{larger[name]:11.2f}{larger[name] / seconds:7.1f}"
        )


if __name__ == "__main__":
    main()

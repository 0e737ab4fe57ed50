"""How long a light visitor waits on Scores while two others each bring the heaviest input of one kind.

Takes the names of the kinds to run.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from benchmarks import inputs, visits
from benchmarks.room import timed_actions
from benchmarks.servers import App
from benchmarks.session import Session, visiting
from explainer.evaluation.export import to_csv, to_npz

HEAVY_VISITORS = 2  # as many as the server works for at once
PAUSE = 0.05  # seconds between the light visitor's actions
STREAMING_SECONDS = 4

Work = Callable[[Session], object]


def sending(page: str, action: str, name: str, content: bytes) -> Work:
    def work(session: Session) -> None:
        session.open(page)
        shown = session.edit({"do": action, "id": 0, "files": [inputs.upload(name, content)]})
        assert not shown.get("notices") and shown.get("added", {"kept": 1})["kept"], f"{name} was refused"

    return work


def training(session: Session) -> None:
    session.open("training", f"epochs=500&batch=1&seed={Random(session.name).randrange(10**6)}")


def streaming(session: Session) -> None:
    session.open("pictures", "model=features")
    frame, until = (
        inputs.upload("frame.rgb", Random(0).randbytes(300 * 300 * 3)),
        time.monotonic() + STREAMING_SECONDS,
    )
    while time.monotonic() < until:
        session.request("ask", {"do": "frame", "frame": frame})


# Each is close to one of its limits.
HEAVIEST: dict[str, Callable[[], Work]] = {
    "nothing": lambda: lambda _: time.sleep(STREAMING_SECONDS),
    "JSON": lambda: sending("accuracy", "upload", "t.json", inputs.json_table(490_000)),
    "CSV": lambda: sending("accuracy", "upload", "t.csv", to_csv(inputs.table(1_000_000, 10))),
    "xlsx": lambda: sending("accuracy", "upload", "t.xlsx", inputs.workbook(250_000)),
    "npz": lambda: sending("accuracy", "upload", "t.npz", to_npz(inputs.table(59_000, 1_000))),
    "picture": lambda: sending("pictures", "upload", "p.jpg", inputs.photo(0, (15_000, 11_000))),
    "zip": lambda: sending(
        "classes", "add-pictures", "p.zip", inputs.two_folders([inputs.phone_photo()] * 56)
    ),
    "training": lambda: training,
    "camera": lambda: streaming,
}


def waits_beside(port: int, work: Work) -> list[float]:
    def heavy_visitor() -> None:
        with visiting(port) as session:
            work(session)

    waits: list[float] = []
    with visiting(port) as light, ThreadPoolExecutor() as threads:
        others = [threads.submit(heavy_visitor) for _ in range(HEAVY_VISITORS)]
        while not all(each.done() for each in others):
            for _, seconds in timed_actions(visits.scores(light, Random(0))):
                # A stall also holds up the actions that would have begun during it.
                waits += np.arange(seconds, 0, -PAUSE).tolist()
                time.sleep(PAUSE)
        for each in others:
            each.result()
    return waits


def main(*names: str) -> None:
    print(f"A light visitor's wait in ms (p95 at most 300), beside {HEAVY_VISITORS} others")
    print(f"  {'':10}{'median':>8}{'p95':>8}{'longest':>9}{'their work':>12}")
    with App() as server:
        waits_beside(server.port, lambda session: session.open("pictures", "model=features"))
        for name in names or HEAVIEST:
            work, began = HEAVIEST[name](), time.monotonic()
            middle, high, most = 1000 * np.percentile(waits_beside(server.port, work), [50, 95, 100])
            print(
                f"  {name:10}{middle:8.0f}{high:8.0f}{most:9.0f}{time.monotonic() - began:10.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A full room on loopback: the time from a visitor's action to Python's whole answer.

The visitors run on the same cores as the server. They fetch no scripts, and they draw nothing.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from random import Random

import numpy as np
import psutil

from benchmarks import visits
from benchmarks.servers import App, Minimal
from benchmarks.session import Session, visiting

VISITORS = 250
LARGER_ROOM = 500
HEAVY_VISITORS = 3
PAUSE = (2.5, 7.5)  # seconds between one visitor's actions
SECONDS = 30
LIMITS = {"Scores": 0.3, "Pictures": 1.0, "Accuracy": 1.0, "Lesson": 1.0}

Route = Sequence[Callable[[Session, Random], visits.Visit]]


@dataclass
class Record:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)  # the server's memory, once a second
    visits: int = 0

    def report(self) -> None:
        print(f"  {'in ms':12}{'actions':>8}{'median':>8}{'p95':>8}")
        for page, waits in sorted(self.waits.items()):
            middle, high = 1000 * np.percentile(waits, [50, 95])
            limit = f"  (at most {1000 * LIMITS[page]:.0f})" if page in LIMITS else ""
            print(f"  {page:12}{len(waits):8}{middle:8.0f}{high:8.0f}{limit}")
        print(f"  errors or another's work: {len(self.faults)} {self.faults[:3] or ''}")
        print(f"  peak memory: {max(self.megabytes):.0f} MB", flush=True)


def timed_actions(visit: visits.Visit) -> Iterator[tuple[str, float]]:
    page = next(visit, None)
    while page:
        began = time.monotonic()
        following = next(visit, None)
        yield page, time.monotonic() - began
        page = following


def take_seat(port: int, route: Route, chance: Random, until: float, record: Record) -> None:
    """One visitor after another: each goes through the route's pages in an order of their own, and leaves."""
    time.sleep(chance.uniform(0, PAUSE[1]))
    while time.monotonic() < until:
        record.visits += 1
        try:
            with visiting(port) as session:
                for visit in chance.sample(route, len(route)):
                    for page, seconds in timed_actions(visit(session, chance)):
                        record.waits[page].append(seconds)
                        if (following := time.monotonic() + chance.uniform(*PAUSE)) > until:
                            return
                        time.sleep(max(following - time.monotonic(), 0))
        except Exception as error:  # any failure is a finding, and the rest of the room goes on
            record.faults.append(repr(error))
            time.sleep(PAUSE[0])


def fill_room(server: App, routes: Sequence[Route], seconds: float) -> Record:
    record, until, process = Record(), time.monotonic() + seconds, psutil.Process(server.process.pid)
    with ThreadPoolExecutor(len(routes)) as threads:
        seats = [
            threads.submit(take_seat, server.port, route, Random(f"{seat} of {len(routes)}"), until, record)
            for seat, route in enumerate(routes)
        ]
        while wait(seats, timeout=1).not_done:
            record.megabytes.append(process.memory_info().rss / 2**20)
    return record


def classroom(visitors: int) -> list[Route]:
    return [visits.STUDENT] * visitors + [(visits.training_and_uploading,)] * HEAVY_VISITORS


def warm_up(server: App) -> None:
    """The lecturer's walk through the app and its lesson, before the room arrives."""
    with visiting(server.port) as session:
        for visit in (*visits.STUDENT, visits.training_and_uploading):
            list(visit(session, Random(0)))
        shown = session.open("lesson")
        while shown["screen"] == "step":
            shown = session.edit({"do": "forward"})


def main() -> None:
    print(f"The baseline: {VISITORS} visitors for {SECONDS} s on {psutil.cpu_count()} cores")
    with Minimal() as server:
        fill_room(server, [(visits.one_slider,)] * VISITORS, SECONDS).report()
    with App() as server:
        warm_up(server)
        for visitors in (VISITORS, LARGER_ROOM):
            print(f"The app: {visitors} visitors, while {HEAVY_VISITORS} more train and upload")
            fill_room(server, classroom(visitors), SECONDS).report()


if __name__ == "__main__":
    main()

"""A full room on loopback: the time from a visitor's action to the finished redraw.

The visitors run on the same cores as the server. They fetch the pictures and weights that a page names,
but not Streamlit's own scripts, and they draw nothing.
"""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import psutil

from benchmarks import visits
from benchmarks.servers import App, Minimal, pictures_in_use
from benchmarks.session import Session

VISITORS = 100
HEAVY_VISITORS = 3
PAUSE = (2.5, 7.5)  # seconds between one visitor's actions
SECONDS = 60
LARGER_ROOMS = (125, 150, 175, 200, 250, 300, 400, 600)
LIMITS = {"Scores": 0.3, "Pictures": 1.0, "Accuracy": 1.0, "Lesson": 1.0}

Route = Sequence[Callable[[Session, random.Random, str], visits.Visit]]
_numbers = itertools.count()


@dataclass
class Record:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)  # the server's memory, once a second
    visits: int = 0

    def p95(self, page: str) -> float:
        return float(np.percentile(self.waits[page], 95)) if self.waits[page] else np.inf

    @property
    def holds(self) -> bool:
        return not self.faults and all(self.p95(page) <= limit for page, limit in LIMITS.items())


async def take_seat(port: int, route: Route, until: float, record: Record) -> None:
    """One visitor after another: each goes through the route's pages in an order of their own, and leaves."""
    while time.monotonic() < until:
        number = next(_numbers)
        chance = random.Random(number)
        await asyncio.sleep(chance.uniform(0, PAUSE[1]))
        try:
            async with Session(port) as session:
                for visit in chance.sample(route, len(route)):
                    await _follow(visit(session, chance, f"visitor-{number}"), chance, until, record)
            record.faults += session.faults
        except Exception as error:  # any failure is a finding, and the rest of the room goes on
            record.faults.append(repr(error))
        record.visits += 1


async def _follow(visit: visits.Visit, chance: random.Random, until: float, record: Record) -> None:
    page = await anext(visit, None)
    while page and time.monotonic() < until:
        began = time.monotonic()
        following = await anext(visit, None)
        record.waits[page].append(time.monotonic() - began)
        page = following
        await asyncio.sleep(chance.uniform(*PAUSE))


async def fill_room(server: App, routes: Sequence[Route], seconds: float) -> Record:
    record, until, process = Record(), time.monotonic() + seconds, psutil.Process(server.process.pid)
    seats = asyncio.gather(*(take_seat(server.port, route, until, record) for route in routes))
    while not seats.done():
        record.megabytes.append(process.memory_info().rss / 2**20)
        await asyncio.wait([seats], timeout=1)
    return record


def classroom(visitors: int) -> list[Route]:
    return [visits.STUDENT] * visitors + [(visits.training_and_uploading,)] * HEAVY_VISITORS


def warm_up(server: App) -> None:
    """The lecturer's walk through the app before the room arrives."""

    async def walk() -> None:
        async with Session(server.port) as session:
            for visit in (*visits.STUDENT, visits.training_and_uploading):
                async for _ in visit(session, random.Random(0), "visitor-0"):
                    pass
            await session.open("lesson")
            for number in range(1, len(session.data("guide")["outline"]) + 1):
                await session.edit("guide", session.data("guide")["place"] | {"step": number})

    asyncio.run(walk())


def print_waits(record: Record) -> None:
    for page, waits in sorted(record.waits.items()):
        limit = f"  (at most {1000 * LIMITS[page]:.0f})" if page in LIMITS else ""
        print(f"  {page:12}{len(waits):8}{1000 * np.median(waits):8.0f}{1000 * record.p95(page):8.0f}{limit}")
    print(f"  errors or another's state: {len(record.faults)} {record.faults[:3] or ''}")
    print(f"  peak memory: {max(record.megabytes):.0f} MB", flush=True)


def main() -> None:
    print(
        f"{VISITORS} visitors for {SECONDS} s on {psutil.cpu_count()} cores, with {pictures_in_use()}; in ms"
    )
    print(f"  {'':12}{'actions':>8}{'median':>8}{'p95':>8}")
    with Minimal() as server:
        print_waits(asyncio.run(fill_room(server, [(visits.one_slider,)] * VISITORS, SECONDS)))
    with App() as server:
        warm_up(server)
        print(f"The app, while {HEAVY_VISITORS} more train and upload (memory at most 2,048 MB)")
        print_waits(asyncio.run(fill_room(server, classroom(VISITORS), SECONDS)))
        for visitors in LARGER_ROOMS:
            record = asyncio.run(fill_room(server, classroom(visitors), SECONDS / 2))
            figures = ", ".join(f"{page} {1000 * record.p95(page):.0f}" for page in LIMITS)
            outcome = "holds" if record.holds else "stops holding"
            print(f"{visitors} visitors: {outcome}. p95 {figures}; {len(record.faults)} errors", flush=True)
            if not record.holds:
                break


if __name__ == "__main__":
    main()

"""The server's memory, with that of its child processes, while heavy visitors come and after they have gone.

They leave without a word, as a tab does that crashes.
"""

import io
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.inputs import photo, two_folders, upload
from benchmarks.servers import App
from benchmarks.session import visiting

HEAVY_VISITORS = 14
ROWS, CLASSES = 300_000, 100  # 114 MB of float32
PACKED_FILES = 6
PICTURES = 1_000
SECONDS_AFTER = 30


def npz(scores: np.ndarray, save: Callable[..., None] = np.savez) -> bytes:
    file = io.BytesIO()
    save(file, labels=np.arange(len(scores), dtype=np.int8) % 10, logits=scores)
    return file.getvalue()


def import_tables(port: int, tables: list[bytes]) -> None:
    with visiting(port) as session:
        session.open("accuracy")
        for table in tables:
            shown = session.edit({"do": "upload", "files": [upload("table.npz", table)]})
            assert "Read from" in shown["point"]


def add_pictures(port: int, pictures: bytes) -> None:
    with visiting(port) as session:
        session.open("classes")
        session.edit({"do": "add-pictures", "id": 0, "files": [upload("pictures.zip", pictures)]})


def megabytes(*processes: psutil.Process) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def peak_during(server: psutil.Process, visits: list[Callable[[], None]]) -> str:
    began, peak, own_peak = time.monotonic(), 0.0, 0.0
    with ThreadPoolExecutor(len(visits)) as threads:
        running = [threads.submit(visit) for visit in visits]
        while wait(running, timeout=0.02).not_done:
            peak = max(peak, megabytes(server, *server.children()))
            own_peak = max(own_peak, megabytes(server))
    for visit in running:
        visit.result()
    seconds = time.monotonic() - began
    return f"at most {peak:,.0f} MB ({own_peak:,.0f} without children), all served in {seconds:.0f} s"


def main() -> None:
    chance = np.random.default_rng(0)
    large = npz(chance.standard_normal((ROWS, CLASSES), dtype=np.float32))
    packed = [
        npz(np.full((2 * ROWS, CLASSES), number, np.float32), np.savez_compressed)
        for number in range(PACKED_FILES)
    ]
    pictures = two_folders([photo(seed) for seed in range(PICTURES)])
    with App() as app:
        server, port = psutil.Process(app.process.pid), app.port
        # The libraries that a first upload imports stay, so they count as idle.
        import_tables(port, [npz(chance.standard_normal((20, 10)))])
        add_pictures(port, two_folders([photo(seed) for seed in range(4)]))
        idle = megabytes(server)
        print(f"Idle: {idle:.0f} MB")
        crowds: dict[str, list[Callable[[], None]]] = {
            f"{PACKED_FILES} files of {len(packed[0]) / 1000:.0f} kB that unpack to 229 MB": [
                lambda: import_tables(port, packed)
            ],
            f"{HEAVY_VISITORS} visitors with {len(large) / 2**20:.0f} MB each": [
                lambda: import_tables(port, [large])
            ]
            * HEAVY_VISITORS,
            f"{PICTURES:,} pictures": [lambda: add_pictures(port, pictures)],
        }
        for name, visits in crowds.items():
            print(f"{name}: {peak_during(server, visits)}", flush=True)
        time.sleep(SECONDS_AFTER)
        print(f"{SECONDS_AFTER} s after the last has left: {megabytes(server) - idle:+.0f} MB")


if __name__ == "__main__":
    main()

"""Reading and scoring large tables, against the plainest library call that reads the same file.

Run `python -m benchmarks.tables`.
"""

import multiprocessing
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from explainer.evaluation.reading.reader import read_table

REPEATS = 3


def write_npy_pair(folder: Path, rows: int) -> list[Path]:
    random = np.random.default_rng(0)
    paths = [folder / f"{name}-{rows}.npy" for name in ("truth", "scores")]
    np.save(paths[0], random.integers(1000, size=rows))
    np.save(paths[1], random.standard_normal((rows, 1000), dtype=np.float32))
    return paths


def write_csv(folder: Path, rows: int) -> list[Path]:
    random = np.random.default_rng(0)
    scores = {f"pred_{index}": random.standard_normal(rows, dtype=np.float32) for index in range(10)}
    path = folder / f"table-{rows}.csv"
    pyarrow.csv.write_csv(pa.table({"label": random.integers(10, size=rows), **scores}), path)
    return [path]


def ours(paths: list[Path]) -> float:
    return read_table(*paths).table.accuracy


def load_and_argmax(paths: list[Path]) -> float:
    return float((np.load(paths[1]).argmax(axis=1) == np.load(paths[0])).mean())


def read_csv(paths: list[Path]) -> pd.DataFrame:
    return pd.read_csv(paths[0])


def seconds(work: Callable[[list[Path]], object], paths: list[Path]) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        work(paths)
        times.append(time.perf_counter() - began)
    return min(times)


def _peak_bytes(paths: list[Path]) -> int:
    """The most that reading adds to NumPy's and Python's memory, plus the most that Arrow holds."""
    tracemalloc.start()
    ours(paths)
    return tracemalloc.get_traced_memory()[1] + pa.default_memory_pool().max_memory()


def megabytes(paths: list[Path]) -> float:
    # Arrow's peak cannot be reset, so each measurement has a process of its own.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_peak_bytes, (paths,)) / 2**20


def main() -> None:
    trials = (
        ("50,000 × 1,000 npy pair", write_npy_pair, 50_000, "np.load and argmax", load_and_argmax, 3),
        ("1,000,000 × 10 CSV", write_csv, 1_000_000, "pandas.read_csv", read_csv, 1.5),
    )
    with tempfile.TemporaryDirectory() as folder:
        for title, write, rows, name, baseline, target in trials:
            small, large = write(Path(folder), rows // 10), write(Path(folder), rows)
            taken, plain, peak = seconds(ours, large), seconds(baseline, large), megabytes(large)
            print(f"{title}, {sum(path.stat().st_size for path in large) / 2**20:.0f} MB")
            print(f"  read and scored in {taken:.2f} s, with a peak of {peak:.0f} MB")
            print(f"  {taken / plain:.2f} times {name} ({plain:.2f} s); target at most {target}")
            print(
                f"  ten times the rows: {taken / seconds(ours, small):.1f} times the time and "
                f"{peak / megabytes(small):.1f} times the memory; target about 10"
            )


if __name__ == "__main__":
    main()

"""The server's memory in a full room whose visitors keep leaving and arriving. Takes a number of minutes."""

import sys

import numpy as np

from benchmarks.room import VISITORS, classroom, fill_room, warm_up
from benchmarks.servers import App


def main(minutes: int = 20) -> None:
    with App() as server:
        warm_up(server)
        record = fill_room(server, classroom(VISITORS), 60 * minutes)
    print(f"{record.visits:,} visits in {minutes} minutes, {VISITORS} at a time")
    record.report()
    means = [each.mean() for each in np.array_split(record.megabytes, minutes)]
    print("  mean MB in each minute:", " ".join(f"{each:.0f}" for each in means))
    print(f"  the last minute against the middle one: {means[-1] / means[minutes // 2]:.2f} (level is 1)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

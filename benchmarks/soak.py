"""The server's memory over 20 minutes of a full room in which visitors keep leaving and arriving."""

import asyncio

import numpy as np

from benchmarks.room import VISITORS, classroom, fill_room, print_waits, warm_up
from benchmarks.servers import App, pictures_in_use

MINUTES = 20


def main() -> None:
    with App() as server:
        warm_up(server)
        record = asyncio.run(fill_room(server, classroom(VISITORS), 60 * MINUTES))
    print(f"{record.visits:,} visits in {MINUTES} minutes, {VISITORS} at a time, with {pictures_in_use()}")
    print(f"  {'':12}{'actions':>8}{'median':>8}{'p95':>8}")
    print_waits(record)
    stretches = [stretch.mean() for stretch in np.array_split(record.megabytes, MINUTES // 2)]
    print("  mean MB in each two minutes:", " ".join(f"{each:.0f}" for each in stretches))
    print(f"  the last two against minutes 10 to 12: {stretches[-1] / stretches[5]:.2f} (level is 1)")


if __name__ == "__main__":
    main()

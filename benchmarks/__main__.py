"""Runs the named benchmarks, or all of them, each in a process of its own."""

import subprocess
import sys
import time

NAMES = (
    *("engines", "features", "opening", "tables", "chores"),
    *("start", "paint", "camera", "classes", "restore", "site"),
    *("room", "neighbours", "memory", "soak"),
)

if __name__ == "__main__":
    chosen = sys.argv[1:] or NAMES
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from {', '.join(NAMES)}.")
    failed = []
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        began = time.monotonic()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
        print(f"({time.monotonic() - began:.0f} s)")
    sys.exit(f"\nDid not finish: {', '.join(failed)}" if failed else 0)

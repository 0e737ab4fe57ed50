import io
import json
import time
import tracemalloc

import numpy as np
import pytest

from explainer.ui.memory import IDLE_SECONDS, Memory, size_of
from explainer.views.common.files import File


def test_a_small_file_counts_as_all_that_was_read_from_it():
    packed = io.BytesIO()
    np.savez_compressed(packed, scores=np.zeros((2000, 1000)))
    file = File(packed.getvalue())
    assert size_of({"digest": file}) < 30_000
    file.read(lambda content: np.load(io.BytesIO(content))["scores"][:, :2])
    assert size_of({"digest": file}) == pytest.approx(16_000_000, rel=0.01)


def test_many_names_count_as_much_as_tracemalloc_says():
    file = File.of_json([f"picture-{number}.png" for number in range(50_000)])
    tracemalloc.start()
    file.read(json.loads)
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert size_of(file) - len(file.content) == pytest.approx(allocated, rel=0.2)


def test_the_quietest_visitor_makes_room():
    memory, files = Memory(allowance=100), {"digest": File(b"work")}
    for name in ("first", "second", "first", "third"):
        memory.keep(name, files, 40)
    assert [bool(memory.files_of(name)) for name in ("first", "second", "third")] == [True, False, True]
    assert memory.size == 80


def test_files_go_when_their_visitor_does(monkeypatch):
    memory, now = Memory(), time.monotonic()
    for name in ("forgets", "reloads", "vanishes"):
        memory.keep(name, {"digest": File(b"work")}, 1)
    memory.release("forgets")
    memory.release("reloads", after_seconds=15)
    for later, size in [(0, 2), (30, 1), (IDLE_SECONDS + 30, 0)]:
        monkeypatch.setattr(time, "monotonic", lambda later=later: now + 1 + later)
        memory.drop_expired()
        assert memory.size == size

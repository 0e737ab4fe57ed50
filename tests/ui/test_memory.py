import io
import json
import time
import tracemalloc

import numpy as np
import pytest

from explainer.ui.memory import IDLE_SECONDS, Memory
from explainer.ui.sizes import size_of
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


def bring(memory, name, size, session="", to_come=0):
    visitor = memory.begin(name, session=session)
    visitor.files["digest"] = File(b"work")
    memory.end(visitor, size, to_come)


def test_the_quietest_visitor_makes_room():
    memory = Memory(allowance=100)
    for name in ("first", "second", "first", "third"):
        bring(memory, name, 40)
    assert memory.size == 80
    assert [bool(memory.begin(name).files) for name in ("first", "second", "third")] == [True, False, True]


def test_an_upload_waits_for_those_under_way_and_not_for_quiet_visitors():
    memory = Memory(allowance=100)
    bring(memory, "quiet", 70)
    assert memory.has_room("first", 60)
    first = memory.begin("first", 60)
    assert memory.size == 60
    assert (memory.has_room("second", 40), memory.has_room("second", 41)) == (True, False)
    memory.end(first, 60)
    assert memory.has_room("second", 60)


def test_one_visitor_may_pass_the_allowance_and_leaves_room_for_a_photo():
    memory = Memory(allowance=100)
    assert memory.has_room("large", 300)
    memory.begin("large", 300)
    assert (memory.has_room("photo", 10), memory.has_room("another", 300)) == (True, False)


def test_work_that_is_coming_back_in_batches_keeps_its_room():
    memory = Memory(allowance=100)
    bring(memory, "first", 10, to_come=60)
    assert (memory.has_room("first", 60), memory.has_room("second", 60)) == (True, False)


def test_files_go_when_their_visitor_does(monkeypatch):
    memory, now = Memory(), time.monotonic()
    for name in ("forgets", "reloads", "crashes", "stays"):
        bring(memory, name, 1, session=name)
    memory.release("forgets")
    memory.release("reloads", after_seconds=15)
    for later, size in [(0, 3), (20, 1), (IDLE_SECONDS + 30, 0)]:
        monkeypatch.setattr(time, "monotonic", lambda later=later: now + 1 + later)
        memory.tidy(lambda session: session != "crashes")
        assert memory.size == size

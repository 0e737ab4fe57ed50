import asyncio
import gc
import os
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from explainer.host import exchange, wire
from explainer.ui import answering, child_process
from explainer.ui.answering import PendingReply
from explainer.ui.memory import Memory
from explainer.views.accuracy.imports import Import
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import Host, current_host, heavy_work, host
from explainer.views.pages import page_named
from tests.host.tab import packed, unpacked


def run(coroutine):
    """On a thread of its own, as Playwright may be holding this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_work_stops_and_frees_its_turn_when_its_visitor_leaves(monkeypatch):
    stopped = threading.Semaphore(0)

    def work(packet, _files):
        try:
            with heavy_work("Reading") as progress:
                while packet == b"endless":
                    progress(0.5, "")
                    threading.Event().wait(0.01)
        finally:
            stopped.release()
        return wire.pack({"data": "done"})

    async def room():
        for _ in range(3):  # more than there are turns
            packets = PendingReply(answering.memory.begin("leaves"), b"endless", Host()).packets()
            while b"Reading" not in await anext(packets):
                pass
            await packets.aclose()
        return b"".join(
            [
                packet
                async for packet in PendingReply(answering.memory.begin("stays"), b"quick", Host()).packets()
            ]
        )

    monkeypatch.setattr(exchange, "answer", work)
    assert unpacked(run(room()), [])[0] == {"data": "done"}
    assert all(stopped.acquire(timeout=30) for _ in range(4))


def test_a_bug_is_a_sentence_for_the_visitor_and_a_traceback_for_the_log(monkeypatch, caplog):
    monkeypatch.setattr(exchange, "answer", lambda *_: 1 / 0)
    assert answer_to("visitor")["refusal"].startswith("Something went wrong on our side")
    assert "ZeroDivisionError" in caplog.text


def answer_to(visitor, packet=b""):
    async def ask():
        return b"".join(
            [each async for each in PendingReply(answering.memory.begin(visitor), packet, Host()).packets()]
        )

    return unpacked(run(ask()), [])[0]


def test_work_apart_is_done_in_another_process(monkeypatch):
    monkeypatch.setattr(
        exchange, "answer", lambda *_: wire.pack({"data": host().in_child_process(os.getpid)})
    )
    assert answer_to("visitor")["data"] not in (None, os.getpid())


def test_that_process_ends_when_its_visitor_leaves(monkeypatch, caplog):
    stopped = threading.Event()

    def work(*_):
        try:
            host().in_child_process(time.sleep, 600)
        finally:
            stopped.set()

    async def leave():
        packets = PendingReply(answering.memory.begin("leaves"), b"", Host()).packets()
        await anext(packets)
        await packets.aclose()

    monkeypatch.setattr(exchange, "answer", work)
    run(leave())
    assert stopped.wait(30)
    assert not caplog.text


def test_a_large_table_is_read_apart_with_its_row_names():
    rows = 300_000
    text = "name,label,cat,dog\n" + "".join(f"row {at},cat,{at % 4 - 0.5},0.25\n" for at in range(rows))
    calls = []

    def in_a_child(function, *arguments):
        calls.append(function)
        with child_process.start() as child:
            return child_process.call(child, function, *arguments)

    token = current_host.set(Host(in_child_process=in_a_child))
    try:
        table = Import((NamedFile("large.csv", File(text.encode())),)).outcome.shown.table
    finally:
        current_host.reset(token)
    assert (len(calls), table.correct, len(table), table.names[7]) == (1, 225_000, rows, "row 7")


def test_many_files_are_measured_again_once_one_is_read(monkeypatch):
    def work(packet, files):
        if packet == b"add":
            files |= {str(number): File(b"x") for number in range(200)}
        elif packet == b"read":
            files["0"].read(lambda _: bytes(1_000_000))
        return wire.pack({})

    monkeypatch.setattr(exchange, "answer", work)
    monkeypatch.setattr(answering, "memory", Memory())
    sizes = []
    for packet in (b"add", b"look", b"read", b"look"):
        answer_to("visitor", packet)
        sizes.append(answering.memory.size)
    assert 0 < sizes[0] == sizes[1] < sizes[2] - 1_000_000 and sizes[2] == sizes[3]


def test_only_the_latest_of_several_large_things_stays_unpacked(monkeypatch):
    def work(packet, files):
        files.setdefault(packet, File(packet)).read(lambda _: bytes(50_000_000))
        return wire.pack({})

    monkeypatch.setattr(exchange, "answer", work)
    monkeypatch.setattr(answering, "memory", Memory())
    for packet in (b"first", b"second", b"third"):
        answer_to("visitor", packet)
    assert 50_000_000 < answering.memory.size < 51_000_000


def test_forgotten_files_go_at_once_without_a_search_for_garbage(monkeypatch):
    alive = weakref.WeakSet()

    def work(_packet, files):
        alive.add(files.setdefault("digest", File(b"work")))
        return wire.pack({})

    monkeypatch.setattr(exchange, "answer", work)
    gc.disable()
    try:
        answer_to("forgets")
        assert len(alive) == 1
        answering.memory.release("forgets")
        assert len(alive) == 0
    finally:
        gc.enable()


def test_heavy_work_is_refused_while_busy_visitors_overrun_the_allowance(monkeypatch):
    monkeypatch.setattr(answering, "memory", Memory(allowance=100))
    for name in ("first", "second"):
        answering.memory.begin(name).size = 101
    upload = {"do": "upload", "files": [NamedFile("large.csv", File(b"label,a,b\n" + b"a,1,2\n" * 50_000))]}
    packet, _ = packed({"kind": "edit", "page": "accuracy", "snapshots": {}, "message": upload})
    assert answer_to("third", packet)["refusal"] == answering.NO_ROOM


def test_a_busy_server_leaves_a_page_as_it_was(monkeypatch):
    def busy(_state):
        raise exchange.BusyError(answering.NO_ROOM)

    monkeypatch.setattr(exchange, "page_named", lambda name: replace(page_named(name), show=busy))
    packet, _ = packed({"kind": "show", "page": "scores", "snapshots": {"scores": {"link": "example=E"}}})
    assert answer_to("visitor", packet) == {"refusal": answering.NO_ROOM}

import asyncio
import threading

from explainer.host import exchange, wire
from explainer.ui.answering import Answer
from explainer.views.common.host import Host, heavy_work
from tests.host.tab import unpacked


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
            packets = Answer("leaves", b"endless", Host()).packets()
            while b"Reading" not in await anext(packets):
                pass
            await packets.aclose()
        return b"".join([packet async for packet in Answer("stays", b"quick", Host()).packets()])

    monkeypatch.setattr(exchange, "answer", work)
    assert unpacked(asyncio.run(room()), [])[0] == {"data": "done"}
    assert all(stopped.acquire(timeout=30) for _ in range(4))


def test_a_bug_is_a_sentence_for_the_visitor_and_a_traceback_for_the_log(monkeypatch, caplog):
    async def ask():
        return b"".join([packet async for packet in Answer("visitor", b"", Host()).packets()])

    monkeypatch.setattr(exchange, "answer", lambda *_: 1 / 0)
    assert unpacked(asyncio.run(ask()), [])[0]["refusal"].startswith("Something went wrong on our side")
    assert "ZeroDivisionError" in caplog.text

"""One browser tab's traffic, without the browser: Streamlit's websocket, and the requests to /ui/answer."""

import http.client
import json
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from explainer.views.pages import MENU
from tests.host.tab import Tab

PATIENCE = 300
KEEP_ALIVE_SECONDS = 4  # the server closes an idle connection after 5


class Session:
    """Raises AssertionError for a refusal, or for anything else that a visitor should not see."""

    def __init__(self, port: int, socket: ClientConnection) -> None:
        self.port, self.socket, self.name = port, socket, f"visitor-{uuid.uuid4().hex}"
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self._last_reply = 0.0
        self.tab = Tab(self._post)
        self.page = self.slider = self._session = ""
        self._shown: dict[str, list[str]] = {}  # for each page, the files that need not travel again

    def open(self, page: str, link: str = "") -> Any:
        self.page = page
        self.rerun(MENU[page].path)
        return self.request("link", {"link": link})

    def edit(self, message: dict[str, Any]) -> Any:
        return self.request("edit", message)

    def request(self, kind: str, message: dict[str, Any]) -> Any:
        reply = self.tab.request(self.page, kind, message, has=self._shown.get(self.page, []))
        assert not reply.get("refusal"), reply["refusal"]
        text = json.dumps(reply)
        assert set(re.findall(r"visitor-\w+", text)) <= {self.name}, "another visitor's work came back"
        if kind != "ask":
            self._shown[self.page] = re.findall(r'"\$file": "(\w+)"', text)
        return reply["data"]

    def rerun(self, path: str, *widgets: WidgetState) -> None:
        """Returns when Streamlit has run the page's script."""
        state = {"page_name": path, "widget_states": {"widgets": widgets}}
        self.socket.send(BackMsg(rerun_script=state).SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE, decode=False))
            self._session = message.new_session.initialize.session_id or self._session
            element = message.delta.new_element
            assert element.WhichOneof("type") not in ("exception", "alert"), str(element)
            self.slider = element.slider.id or self.slider
            if message.HasField("script_finished"):
                return

    def _post(self, packet: bytes) -> bytes:
        if time.monotonic() - self._last_reply > KEEP_ALIVE_SECONDS:
            self.connection.close()  # the next request opens it again
        self.connection.request(
            "POST", "/ui/answer", packet, {"X-Visitor": self.name, "X-Session": self._session}
        )
        reply = self.connection.getresponse().read()
        self._last_reply = time.monotonic()
        return reply


@contextmanager
def visiting(port: int) -> Iterator[Session]:
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    with connect(address, proxy=None, compression=None, open_timeout=PATIENCE, ping_interval=None) as socket:
        session = Session(port, socket)
        with closing(session.connection):
            yield session

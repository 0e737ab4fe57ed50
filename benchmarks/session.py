"""One browser tab's side of Streamlit's websocket, without the browser."""

import asyncio
import http.client
import json
import re
import uuid
from http.cookies import SimpleCookie
from typing import Any, Self

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE = 60
_MEDIA = re.compile(r"/media/\w+(?:\.\w+)?")


class Session:
    def __init__(self, port: int) -> None:
        self.port = port
        self.page = self.page_hash = self.query = self.id = ""
        self.components: dict[str, tuple[str, Any]] = {}  # by module: the element's id and its data
        self.widgets: dict[str, str] = {}  # by kind: the id of the first one
        self.text = ""  # all that the last run showed
        self.faults: list[str] = []
        self._fetched: set[str] = set()

    async def __aenter__(self) -> Self:
        address = f"ws://127.0.0.1:{self.port}/_stcore/stream"
        self._socket = await connect(
            address, max_size=None, proxy=None, compression=None, open_timeout=PATIENCE, ping_interval=None
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    async def open(self, page: str, query: str = "") -> None:
        self.page, self.page_hash, self.query = page, "", query
        await self.rerun()

    def data(self, module: str) -> Any:
        return self.components[module][1]

    async def edit(self, module: str, value: object) -> None:
        """What a live component sends when a drag ends."""
        event = [{"event": "edit", "value": {"id": uuid.uuid4().hex, "value": value}}]
        trigger = _make_trigger_id(self.components[module][0], "events")
        await self.rerun(WidgetState(id=trigger, json_trigger_value=json.dumps(event)))

    async def upload(self, name: str, content: bytes) -> None:
        request = BackMsg(file_urls_request={"request_id": "1", "file_names": [name], "session_id": self.id})
        await self._socket.send(request.SerializeToString())
        while not (reply := await self._receive()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        info = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        await self.rerun(
            WidgetState(
                id=self.widgets["file_uploader"], file_uploader_state_value={"uploaded_file_info": [info]}
            )
        )

    async def rerun(self, *widgets: WidgetState) -> None:
        """Returns when the page has finished, and its new pictures and weights have arrived."""
        state = {
            "page_name": self.page,
            "page_script_hash": self.page_hash,
            "query_string": self.query,
            "widget_states": {"widgets": widgets},
        }
        await self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        while True:
            message = await self._receive()
            match message.WhichOneof("type"):
                case "new_session":
                    self.id = message.new_session.initialize.session_id or self.id
                    self.components, self.widgets, self.text = {}, {}, ""
                case "navigation":
                    self.page_hash = message.navigation.page_script_hash
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "delta":
                    self._note(message.delta.new_element)
                case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
        if wanted := set(_MEDIA.findall(self.text)) - self._fetched:
            self._fetched |= wanted
            await asyncio.to_thread(lambda: [self._request("GET", path) for path in wanted])

    def _note(self, element: Any) -> None:
        kind = element.WhichOneof("type")
        if kind == "bidi_component":
            module, content, answered = json.loads(element.bidi_component.json)
            self.components[module] = (element.bidi_component.id, content)
            self.text += element.bidi_component.json
            if refusal := answered.get("refusal"):
                self.faults.append(refusal)
        elif kind == "exception" or (kind == "html" and 'role="alert"' in element.html.body):
            self.faults.append(element.exception.message or element.html.body)
        elif kind == "html":
            self.text += element.html.body
        elif kind in ("slider", "file_uploader"):
            self.widgets.setdefault(kind, getattr(element, kind).id)

    async def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(decode=False), PATIENCE))

    def _put(self, path: str, name: str, content: bytes) -> None:
        token = SimpleCookie(self._request("GET", "/_stcore/health").getheader("Set-Cookie"))[
            "_streamlit_xsrf"
        ].value
        edge = uuid.uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={edge}",
            "Cookie": f"_streamlit_xsrf={token}",
            "X-Xsrftoken": token,
        }
        self._request("PUT", path, head.encode() + content + f"\r\n--{edge}--\r\n".encode(), headers)

    def _request(
        self, method: str, path: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.read()
        connection.close()
        if response.status >= 400:
            self.faults.append(f"{method} {path}: {response.status}")
        return response

"""Packets between Python and the browser. wire.js is the other end.

A packet is the length of a JSON header in four bytes, the header, and then the files that it lists.
"""

import io
import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from explainer.views.common.files import File, NamedFile


def unpack(packet: bytes | bytearray) -> tuple[dict[str, Any], list[File]]:
    """The request, with a NamedFile in place of each upload, and those uploads' files in order.

    A bytearray is emptied, so that a large upload is not held twice while it is worked on.
    """
    with memoryview(packet) as content:
        start = 4 + int.from_bytes(content[:4], "big")
        header = json.loads(bytes(content[4:start]))
        uploads = []
        for size in header["sizes"]:
            uploads.append(File(_copied(content[start : start + size])))
            start += size
    if isinstance(packet, bytearray):
        packet.clear()

    def revive(value: dict[str, Any]) -> Any:
        if "$upload" in value:
            return NamedFile(value["name"], uploads[value["$upload"]])
        return float(value["$number"]) if "$number" in value else value

    return json.loads(header["request"], object_hook=revive), uploads


def _copied(content: memoryview) -> bytes:
    """A megabyte at a time, since no other visitor's thread can run during a copy."""
    copy = io.BytesIO()
    for start in range(0, len(content), 2**20):
        copy.write(content[start : start + 2**20])
    return copy.getvalue()


def pack(reply: Mapping[str, Any], known: Collection[str] = (), uploads: Sequence[File] = ()) -> bytes:
    """Files that the browser has, as `known` digests or as its own `uploads`, are named but not sent."""
    files: dict[str, File] = {}
    plain_reply = _plain(reply, files)
    uploaded = {file.digest: index for index, file in enumerate(uploads) if file.digest in files}
    sent = [file for digest, file in files.items() if digest not in known and digest not in uploaded]
    sizes = [(file.digest, len(file.content)) for file in sent]
    header = json.dumps({"reply": plain_reply, "sizes": sizes, "uploaded": uploaded}).encode()
    return b"".join([len(header).to_bytes(4, "big"), header, *(file.content for file in sent)])


def _plain(value: Any, files: dict[str, File]) -> Any:
    """`value` as JSON can hold it. Its Files are gathered in `files`."""
    match value:
        case str() | int() | None:
            return value
        case float():
            return value if math.isfinite(value) else {"$number": json.dumps(value)}
        case list() | tuple() | range():
            return [_plain(each, files) for each in value]
        case np.ndarray() | np.generic():
            return _plain(value.tolist(), files)
        case File():
            files[value.digest] = value
            return {"$file": value.digest, "type": value.mimetype}
        case Mapping():
            return {key: _plain(each, files) for key, each in value.items()}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), files) for field in fields(value)}
    raise TypeError(f"A {type(value).__name__} cannot be sent to the browser.")

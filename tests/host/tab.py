"""A browser tab's side of the exchange with Python, without the browser."""

import io
import json
import zipfile

from explainer.host import exchange
from explainer.views.common.files import NamedFile


def packed(request):
    uploads = []

    def upload(value):
        name, content = (value.name, value.file.content) if isinstance(value, NamedFile) else ("", value)
        uploads.append(content)
        return {"$upload": len(uploads) - 1, "name": name}

    text = json.dumps(request, default=upload)
    header = json.dumps({"request": text, "sizes": list(map(len, uploads))}).encode()
    return b"".join([len(header).to_bytes(4, "big"), header, *uploads]), uploads


def unpacked(stream, uploads):
    """The reply that follows any progress, and the files that came with it."""
    while True:
        end = 4 + int.from_bytes(stream[:4], "big")
        header, stream = json.loads(stream[4:end]), stream[end:]
        if "progress" not in header["reply"]:
            break
    files = {digest: uploads[index] for digest, index in header["uploaded"].items()}
    contents = io.BytesIO(stream)
    files |= {digest: contents.read(size) for digest, size in header["sizes"]}
    return header["reply"], files


class Tab:
    """`post` takes a packet to Python and gives back its answer. By default it is a plain call."""

    def __init__(self, post=None):
        self.cached_files, self.snapshots, self.files, self.restored = {}, {}, {}, 0
        self.post = post or (lambda packet: exchange.answer(packet, self.cached_files))

    def send(self, request):
        packet, uploads = packed(request)
        reply, files = unpacked(self.post(packet), uploads)
        self.files |= files
        return reply

    def request(self, page, kind, message=None, **fields):
        request = {
            "kind": kind,
            "page": page,
            "snapshots": self.snapshots,
            "message": message or {},
            **fields,
        }
        while missing := (reply := self.send(request)).get("missing"):
            self.restored += len(missing["digests"])
            self.send({"kind": "restore", "batch": [self.files[digest] for digest in missing["digests"]]})
        if "snapshot" in reply:
            self.adopt(page, reply.pop("snapshot"))
        return reply

    def adopt(self, page, snapshot):
        self.snapshots = self.snapshots | {page: {"link": snapshot["link"], "work": snapshot["work"]}}

    def open(self, page, link="", **fields):
        return self.request(page, "link", {"link": link}, **fields)

    def edit(self, page, message, **fields):
        return self.request(page, "edit", message, **fields)

    def show(self, page, **fields):
        return self.request(page, "show", **fields)

    def save(self):
        """The zip that host/saved-zip.js writes."""
        links = {page: snapshot["link"] for page, snapshot in self.snapshots.items()}
        files = {"manifest.json": json.dumps({"format": 1, "links": links})}
        for page, snapshot in self.snapshots.items():
            index = json.loads(self.files[snapshot["work"]]) if snapshot["work"] else {}
            files |= {f"{page}/{path}": self.files[digest] for path, digest in index.items()}
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return saved.getvalue()

    def open_saved(self, upload):
        reply = self.request("scores", "open", {"file": upload})
        for page, snapshot in reply.get("data", {}).items():
            self.adopt(page, snapshot)
        return reply

"""Building the static site as a user would, and serving it under a sub-path."""

import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from explainer.paths import APP_FOLDER
from tests.browser.driving import Server

# Names a data folder that outlasts the tests. The site is then built from the checkout, in a few seconds.
KEPT_DATA = os.environ.get("EXPLAINER_TEST_DATA_DIR")


def data_folder(site):
    """The data folder with which that site was built."""
    return Path(KEPT_DATA) if KEPT_DATA else site.parents[2] / "data"


def install_and_build(folder):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    site = folder / "www" / "course" / "demo"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not site.exists():
            if not KEPT_DATA:
                install = ["pip", "install", "--quiet", "--no-deps", "--upgrade", "--target=installed"]
                subprocess.run([sys.executable, "-m", *install, APP_FOLDER], cwd=folder, check=True)
            build(site, site)
    return site


def build(out, like, *options):
    """Runs the command with the package and the data folder from which the site `like` was built."""
    folder = like.parents[2]
    package = APP_FOLDER if KEPT_DATA else folder / "installed"
    environment = os.environ | {"PYTHONPATH": str(package), "EXPLAINER_DATA_DIR": str(data_folder(like))}
    command = [sys.executable, "-m", "explainer", "site", out, *options]
    subprocess.run(command, cwd=folder, env=environment, check=True)


class FileServer:
    """Python's own file server, on loopback. `headers` go with every file, and `types` are by suffix.

    `requests` has all that each request said. `fault(path)` may give a status to answer with, or "drop".
    """

    def __init__(self, site, headers=None, types=None):
        self.headers, self.types, self.requests = headers or {}, types or {}, []
        self.fault = lambda path: None
        root = site.parent.parent
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self, directory=root), False)
        self.server.request_queue_size = 128
        self.server.handle_error = lambda *_: None  # a closed page drops its connections
        self.server.server_bind()
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}/{site.relative_to(root).as_posix()}"

    def start(self):
        self.server.server_activate()
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self, *_):
        self.server.shutdown()
        self.server.server_close()

    __enter__, __exit__ = start, stop


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, owner, *arguments, **options):
        self.owner = owner
        super().__init__(*arguments, **options)

    def do_GET(self):
        fault = self.owner.fault(self.path)
        if fault == "drop":
            self.send_response(200)
            self.send_header("Content-Length", "1000000")
            self.end_headers()
            self.wfile.write(bytes(1000))
        elif fault:
            self.send_error(fault)
        else:
            super().do_GET()

    def guess_type(self, path):
        return self.owner.types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        for name, value in self.owner.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_request(self, *_):
        self.owner.requests.append(f"{self.requestline}\n{self.headers}")

    def log_message(self, *_):
        pass


class Nginx(Server):
    """nginx with the settings that it was installed with, but for its port and the places of its files."""

    def __init__(self, site, scratch):
        super().__init__(site)
        self.scratch, self.url = scratch, f"{self.url}/{site.parent.name}/{site.name}"
        stock = Path("/etc/nginx")
        server = (stock / "sites-available" / "default").read_text()
        server = re.sub(r"listen \[::\].*", "", server).replace(
            "listen 80 ", f"listen 127.0.0.1:{self.port} "
        )
        (scratch / "server.conf").write_text(server.replace("/var/www/html", str(site.parent.parent)))
        settings = (stock / "nginx.conf").read_text()
        settings = settings.replace("/etc/nginx/sites-enabled/*", str(scratch / "server.conf"))
        settings = re.sub(r"(?m)^user .*|include /etc/nginx/conf\.d.*", "", settings)
        (scratch / "nginx.conf").write_text(re.sub("/var/log/nginx|/run", str(scratch), settings))

    def command(self):
        alone = "daemon off; master_process off;"
        return ["nginx", "-c", self.scratch / "nginx.conf", "-e", self.scratch / "error.log", "-g", alone]

"""Building the static site as a user would, and serving it under a sub-path."""

import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from explainer.paths import APP_FOLDER
from tests.browser.driving import Server


def install_and_build(folder):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    site = folder / "www" / "course" / "demo"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not site.exists():
            install = [
                "pip",
                "install",
                "--quiet",
                "--no-deps",
                "--upgrade",
                "--target=installed",
                APP_FOLDER,
            ]
            environment = os.environ | {"PYTHONPATH": "installed", "EXPLAINER_DATA_DIR": "data"}
            for command in (install, ["explainer", "site", site]):
                subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment, check=True)
    return site


class FileServer(Server):
    log = subprocess.DEVNULL  # a line for each of a thousand files

    def __init__(self, site):
        super().__init__(site)
        self.root = site.parent.parent
        self.url += f"/{site.relative_to(self.root).as_posix()}"

    def command(self):
        return [
            sys.executable,
            "-m",
            "http.server",
            "--bind=127.0.0.1",
            f"--directory={self.root}",
            str(self.port),
        ]

"""Runs a step of the build in Node.js."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from explainer.errors import InputError
from explainer.site.packing import Files


def run_node(files: Files, *arguments: str | Path, to: str) -> Files:
    """Runs it in a folder of those files, and gives what the folder holds afterwards. `to` names the step."""
    node = shutil.which("node")
    if not node:
        raise InputError(f"Install Node.js, version 18 or later. It is needed to {to}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        run = subprocess.run([node, *arguments], cwd=folder, capture_output=True, errors="replace")
        if run.returncode:
            raise InputError(
                f"Node.js could not {to}. It must be version 18 or later. "
                f"It said:\n{run.stderr.strip()[-1500:]}"
            )
        paths = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

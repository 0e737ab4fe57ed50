"""Run by compiling.mjs: turns the source under /build into bytecode, and notes what importing it loads."""

import importlib
import json
import py_compile
import sys
from contextlib import suppress
from pathlib import Path

BUILD = Path("/build")


def compile_folder(folder: Path) -> None:
    for source in folder.rglob("*.py"):
        path = source.relative_to(folder).as_posix()
        py_compile.compile(
            str(source),
            cfile=f"{source}c",
            dfile=path,
            doraise=True,
            # Docstrings are a third of the libraries' bytecode.
            optimize=0 if path.startswith("explainer/") else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


def main() -> None:
    for folder in ("stdlib", "packages"):
        compile_folder(BUILD / folder)
    sys.path.insert(0, str(BUILD / "packages"))
    wanted = json.loads((BUILD / "imports.json").read_bytes())
    for name in wanted["required"]:
        importlib.import_module(name)
    for name in wanted["optional"]:
        with suppress(ModuleNotFoundError):  # such as what needs pandas
            importlib.import_module(name)
    (BUILD / "imported.json").write_text(json.dumps(sorted(sys.modules)), "utf-8")


if __name__ == "__main__":
    main()

"""This package's own Python files, and which of them a module needs."""

import ast
from functools import cache
from pathlib import Path

from explainer.paths import PACKAGE
from explainer.site.packing import Files


def module_name(path: str) -> str:
    """
    >>> module_name("numpy/fft/__init__.pyc"), module_name("numpy/fft/_core.cpython-314.so")
    ('numpy.fft', 'numpy.fft._core')
    """
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def modules_in(package: str) -> list[str]:
    return [name for name in _paths() if name.startswith(f"{package}.")]


def needed_by(*modules: str) -> Files:
    """Their source, and that of all that they import from this package, even inside a function."""
    found = list(modules)
    for module in found:
        found += [name for name in _imported_by(module) if name not in found]
    paths = [_paths()[module] for module in sorted(found)]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


@cache
def _paths() -> dict[str, Path]:
    paths = sorted(PACKAGE.rglob("*.py"))
    return {module_name(path.relative_to(PACKAGE.parent).as_posix()): path for path in paths}


@cache
def _imported_by(module: str) -> set[str]:
    names = {module.rpartition(".")[0]}  # its package is always imported first
    for node in ast.walk(ast.parse(_paths()[module].read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names & _paths().keys()

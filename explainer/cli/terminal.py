"""What every command needs of a terminal: safe output, progress, wildcards and Ctrl-C."""

import glob
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from explainer.progress import Progress

INTERRUPTED = "Interrupted. Nothing half-written is in use; run the command again."

# A terminal obeys these characters, so a file's or a class's name could use them to rewrite the screen.
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)] if chr(code) not in "\n\t"}


class _PlainText(io.TextIOBase):
    """Spells out control characters, and any that the stream's encoding lacks."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        encoding = self._stream.encoding or "utf-8"
        self._stream.write(
            str.translate(text, _CONTROLS).encode(encoding, "backslashreplace").decode(encoding)
        )
        return len(text)

    def flush(self) -> None:
        if not self._stream.closed:
            self._stream.flush()


@contextmanager
def plain_output() -> Iterator[None]:
    """Make everything that is printed safe to print."""
    with redirect_stdout(_PlainText(sys.stdout)), redirect_stderr(_PlainText(sys.stderr)):
        yield


def discard_output() -> None:
    """For when the reader of a pipe, such as `head`, has gone: further output would raise an error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """Let Ctrl-C end the process directly. JAX swallows a KeyboardInterrupt while it loads and compiles."""

    def stop(*_: object) -> None:
        os.write(2, f"{INTERRUPTED}\n".encode())
        os._exit(130)

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """The files that names such as *.jpg stand for. Windows leaves that to the program."""
    files = []
    for name in names:
        is_pattern = ("*" in name or "?" in name) and not os.path.lexists(name)
        # Brackets are ordinary characters in a Windows name.
        matches = glob.glob(name.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        files += sorted(matches) or [name]
    return files


def progress_lines(stream: TextIO | None = None) -> Progress:
    """Progress that prints a line at each new step and each tenth of the way.

    By default it prints to standard output, which leaves standard error to the one line of a failure.
    """
    shown: tuple[int, str] | None = None

    def show(fraction: float, doing: str) -> None:
        nonlocal shown
        if (step := (int(fraction * 10), doing)) != shown:
            shown = step
            print(f"{fraction:4.0%}  {doing}", file=stream, flush=True)

    return show

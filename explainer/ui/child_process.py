"""Calling a function in a child process, where it cannot hold up the server's threads and can be ended."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from explainer.paths import PACKAGE


def start() -> subprocess.Popen[bytes]:
    # Not multiprocessing, whose children would run the server's main script again.
    command = [sys.executable, "-m", __name__]
    return subprocess.Popen(command, cwd=PACKAGE.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def call(child: subprocess.Popen[bytes], function: Callable[..., Any], *arguments: Any) -> Any:
    """The function must return any refusal, as whatever it raises is taken for a bug.

    Only objects that our own code made are pickled. A visitor's file is plain bytes among them.
    """
    assert child.stdin and child.stdout
    with child.stdin:
        pickle.dump((function, arguments), child.stdin, protocol=5)
    return pickle.load(child.stdout)


def _answer_one_call() -> None:
    if hasattr(os, "nice"):  # the pages come first
        os.nice(5)
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer, protocol=5)


if __name__ == "__main__":
    _answer_one_call()

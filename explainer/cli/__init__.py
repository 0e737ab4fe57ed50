"""The `explainer` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from explainer.cli.terminal import INTERRUPTED, discard_output, plain_output
from explainer.errors import InputError

COMMANDS = {
    "dataset": "download the Horses or Humans data set, or import a copy",
    "train": "train the horse-or-human model",
    "classify": "classify pictures",
    "accuracy": "score a table of predictions",
    "quiz": "write the lesson's numerical questions for Moodle, or as a worksheet",
    "lab": "write a notebook in which students build the classifier themselves",
    "site": "write a static copy that runs in the browser, for any file server",
    "offline": "fetch everything optional, so that the app is ready without a network",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    with plain_output():
        try:
            _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
        except InputError as error:
            print(error, file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            print(INTERRUPTED, file=sys.stderr)
            return 130
        except BrokenPipeError:
            discard_output()
            return 141  # what a shell reports for any program whose reader has gone
    return 0


def _run(words: list[str]) -> None:
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = _Parser(prog=f"explainer {name}", description=f"{COMMANDS[name]}.")
    else:
        name = "serve"
        parser = _Parser(
            prog="explainer",
            description="Serve the Logits to Labels app.",
            epilog="other commands:\n" + "\n".join(f"  {n:10}{does}" for n, does in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    # Only the chosen command is imported, so that none waits for another's libraries.
    command = import_module(f"explainer.cli.{name}")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))

"""`explainer quiz`: print the lesson's numerical questions for Moodle."""

import argparse
import io
import sys
from pathlib import Path

from explainer.errors import InputError
from explainer.views.lesson import quiz
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.source import BUILT_IN

MOST_VARIANTS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lesson", type=Path, default=BUILT_IN, metavar="FILE", help="your own lesson file")
    parser.add_argument("--variants", type=int, default=5, metavar="N", help="versions of each (default: 5)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="chooses the numbers (default: 1)")


def run(arguments: argparse.Namespace) -> None:
    wanted = arguments.variants
    if not 1 <= wanted <= MOST_VARIANTS:
        raise InputError(f"--variants should be from 1 to {MOST_VARIANTS}, not {wanted}.")
    steps = quiz.numerical_steps(read_lesson(arguments.lesson))
    if not steps:
        raise InputError(
            f"{arguments.lesson.name} has no numerical question. "
            'Give a step a guess with kind = "number" and a “quiz” wording.'
        )
    entries: list[str] = []
    for step in steps:
        problems = quiz.versions(step, wanted, arguments.seed)
        if len(problems) < wanted:
            shortfall = f"“{step.id}” has only {len(problems)} of the {wanted} versions asked for"
            print(f"{shortfall}. Add values under “vary”: the lesson keeps the first.", file=sys.stderr)
        entries += quiz.gift(step, problems)
    if isinstance(sys.__stdout__, io.TextIOWrapper):  # Moodle reads UTF-8, whatever this system writes
        sys.__stdout__.reconfigure(encoding="utf-8")
    print(*entries, sep="\n\n")

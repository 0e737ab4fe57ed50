"""`explainer quiz`: write the lesson's numerical questions for Moodle, or as a worksheet."""

import argparse
import io
import sys
from pathlib import Path

from explainer.cli.output import add_force_option, write_text
from explainer.errors import InputError
from explainer.views.lesson import quiz
from explainer.views.lesson.lesson import BUILT_IN
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.worksheet import worksheet

MOST_VARIANTS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lesson", type=Path, default=BUILT_IN, metavar="FILE", help="your own lesson file")
    parser.add_argument("--variants", type=int, default=5, metavar="N", help="versions of each (default: 5)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="chooses the numbers (default: 1)")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="write to this file: a worksheet if it ends in .html, else GIFT",
    )
    add_force_option(parser)


def run(arguments: argparse.Namespace) -> None:
    wanted = arguments.variants
    if not 1 <= wanted <= MOST_VARIANTS:
        raise InputError(f"--variants should be from 1 to {MOST_VARIANTS}, not {wanted}.")
    lesson = read_lesson(arguments.lesson)
    steps = quiz.numerical_steps(lesson)
    if not steps:
        raise InputError(
            f"{arguments.lesson.name} has no numerical question. "
            'Give a step a guess with kind = "number" and a “quiz” wording.'
        )
    questions = [quiz.versions(step, wanted, arguments.seed) for step in steps]
    for step, problems in zip(steps, questions, strict=True):
        if len(problems) < wanted:
            shortfall = f"“{step.id}” has only {len(problems)} of the {wanted} versions asked for"
            print(f"{shortfall}. Add values under “vary”: the lesson keeps the first.", file=sys.stderr)
    if arguments.out is None:
        if isinstance(sys.__stdout__, io.TextIOWrapper):  # Moodle reads UTF-8, whatever this system writes
            sys.__stdout__.reconfigure(encoding="utf-8")
        print(quiz.gift(questions), end="")
        return
    is_worksheet = arguments.out.suffix.lower() in (".html", ".htm")
    text = worksheet(lesson, questions) if is_worksheet else quiz.gift(questions)
    write_text(arguments.out, text, force=arguments.force)
    advice = "Open it in a browser to print it." if is_worksheet else "In Moodle, import it as GIFT."
    print(f"Wrote {arguments.out}. {advice}")

"""`explainer accuracy`: score one table, or truth and then predictions."""

import argparse
import json
import math
import shlex
import sys
from pathlib import Path

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.account import Choices, Reading, ReadingError, Remedy, Role, quoted
from explainer.evaluation.table import Scale

_ROLE_HELP = {
    Role.TRUE: "the true class; repeat for one-hot columns",
    Role.SCORE: "a class's scores; repeat for each class",
    Role.PREDICTED: "the predicted class",
    Role.CONFIDENCE: "the predicted class's share",
    Role.WEIGHT: "the rows' weights",
    Role.NAME: "the rows' names",
    Role.IGNORE: "a column to leave out; repeat for more",
}
_CLASSES_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table, or the truth; - for standard input")
    parser.add_argument("predictions", metavar="FILE", nargs="?", help="the predictions, if they are apart")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    columns = parser.add_argument_group("columns", 'Give a header, or "column 3" where there is none.')
    for role, holds in _ROLE_HELP.items():
        columns.add_argument(f"--{role}", action="append", metavar="COLUMN", help=holds)
    other = parser.add_argument_group("other corrections")
    other.add_argument(
        "--class",
        dest="classes",
        action="append",
        default=[],
        metavar="NAME",
        help="repeat to name the classes in order; a single score is for the second",
    )
    other.add_argument("--scale", choices=list(map(str, Scale)), help="what the scores are")
    other.add_argument("--first-class", type=int, choices=(0, 1), help="the number that labels count from")
    other.add_argument("--swap", action="store_true", help="exchange truth and predictions")
    other.add_argument("--sheet", help="the sheet of a workbook")


def run(arguments: argparse.Namespace) -> None:
    from explainer.evaluation.reading.reader import read_table

    choices = Choices(
        roles={role: tuple(titles) for role in Role if (titles := getattr(arguments, role))},
        classes=tuple(arguments.classes),
        scale=arguments.scale and Scale(arguments.scale),
        first_class=arguments.first_class,
        swap=arguments.swap,
        sheet=arguments.sheet,
    )
    predictions = None if arguments.predictions is None else _source(arguments.predictions)
    try:
        reading = read_table(_source(arguments.file), predictions, choices)
    except ReadingError as error:
        raise InputError(f"{error}{''.join(map(_as_options, error.remedies))}") from None
    if arguments.json:
        print(json.dumps(_summary(reading)))
    else:
        _print_report(reading)
    for note in reading.notes:
        if note.doubtful:
            print(f"Check: {note.text}{_as_options(note.remedy)}", file=sys.stderr)


def _source(argument: str) -> Path | bytes:
    return sys.stdin.buffer.read(limits.MAX_BYTES + 1) if argument == "-" else Path(argument)


def _as_options(remedy: Remedy | None) -> str:
    if remedy is None:
        return ""
    choices = remedy.choices
    options = [f"--{role}={title}" for role, titles in choices.roles.items() for title in titles]
    options += [f"--class={name}" for name in choices.classes]
    settings = {"scale": choices.scale, "first-class": choices.first_class, "sheet": choices.sheet}
    options += [f"--{name}={value}" for name, value in settings.items() if value is not None]
    options += ["--swap"] * choices.swap
    shown = " ".join(shlex.join(options[:24]).split()) + " ..." * (len(options) > 24)
    return f" [{remedy.action}: {shown or 'leave out --swap'}]"


def _summary(reading: Reading) -> dict[str, object]:
    table = reading.table
    summary = {
        "accuracy": table.accuracy,
        "correct": table.correct,
        "rows": len(table),
        "classes": list(table.classes),
        "macro_accuracy": metrics.macro_accuracy(table),
        "interval": metrics.wilson_interval(table.correct, len(table)),
        "tied_rows": metrics.ties(table).rows,
    }
    loss = metrics.mean_loss(table)
    summary["loss"] = loss if loss is not None and math.isfinite(loss) else None
    summary["scale"] = table.scale
    if reading.weighted_accuracy is not None:
        summary["weighted_accuracy"] = reading.weighted_accuracy
    return summary


def _print_report(reading: Reading) -> None:
    table = reading.table
    low, high = metrics.wilson_interval(table.correct, len(table))
    commonest, ties, loss = metrics.commonest_class(table), metrics.ties(table), metrics.mean_loss(table)
    print(f"accuracy  {table.correct:,} / {len(table):,} = {metrics.as_decimal(table.correct, len(table))}\n")
    print(f"  95% interval    {low:.4f} to {high:.4f}")
    print(f"  mean by class   {metrics.macro_accuracy(table):.4f}")
    print(f"  baseline        {commonest.rows / len(table):.4f}, by always guessing {quoted(commonest.name)}")
    if loss is not None:
        print(f"  mean loss       {loss:.4f}")
        print(f"  tied rows       {ties.rows:,}: the tie rule won {ties.won:,} and lost {ties.lost:,}")
    results = [each for each in metrics.by_class(table) if each.rows]
    if len(results) > _CLASSES_SHOWN:
        results = sorted(results, key=lambda each: each.correct / each.rows)[:_CLASSES_SHOWN]
        print(f"\nThe {_CLASSES_SHOWN} weakest classes")
    else:
        print("\nBy class")
    width = max(len(quoted(each.name)) for each in results)
    for each in results:
        print(f"  {quoted(each.name):{width}}  {each.accuracy:.4f}  {each.correct:,} / {each.rows:,}")
    print("\nHow it was read")
    for note in reading.notes:
        if not note.doubtful:
            print(f"  {note.text}")

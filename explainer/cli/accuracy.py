"""`explainer accuracy`: score one table, or truth and then predictions."""

import argparse
import json
import math
import sys
from dataclasses import fields
from pathlib import Path

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.choices import ALLOWED, Choices, Role
from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, Reading, abridged, count_of, quoted

_ROLE_HELP = {
    Role.TRUE: "the true class; repeat for one-hot columns",
    Role.SCORE: "a class's scores; repeat for each class",
    Role.PREDICTED: "the predicted class",
    Role.CONFIDENCE: "the predicted class's share",
    Role.WEIGHT: "the rows' weights",
    Role.COUNT: "how many examples each row stands for",
    Role.NAME: "the rows' names",
    Role.IGNORE: "a column to leave out; repeat for more",
}
_CLASSES_SHOWN = 20
_COLUMNS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table, or the truth; - for standard input")
    parser.add_argument("predictions", metavar="FILE", nargs="?", help="the predictions, if they are apart")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    columns = parser.add_argument_group("columns", 'Give a header, "column 3" or a run, FIRST..LAST.')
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
    other.add_argument("--scale", choices=ALLOWED["scale"], help="what the scores are")
    other.add_argument("--first-class", type=int, choices=(0, 1), help="the number that labels count from")
    other.add_argument("--swap", action="store_true", help="exchange truth and predictions")
    other.add_argument("--sheet", help="the sheet of a workbook")
    other.add_argument(
        "--header",
        action="append",
        choices=ALLOWED["header"],
        help="whether the first line is a header; repeat if two files differ",
    )
    other.add_argument("--pair-by", metavar="COLUMN", help='the ids that pair two files, or "position"')
    other.add_argument(
        "--unlabelled", choices=ALLOWED["unlabelled"], help="what to do with true labels such as -100 or ?"
    )
    other.add_argument(
        "--layout",
        choices=ALLOWED["layout"],
        help="what one example is; or a confusion matrix, whose true classes are its rows or its columns",
    )
    other.add_argument("--whole-test", action="store_true", help="the rows are one whole test, not a part")
    other.add_argument(
        "--rename",
        action="append",
        metavar="PREDICTED=TRUE",
        help="a predicted label and the true label that it means; repeat for more",
    )


def run(arguments: argparse.Namespace) -> None:
    given = {each.name: getattr(arguments, each.name) for each in fields(Choices)}
    choices = Choices.from_json({name: value for name, value in given.items() if value is not None})
    predictions = None if arguments.predictions is None else _source(arguments.predictions)
    try:
        reading = read_table(_source(arguments.file), predictions, choices)
    except Question as question:
        raise InputError(_in_words(question)) from None
    if arguments.json:
        print(json.dumps(_summary(reading)))
    else:
        _print_report(reading)


def _in_words(question: Question) -> str:
    """The question, the first rows that it is about, and the options that answer it."""
    columns = abridged(question.preview, _COLUMNS_SHOWN)
    texts = [[quoted(text)[1:-1] for text in (each.title, *each.cells)] for each in columns]
    padded = [[text.ljust(max(map(len, column))) for text in column] for column in texts]
    rows = [f"    {'  '.join(row)}".rstrip() for row in zip(*padded, strict=False)]
    if hidden := len(question.preview) - len(columns):
        rows.append(f"    ({count_of(hidden, 'middle column')} not shown)")
    answers = [f"  {each.label}: {each.option}" for each in question.answers]
    advice = (
        "Run it again with one of these:"
        if len(answers) > 1
        else "If this is so, run it again with its option:"
    )
    return "\n".join([str(question), "", *rows, "", advice, *answers])


def _source(argument: str) -> Path | bytes:
    return sys.stdin.buffer.read(limits.MAX_BYTES + 1) if argument == "-" else Path(argument)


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
    summary["score_kind"] = reading.score_kind
    summary["rows_left_out"] = sum(each.rows for each in reading.left_out)
    summary["left_out"] = list(map(str, reading.left_out))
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
        print(f"  {note}")
    if reading.left_out:
        print("\nLeft out")
    for omission in reading.left_out:
        print(f"  {omission}")

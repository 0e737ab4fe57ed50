"""`explainer train`: train the horse-or-human model, with a line for each epoch."""

import argparse
import json
import sys
import tempfile
from dataclasses import fields, replace
from pathlib import Path

from explainer.cli.terminal import discard_output, stopping_at_once
from explainer.errors import InputError
from explainer.evaluation.metrics import wilson_interval
from explainer.jax_support import has_jax
from explainer.models.files import SUFFIX, save_model
from explainer.models.presets import PRESETS
from explainer.models.recipe import STARTS, Recipe
from explainer.models.runs import train_fast, train_with_objax
from explainer.models.scoring import EpochResult, blow_up
from explainer.number_format import percent
from explainer.pictures.preparing import FULL_SIDE, SIDES
from explainer.pictures.sets import default_set_name, picture_set


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    engine = "objax" if has_jax() else "fast"
    add("--engine", choices=("objax", "fast"), default=engine, help=f"both run the same SGD ({engine})")
    add("--sketches", action="store_true", help="train on the built-in sketches, which need no download")
    add("--out", type=Path, metavar="FILE", help=f"save the model, for example as model{SUFFIX}")
    add("--json", action="store_true", help="print the final numbers as JSON; epochs go to standard error")

    add = parser.add_argument_group("the recipe", "A preset, with any of its settings changed.").add_argument
    add("--preset", choices=PRESETS, default="steady", help="default: steady, whose settings are given below")
    add("--epochs", type=int, metavar="N", help="passes over the training pictures (200)")
    add("--learning-rate", type=float, metavar="RATE", help="step size (0.0001, times (100 / side)²)")
    add("--batch-size", type=int, metavar="N", help="pictures a step (256)")
    add("--side", type=int, choices=SIDES, help="pixels a side after downscaling (100)")
    add("--seed", type=int, metavar="N", help="decides the shuffles and a random start (0)")
    add("--start", choices=STARTS, help="the first weights (zero)")
    add(
        "--keep-short-batch", action=argparse.BooleanOptionalAction, help="step on the leftover pictures (no)"
    )
    add("--pictures", type=int, metavar="N", help="train on only this many pictures (all)")


@stopping_at_once()
def run(arguments: argparse.Namespace) -> None:
    recipe = _recipe(arguments)
    if arguments.out:
        _check_destination(arguments.out)
    if not arguments.sketches and default_set_name() != "real":
        raise InputError(
            "The Horses or Humans data set is not here yet. Get it with `explainer dataset` "
            "(or `explainer dataset --from PATH` for a copy), or use `explainer train --sketches`."
        )
    pictures = picture_set("sketches" if arguments.sketches else "real")
    scores: list[EpochResult] = []

    def say(line: str) -> None:
        try:
            print(line, file=sys.stderr if arguments.json else sys.stdout, flush=True)
        except BrokenPipeError:
            if not arguments.out:
                raise
            discard_output()  # nobody is reading, but the model is still wanted

    def report(score: EpochResult) -> None:
        scores.append(score)
        if score.epoch > 0:
            say(
                f"Epoch {score.epoch:4}  loss {score.loss:.4f}  "
                f"training accuracy {percent(score.train_accuracy):>6}  "
                f"test accuracy {percent(score.test_accuracy):>6}"
            )

    if arguments.engine == "objax":
        model = train_with_objax(pictures, recipe, report)
    else:
        finished = train_fast(pictures, recipe)
        for score in finished.scores:
            report(score)
        model = finished.model()

    say(_summary(scores, "sketches" if arguments.sketches else "pictures"))
    if arguments.out:
        save_model(model, arguments.out)
        say(f"Saved {arguments.out}")
    if arguments.json:
        print(json.dumps(model.about))


def _recipe(arguments: argparse.Namespace) -> Recipe:
    downscale = FULL_SIDE // (arguments.side or SIDES[0])
    given = {setting.name: getattr(arguments, setting.name, None) for setting in fields(Recipe)}
    changes = {name: value for name, value in given.items() if value is not None}
    return replace(PRESETS[arguments.preset].recipe_at(downscale), **changes)


def _check_destination(path: Path) -> None:
    """Refuse before training, so that a mistyped path does not cost the run."""
    try:
        if path.is_dir():
            raise InputError(
                f"{path} is a folder. Give --out a file name, such as {path / f'model{SUFFIX}'}."
            )
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Make it, or give --out another path.")
        tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", suffix=".part").close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Give --out another path.") from None


def _summary(scores: list[EpochResult], picture_noun: str) -> str:
    last = scores[-1]
    low, high = wilson_interval(last.test_correct, last.test_count)
    summary = (
        f"{last.test_correct} of {last.test_count} test {picture_noun} right: {percent(last.test_accuracy)} "
        f"(95% interval {percent(low)} to {percent(high)})."
    )
    if worst := blow_up(scores):
        summary += (
            f"\nThe loss blew up from {scores[0].loss:.2f} to {worst.loss:,.2f} at epoch {worst.epoch}: "
            "steps this long overshoot. Try a smaller --learning-rate."
        )
    return summary

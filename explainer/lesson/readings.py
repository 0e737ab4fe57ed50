"""The views that a step can show, and the numbers that can be read off each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial
from typing import Any

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.sheet import Sheet
from explainer.evaluation.table import PredictionTable
from explainer.inspection.names import UPLOAD, named_picture
from explainer.inspection.state import Inspection
from explainer.inspection.weighing import weigh_pixels
from explainer.links import Link, numbers_text
from explainer.models import shipped
from explainer.models.experiment import Experiment
from explainer.models.shortcut import shortcut_result
from explainer.pictures.alterations import alter
from explainer.pictures.sets import LABELS
from explainer.scores import working
from explainer.scores.board import Board
from explainer.wording import fixed, percent


class Kind(Enum):
    SHARE = auto()
    NUMBER = auto()
    COUNT = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Reading:
    """Worked out only when asked for, so that checking a lesson file trains nothing."""

    kind: Kind
    value: Callable[[], Any]

    def __str__(self) -> str:
        value = self.value()
        if value is None or value != value:
            return "–"
        formats: dict[Kind, Callable[[Any], str]] = {
            Kind.SHARE: percent,
            Kind.NUMBER: fixed,
            Kind.COUNT: "{:,}".format,
            Kind.TEXT: str,
        }
        return formats[self.kind](value)


Readings = dict[str, Reading]
_share, _number, _count, _text = (partial(Reading, kind) for kind in Kind)


def prefixed(prefix: str, readings: Readings) -> Readings:
    return {prefix + name: reading for name, reading in readings.items()}


def _scores(board: Board) -> Readings:
    decision = board.decide()
    exponentials, _ = working.readable_exponentials(board)
    return {
        "label": _text(lambda: decision.label),
        "index": _count(lambda: decision.index),
        "logit": _number(lambda: board.logits[decision.index]),
        "exponential": _number(lambda: exponentials[decision.index]),
        "exponential_sum": _number(exponentials.sum),
        "share": _share(lambda: decision.share),
        "plain_share": _share(lambda: working.divided_by_sum(board)[decision.index]),
        "tied": _count(lambda: len(decision.tied)),
        "correct": _text(lambda: {True: "yes", False: "no", None: None}[decision.correct]),
        "verdict": _text(lambda: decision.verdict),
        "reference": _text(lambda: board.reference),
        "loss": _number(lambda: working.loss(board)),
        "temperature": _number(lambda: board.temperature),
        "logits": _text(lambda: numbers_text(board.logits)),
        **{f"share_{at}": _share(partial(float, share)) for at, share in enumerate(decision.shares)},
    }


def _pictures(inspection: Inspection) -> Readings:
    model = shipped.pixel_model(inspection.side)
    weighing = cache(
        lambda: weigh_pixels(model, alter(named_picture(inspection.picture), inspection.alteration))
    )
    return {
        "picture": _text(lambda: inspection.picture),
        "inputs": _count(lambda: len(model.weights)),
        "logit": _number(lambda: weighing().logit),
        "label": _text(lambda: weighing().label),
        "share": _share(lambda: weighing().share),
        "human_share": _share(lambda: weighing().human_share),
        "horse_share": _share(lambda: 1 - weighing().human_share),
        "test_accuracy": _share(lambda: model.about["test_accuracy"]),
    }


def _training(experiment: Experiment) -> Readings:
    return {
        "epoch": _count(lambda: experiment.epoch),
        "threshold": _number(lambda: experiment.threshold),
        "loss": _number(lambda: experiment.score().loss),
        "test_loss": _number(lambda: experiment.score().test_loss),
        "train_count": _count(lambda: experiment.score().train_count),
        "test_count": _count(lambda: experiment.score().test_count),
        "train_accuracy": _share(lambda: experiment.score().train_accuracy),
        "test_accuracy": _share(experiment.accuracy),
        "horses_missed": _count(lambda: int(experiment.confusion()[0, 1])),
        "humans_missed": _count(lambda: int(experiment.confusion()[1, 0])),
    }


def _shortcut(experiment: Experiment) -> Readings:
    return {
        "train_accuracy": _share(lambda: shortcut_result(experiment.swapped).model.about["train_accuracy"]),
        "test_accuracy": _share(lambda: shortcut_result(experiment.swapped).accuracy),
    }


def _accuracy(sheet: Sheet) -> Readings:
    draft = sheet.draft
    table = draft.table
    by_class = draft.accuracy_by_class
    return {
        "rows": _count(lambda: len(draft.counted)),
        "truth": _text(lambda: ",".join(str(draft.rows[row].truth) for row in draft.counted)),
        "accuracy": _share(lambda: draft.accuracy),
        "loss": _number(lambda: draft.mean_loss),
        "baseline": _share(lambda: table and metrics.commonest_class(table).rows / len(table)),
        **{f"accuracy_{at}": _share(partial(by_class.get, name)) for at, name in enumerate(by_class)},
    }


def _confidence(table: PredictionTable) -> Readings:
    readings = {}
    for group in metrics.reliability(table):
        readings[f"claimed_{100 * group.low:.0f}"] = _share(partial(float, group.confidence))
        readings[f"right_{100 * group.low:.0f}"] = _share(partial(float, group.accuracy))
    return readings


def _offline_picture(link: Link) -> Inspection:
    link.parameters.setdefault("picture", ["sketches:test:2"])
    inspection = Inspection.from_link(link)
    if inspection.picture == UPLOAD or inspection.picture.startswith("real:") or inspection.model != "pixels":
        raise InputError("a lesson needs no download, so use a sketch, mug or empty, and the pixel model.")
    return inspection


def _offline_experiment(link: Link) -> Experiment:
    return replace(Experiment.from_link(link), sketches=True)


def _editable_table(link: Link) -> Sheet:
    sheet = Sheet.from_link(link)
    if sheet.results:
        raise InputError("a lesson shows an editable table, so use a small example or rows of your own.")
    return sheet


@dataclass(frozen=True)
class View:
    read: Callable[[Link], Any]
    readings: Callable[[Any], Readings]


VIEWS = {
    "scores": View(Board.from_link, _scores),
    "pictures": View(_offline_picture, _pictures),
    "epochs": View(_offline_experiment, _training),
    "threshold": View(_offline_experiment, _training),
    "shortcut": View(_offline_experiment, _shortcut),
    "accuracy": View(_editable_table, _accuracy),
    "confidence": View(
        lambda link: PredictionTable.from_binary(LABELS, *shipped.test_results()), _confidence
    ),
}

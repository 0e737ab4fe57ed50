"""The views that a step can show, and the quantities that can be read off each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from explainer.decision import Verdict
from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.links import Link, numbers_text
from explainer.pictures.sets import LABELS
from explainer.views.accuracy import view as accuracy
from explainer.views.accuracy.confidence import reliability_blocks
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.page import Data, Message
from explainer.views.lesson.quantities import Kind, Quantities, Quantity
from explainer.views.pictures import view as pictures
from explainer.views.pictures.names import UPLOAD
from explainer.views.pictures.state import Inspection
from explainer.views.scores import arithmetic
from explainer.views.scores import view as scores
from explainer.views.scores.state import Board
from explainer.views.training import run, shortcut
from explainer.views.training.state import Experiment

_share, _number, _count, _text = (
    partial(Quantity, kind) for kind in (Kind.SHARE, Kind.NUMBER, Kind.COUNT, Kind.TEXT)
)


def _of_scores(board: Board) -> Quantities:
    decision = board.decide()
    exponentials, _ = arithmetic.readable_exponentials(board)
    return {
        "label": _text(lambda: decision.label, board.labels),
        "index": _count(lambda: decision.index),
        "logit": _number(lambda: board.logits[decision.index]),
        "exponential": _number(lambda: exponentials[decision.index]),
        "exponential_sum": _number(exponentials.sum),
        "share": _share(lambda: decision.share),
        "plain_share": _share(lambda: arithmetic.divided_by_sum(board)[decision.index]),
        "tied": _count(lambda: len(decision.tied)),
        "correct": _text(lambda: {True: "yes", False: "no", None: None}[decision.correct], ("yes", "no")),
        "verdict": _text(lambda: decision.verdict, tuple(Verdict)),
        "reference": _text(lambda: board.reference, board.labels),
        "loss": _number(lambda: arithmetic.loss(board)),
        "temperature": _number(lambda: board.temperature),
        "logits": _text(lambda: numbers_text(board.logits)),
        **{f"share_{at}": _share(partial(float, share)) for at, share in enumerate(decision.shares)},
    }


def _of_pictures(state: Inspection) -> Quantities:
    return {
        "picture": _text(lambda: state.picture, (state.picture,)),
        "inputs": _count(lambda: len(state.subject.model.weights)),
        "logit": _number(lambda: state.subject.answer.logit),
        "label": _text(lambda: state.subject.answer.predicted, LABELS),
        "share": _share(lambda: 0.5 + abs(state.subject.answer.human_share - 0.5)),
        "human_share": _share(lambda: state.subject.answer.human_share),
        "horse_share": _share(lambda: 1 - state.subject.answer.human_share),
        "test_accuracy": _share(lambda: state.subject.model.about["test_accuracy"]),
    }


def _of_run(experiment: Experiment) -> Quantities:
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


def _of_shortcut(experiment: Experiment) -> Quantities:
    result = partial(shortcut.shortcut_result, experiment.swapped)
    return {
        "train_accuracy": _share(lambda: result().model.about["train_accuracy"]),
        "test_accuracy": _share(lambda: result().accuracy),
    }


def _of_accuracy(state: AccuracyState) -> Quantities:
    draft = state.draft
    if draft is None:
        raise InputError("a lesson shows an editable table, so use a small example or rows of your own.")
    table, by_class = draft.table, draft.accuracy_by_class
    return {
        "rows": _count(lambda: len(draft.counted)),
        "truth": _text(lambda: ",".join(str(draft.rows[row].truth) for row in draft.counted)),
        "accuracy": _share(lambda: draft.accuracy),
        "loss": _number(lambda: draft.mean_loss),
        "baseline": _share(lambda: table and metrics.commonest_class(table).rows / len(table)),
        **{f"accuracy_{at}": _share(partial(by_class.get, name)) for at, name in enumerate(by_class)},
    }


def _of_confidence(state: Any) -> Quantities:
    quantities = {}
    for group in metrics.reliability(state.shown.table):
        quantities[f"claimed_{100 * group.low:.0f}"] = _share(partial(float, group.confidence))
        quantities[f"right_{100 * group.low:.0f}"] = _share(partial(float, group.accuracy))
    return quantities


def _offline_picture(link: Link) -> Inspection:
    link.parameters.setdefault("picture", ["sketches:test:2"])
    state = Inspection.from_link(link)
    if state.picture == UPLOAD or state.picture.startswith("real:") or state.model != "pixels":
        raise InputError("a lesson needs no download, so use a sketch, mug or empty, and the pixel model.")
    return state


def _offline_experiment(link: Link) -> Experiment:
    return replace(Experiment.from_link(link), set_name="sketches", was_visited=True)


@dataclass(frozen=True)
class Stage:
    script: str
    read: Callable[[Link], Any]
    quantities: Callable[[Any], Quantities]
    show: Callable[[Any, Collection[str]], Data]
    edit: Callable[[Any, Message], Any]
    usual_parts: tuple[str, ...] = ()


_run = partial(Stage, "training/run", _offline_experiment, _of_run, run.show, run.edit)
STAGES = {
    "scores": Stage(
        "scores/view",
        Board.from_link,
        _of_scores,
        lambda board, _: scores.show(
            board,
            (
                "true-class",
                "exponentials",
                "shares",
                "winner",
                "verdict",
                "order",
                "temperature",
                "shift",
                "pin",
            ),
        ),
        scores.edit,
    ),
    "pictures": Stage(
        "pictures/view",
        _offline_picture,
        _of_pictures,
        pictures.show,
        pictures.edit,
        ("sizes", "pixels", "weights", "share", "verdict", "alter"),
    ),
    "epochs": _run(("player", "train", "test", "weights")),
    "threshold": _run(("dots", "matrix", "verdict")),
    "shortcut": Stage(
        "training/shortcut", _offline_experiment, _of_shortcut, shortcut.show, shortcut.edit, shortcut.PARTS
    ),
    "accuracy": Stage(
        "accuracy/view",
        AccuracyState.from_link,
        _of_accuracy,
        accuracy.show,
        accuracy.edit,
        ("one-hot", "predicted", "fraction", "loss", "by-class"),
    ),
    "confidence": Stage(
        "lesson/figure",
        lambda _: AccuracyState("horses"),
        _of_confidence,
        lambda state, _: {"blocks": reliability_blocks(state.shown)},
        lambda state, _: state,
    ),
}

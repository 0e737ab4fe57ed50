"""The quantities that can be read off each view. docs/lesson-files.md lists them."""

from functools import partial

import numpy as np

from explainer.decision import Verdict, binary_winner
from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.links import numbers_text
from explainer.pictures.sets import LABELS
from explainer.views.accuracy.state import AccuracyState
from explainer.views.classes import trial
from explainer.views.classes.state import ClassesState
from explainer.views.lesson.figures import Claims, Results
from explainer.views.lesson.quantities import Kind, Quantities, Quantity
from explainer.views.pictures.state import PicturesState
from explainer.views.scores import arithmetic
from explainer.views.scores.state import ScoresState
from explainer.views.training import shortcut
from explainer.views.training.plane.state import PlaneState
from explainer.views.training.state import RunState
from explainer.views.training.step import state as one_step

_share, _number, _count, _text = (
    partial(Quantity, kind) for kind in (Kind.SHARE, Kind.NUMBER, Kind.COUNT, Kind.TEXT)
)


def of_scores(board: ScoresState) -> Quantities:
    decision = board.decide()
    exponentials, _ = arithmetic.readable_exponentials(board)
    true = None if board.reference is None else board.labels.index(board.reference)
    return {
        "label": _text(lambda: decision.label, board.labels),
        "lowest": _text(lambda: board.labels[int(np.argmin(board.logits))], board.labels),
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
        "true_logit": _number(lambda: None if true is None else board.logits[true]),
        "true_share": _share(lambda: None if true is None else decision.shares[true]),
        "loss": _number(lambda: arithmetic.loss(board)),
        "temperature": _number(lambda: board.temperature),
        "logits": _text(lambda: numbers_text(board.logits)),
        **{f"logit_{at}": _number(partial(float, logit)) for at, logit in enumerate(board.logits)},
        **{f"share_{at}": _share(partial(float, share)) for at, share in enumerate(decision.shares)},
    }


def of_pictures(state: PicturesState) -> Quantities:
    return {
        "picture": _text(lambda: state.picture, (state.picture,)),
        "inputs": _count(lambda: len(state.subject.model.weights)),
        "evidence": _number(lambda: state.subject.answer.evidence),
        "bias": _number(lambda: state.subject.answer.bias),
        "logit": _number(lambda: state.subject.answer.logit),
        "label": _text(lambda: state.subject.answer.predicted, LABELS),
        "share": _share(lambda: 0.5 + abs(state.subject.answer.human_share - 0.5)),
        "human_share": _share(lambda: state.subject.answer.human_share),
        "horse_share": _share(lambda: 1 - state.subject.answer.human_share),
        "test_accuracy": _share(lambda: state.subject.model.about["test_accuracy"]),
    }


def of_run(experiment: RunState) -> Quantities:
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


def of_shortcut(experiment: RunState) -> Quantities:
    result = partial(shortcut.shortcut_result, experiment.swapped)
    return {
        "train_accuracy": _share(lambda: result().model.about["train_accuracy"]),
        "test_accuracy": _share(lambda: result().accuracy),
    }


def of_accuracy(state: AccuracyState) -> Quantities:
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


def of_plane(plane: PlaneState) -> Quantities:
    return {
        "width_weight": _number(lambda: plane.weights[0]),
        "height_weight": _number(lambda: plane.weights[1]),
        "bias": _number(lambda: plane.bias),
        "count": _count(lambda: plane.count),
        "humans": _count(lambda: int(binary_winner(plane.upcoming().logits.round(6)).sum())),
        "mistakes": _count(plane.mistakes),
        "loss": _number(plane.loss),
    }


def of_one_step(steps: one_step.StepState) -> Quantities:
    def mistakes() -> int:
        predicted = binary_winner(steps.model.logits(one_step.inputs())[:, 0])
        return int(np.count_nonzero(predicted != one_step.true_classes()))

    return {
        "rate": _number(lambda: one_step.RATE),
        "steps": _count(lambda: len(steps.taken)),
        "mistakes": _count(mistakes),
        "human_share": _share(lambda: steps.upcoming().shares.item()),
        "error": _number(lambda: steps.upcoming().errors.item()),
    }


def of_classes(state: ClassesState) -> Quantities:
    """Those of the shown sketch's logits, as on Scores."""
    shown, results = trial.shown_trial(state), state.its_results()
    assert state.model and shown and results
    logits = trial.explained(state.model, shown).class_logits.tolist()
    board = ScoresState(tuple(logits), state.model.labels, shown.true_class)
    return {**of_scores(board), "test_accuracy": _share(lambda: results.table.accuracy)}


def of_confidence(claims: Claims) -> Quantities:
    table = claims.table
    quantities = {"accuracy": _share(lambda: table.accuracy), "count": _count(lambda: len(table))}
    for group in metrics.reliability(table):
        quantities[f"count_{100 * group.low:.0f}"] = _count(partial(int, group.rows))
        quantities[f"claimed_{100 * group.low:.0f}"] = _share(partial(float, group.confidence))
        quantities[f"right_{100 * group.low:.0f}"] = _share(partial(float, group.accuracy))
    return quantities


def of_results(results: Results) -> Quantities:
    last = results.models[-1]
    return {
        "inputs": _count(lambda: len(last.weights)),
        "accuracy": _share(lambda: last.about["test_accuracy"]),
    }

"""Steps 2 and 3: train, and see how the model does on the pictures that were held out."""

from typing import Any

import numpy as np

from explainer.decision import winner
from explainer.evaluation.metrics import wilson_interval
from explainer.evaluation.table import PredictionTable, Scale
from explainer.links import href
from explainer.own_classes.splitting import HOLD_OUT_ONE_IN
from explainer.own_classes.training import ENOUGH_HELD_OUT, INPUT_COUNTS, Kind, Trained
from explainer.own_classes.workbench import Settings, Workbench
from explainer.scores.board import Board
from explainer.ui import visitor
from explainer.ui.classes.desk import Action, Desk, Job
from explainer.ui.classes.pictures import data_url
from explainer.ui.state import Held

SHOWN_A_CLASS = 10

_reported: Held[tuple[Trained, dict[str, Any]] | None] = Held("classes.reported", None)


def trainer_view(desk: Desk, settings: Held[Settings], *, can_train: bool) -> None:
    bench, kind = desk.bench, settings.value.inputs
    result = bench.result(kind)
    data = {
        "kind": kind,
        "kinds": [_kind_data(bench, each) for each in INPUT_COUNTS],
        "canTrain": can_train,
        "loaded": bench.loaded is not None,
        "stale": result is not None and result.is_stale(bench.collection),
        "result": result and _report(result),
    }

    def act(action: Action) -> None:
        if action["do"] == "choose":
            settings.update(inputs="features" if action["kind"] == "features" else "pixels")
        elif action["do"] == "train":
            chosen = settings.value.inputs
            desk.jobs.append(Job("Training", "trainer", lambda progress: bench.train(chosen, progress)))

    desk.show("trainer", data, act)


def _kind_data(bench: Workbench, kind: Kind) -> dict[str, Any]:
    result = bench.result(kind)
    if result is None:
        standing = "not trained"
    elif result.is_stale(bench.collection):
        standing = "out of date"
    else:
        standing = f"{result.right.sum()} / {len(result.held_out)} right" if result.held_out else "not tested"
    return {"name": kind, "inputs": INPUT_COUNTS[kind], "standing": standing}


def _report(result: Trained) -> dict[str, Any]:
    """What the browser shows of a result, made once. Accuracy gets the same result as a table."""
    if (reported := _reported.value) and reported[0] is result:
        return reported[1]
    labels, correct, count = result.model.labels, int(result.right.sum()), len(result.held_out)
    report = {
        "correct": correct,
        "count": count,
        "trainedOn": result.model.about["train_count"],
        "interval": wilson_interval(correct, count) if count else None,
        "tooFew": result.too_few,
        "enough": ENOUGH_HELD_OUT * HOLD_OUT_ONE_IN,
        "classes": [_class_report(result, number) for number in range(len(labels))],
        "link": href("accuracy", {"example": "own"}),
    }
    names = [example.name for example in result.held_out]
    visitor.own_results.set(
        PredictionTable.from_scores(labels, result.true_classes, result.logits, names, Scale.LOGITS)
        if count
        else None
    )
    _reported.set((result, report))
    return report


def _class_report(result: Trained, number: int) -> dict[str, Any]:
    labels, right = result.model.labels, result.right
    members = np.flatnonzero(result.true_classes == number)
    mistakes_first = sorted(members, key=lambda index: right[index])[:SHOWN_A_CLASS]
    return {
        "label": labels[number],
        "correct": int(right[members].sum()),
        "count": len(members),
        "pictures": [
            {
                "name": result.held_out[index].name,
                "url": data_url(result.held_out[index].thumbnail),
                "right": bool(right[index]),
                "called": labels[winner(result.logits[index])],
                "link": href("", Board(tuple(result.logits[index]), labels, labels[number]).to_link()),
            }
            for index in mistakes_first
        ],
    }

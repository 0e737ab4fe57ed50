"""Step 4: one new picture, with the arithmetic on show."""

from contextlib import nullcontext
from typing import Any

import numpy as np
import streamlit as st

from explainer.links import href
from explainer.models.model import Model
from explainer.own_classes.explaining import explain, logit_for_each_label
from explainer.own_classes.training import Kind
from explainer.own_classes.uploads import Upload
from explainer.own_classes.workbench import Trial
from explainer.pictures.opening import MAX_MEGABYTES, open_picture
from explainer.scores.board import Board
from explainer.ui.classes.desk import Action, Desk, Job
from explainer.ui.classes.pictures import camera_frame, map_urls, picture_url
from explainer.ui.state import Held
from explainer.ui.work import heavy_work

_worked_out: Held[tuple[Model, Trial, dict[str, Any]] | None] = Held("classes.worked-out", None)


def work_out(model: Model, trial: Trial) -> dict[str, Any]:
    """The sums for one model and picture, as the browser shows them. The latest are kept."""
    if (kept := _worked_out.value) and kept[0] is model and kept[1] is trial:
        return kept[2]
    with heavy_work("Finding features") if model.kind == "features" else nullcontext():
        explanation = explain(model, trial.picture)
    maps = explanation.maps
    if model.units == 1:
        maps = np.concatenate([np.zeros_like(maps), maps])
    board = Board(
        logits=tuple(logit_for_each_label(explanation.logits).tolist()),
        labels=model.labels,
        reference=trial.reference if trial.reference in model.labels else None,
    )
    decision = board.decide()
    columns = {
        "label": model.labels,
        "map": map_urls(maps),
        "evidence": logit_for_each_label(explanation.evidence).tolist(),
        "bias": logit_for_each_label(model.bias.astype(np.float64)).tolist(),
        "logit": board.logits,
        "share": decision.shares,
    }
    sums = {
        "picture": {"url": picture_url(trial.picture, "jpeg"), "name": trial.name},
        "rows": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
        "kind": model.kind,
        "winner": decision.index,
        "tied": decision.tied,
        "correct": decision.correct,
        "reference": board.reference,
        "link": href("", board.to_link()),
    }
    _worked_out.set((model, trial, sums))
    return sums


def trial_view(desk: Desk, kind: Kind, sums: dict[str, Any] | None) -> None:
    """`sums` is None when the model needs the network, and that is not here."""
    bench = desk.bench
    result = bench.result(kind)
    if bench.loaded:
        standing = "loaded"
    elif result is None:
        standing = "untrained"
    else:
        standing = "stale" if result.is_stale(bench.collection) else "trained"

    def take(uploads: list[Upload]) -> None:
        def open_it(_: object) -> None:
            bench.trial = Trial(open_picture(uploads[0].open()), uploads[0].name)

        desk.jobs.append(Job("Opening the picture", "trial", open_it))

    def act(action: Action) -> None:
        if action["do"] == "another-sketch":
            bench.try_another_sketch()
        elif action["do"] == "try-frame":
            take([camera_frame(action["frame"], "your camera picture")])

    desk.show("trial", {"sums": sums, "standing": standing}, act)
    st.html('<p class="caption">Drop a picture to try:</p>')
    desk.uploader("trial", "A picture to try", take, megabytes=MAX_MEGABYTES)

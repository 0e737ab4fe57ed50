"""The live player: a run's curves, weights and test pictures, at any epoch and threshold."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import streamlit as st

from explainer.links import href
from explainer.models.experiment import CELLS, Experiment, ready_run, shared_run
from explainer.models.runs import Run, tables
from explainer.models.scoring import blow_up
from explainer.pictures.sets import default_set_name
from explainer.ui.live import live
from explainer.ui.state import Held
from explainer.ui.training.parcels import run_parcel, thumbnail_sheet
from explainer.ui.training.settings import controls, recipe_from, settings_of
from explainer.ui.work import heavy_work
from explainer.wording import fixed


def training_view(state: Held[Experiment]) -> Run:
    """The whole first screen, with its settings, and the pictures of a cell under it."""
    return _player(state, "all")


def epochs_view(state: Held[Experiment]) -> Run:
    """Only the presets, the epoch slider, the curves and the weights."""
    return _player(state, "epochs")


def threshold_view(state: Held[Experiment]) -> Run:
    """Only the dots, the threshold and the confusion matrix."""
    return _player(state, "threshold")


def _player(state: Held[Experiment], part: Literal["all", "epochs", "threshold"]) -> Run:
    experiment = state.value
    run = _finished_run(state)
    epoch, threshold = experiment.epoch, experiment.threshold
    shown = (
        run.cell_pictures(*CELLS[experiment.cell], epoch, threshold)
        if experiment.cell in CELLS
        else run.mistakes(epoch, threshold)
    )
    run_name, sheet_name = f"{run.pictures.name} {run.recipe}", f"{run.pictures.name} thumbnails"
    parcels: dict[str, Callable[[], object]] = {run_name: lambda: run_parcel(run)}
    if part == "all":
        parcels[sheet_name] = lambda: thumbnail_sheet(run.pictures.test)
    # A parcel goes out once. If the browser lacks one all the same, it says so and gets it again.
    sent: Held[tuple[str, ...]] = Held(f"{state.key}.{part}.sent", ())
    data = {
        "part": part,
        "view": {
            "settings": settings_of(experiment.recipe),
            "epoch": epoch,
            "threshold": threshold,
            "cell": experiment.cell,
        },
        "answer": {"confusion": run.confusion(epoch, threshold).tolist(), "shown": shown.tolist()},
        "preset": experiment.preset,
        "controls": controls(experiment.recipe, len(run.pictures.train)),
        "set": run.pictures.name,
        "realPictures": _way_to_real_pictures(experiment, run) if part == "all" else None,
        "trainCount": run.scores[0].train_count,
        "blowUp": _blow_up_text(run),
        "wanted": list(parcels),
        "parcels": {name: pack() for name, pack in parcels.items() if name not in sent.value},
    }

    def on_edit(edit: dict[str, Any]) -> None:
        sent.set(tuple(name for name in sent.value if name not in edit.get("missing", ())))
        state.set(_edited(state.value, edit))

    live("training", data, key=f"{state.key}.{part}", on_edit=on_edit)
    sent.set(tuple(parcels))
    return run


def _finished_run(state: Held[Experiment]) -> Run:
    pictures, recipe = state.value.pictures(), state.value.recipe
    # A visitor keeps hold of their run, so a busy room cannot push it out of the shared cache between drags.
    mine: Held[Run | None] = Held("training.run", None)
    waiting_place = st.container(key=f"{state.key}.training-progress")
    run = mine.value
    if run is None or (run.pictures, run.recipe) != (pictures, recipe):
        run = ready_run(pictures, recipe)
    if run is None:
        with waiting_place, heavy_work("Training") as progress:
            with st.spinner("Preparing the pictures. This happens only once."):
                tables(pictures, recipe.downscale)
            run = shared_run(pictures, recipe, progress)
            run_parcel(run)
    mine.set(run)
    return run


def _edited(experiment: Experiment, edit: dict[str, Any]) -> Experiment:
    unchanged = edit["settings"] == settings_of(experiment.recipe)
    recipe = experiment.recipe if unchanged else recipe_from(edit["settings"])
    epoch = recipe.epochs if edit["epoch"] is None else max(int(edit["epoch"]), 0)
    return replace(
        experiment,
        recipe=recipe,
        stop=epoch if epoch < recipe.epochs else None,
        threshold=float(edit["threshold"]),
        cell=edit["cell"] if edit["cell"] in CELLS else "mistakes",
    )


def _way_to_real_pictures(experiment: Experiment, run: Run) -> dict[str, str] | None:
    if run.pictures.name == "real":
        return None
    if default_set_name() == "real":
        link = href("training", {**experiment.to_link(), "set": "real"})
        return {"text": "Use the real pictures", "href": link}
    return {"text": "Get the real set on Pictures", "href": href("pictures", {})}


def _blow_up_text(run: Run) -> str | None:
    worst, first, last = blow_up(run.scores), run.scores[0], run.scores[-1]
    if worst is None:
        return None
    if last.loss >= first.loss:
        ending = "Try a lower learning rate."
    else:
        since = [score.test_accuracy for score in run.scores[worst.epoch :]]
        ending = (
            f"Where it stops is luck: since then the test swung from {min(since):.0%} to {max(since):.0%}."
        )
    leap = f"from {fixed(first.loss)} to {fixed(worst.loss)} at epoch {worst.epoch}"
    return f"The training loss blew up {leap}, because its steps overshot. {ending}"

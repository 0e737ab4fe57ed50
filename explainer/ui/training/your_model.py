"""The visitor's model: handing it to the other pages, downloading it and loading it again."""

from dataclasses import dataclass
from functools import lru_cache

import streamlit as st
from numpy.typing import ArrayLike

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable
from explainer.links import href
from explainer.models.experiment import Experiment
from explainer.models.files import MAX_BYTES, SUFFIX, load_model, model_to_bytes
from explainer.models.model import Model
from explainer.models.runs import Run
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import LABELS, PictureSet
from explainer.ui import visitor
from explainer.ui.address import link_leaves_out
from explainer.ui.notices import anchor, notice, problem, prose
from explainer.ui.state import Held
from explainer.wording import percent

_UPLOAD = "training.upload"


@dataclass(frozen=True)
class _Loaded:
    """A model from a file. It stays in use until the visitor changes something."""

    name: str
    model: Model
    results: PredictionTable
    during: Experiment


_loaded: Held[_Loaded | None] = Held("training.loaded", None)
_handed: Held[tuple[Run, int] | None] = Held("training.handed", None)
_refusal: Held[str | None] = Held("training.refusal", None)


def hand_over(experiment: Experiment, run: Run) -> None:
    """Make the model on show the one that Pictures and Accuracy open as the visitor's."""
    if _loaded.value and _loaded.value.during != experiment:
        _loaded.set(None)
    reminder = st.empty()
    if loaded := _loaded.value:
        model, results = loaded.model, loaded.results
        link_leaves_out("the model that you loaded")
        with reminder:
            notice(f"Pictures and Accuracy use your file {loaded.name}, until you change something above.")
        _handed.set(None)
    elif _handed.value != (run, experiment.epoch):
        model, results = _at_epoch(run, experiment.epoch)
        _handed.set((run, experiment.epoch))
    else:
        return
    visitor.trained_model.set(model)
    visitor.trained_results.set(results)


def your_model_view(experiment: Experiment, run: Run) -> None:
    model, results = visitor.trained_model.value, visitor.trained_results.value
    if model is None or results is None:
        return
    using, loading = st.columns(2, gap="large")
    with using:
        origin = (
            f"the file {_loaded.value.name}"
            if _loaded.value
            else f"the run above at epoch {experiment.epoch}"
        )
        things = "pictures" if run.pictures.name == "real" else "sketches"
        notice(
            f"Your model is {origin}: {model.weights.size:,} weights and a bias. It gets "
            f"{results.correct} of {len(results)} test {things} right, {percent(results.accuracy)}."
        )
        on_pictures = href("pictures", {"side": str(model.side), "model": "mine"})
        on_accuracy = href("accuracy", {"example": "mine"})
        links = anchor("Use it on Pictures", on_pictures), anchor("Score it on Accuracy", on_accuracy)
        st.html(f"<p>{' · '.join(links)}</p>")
        st.download_button(
            "Download the model", lambda: model_to_bytes(model), f"horse-or-human{SUFFIX}", on_click="ignore"
        )
        prose("The file also works in a terminal: explainer classify PICTURE --model FILE")
    with loading:
        st.file_uploader(
            "Load a model that you downloaded, or made with `explainer train`",
            key=_UPLOAD,
            max_upload_size=MAX_BYTES // 10**6,
            on_change=lambda: _load(experiment, run.pictures),
        )
        if _refusal.value and st.session_state[_UPLOAD]:
            problem(_refusal.value)


def _load(experiment: Experiment, pictures: PictureSet) -> None:
    upload = st.session_state[_UPLOAD]
    _refusal.set(None)
    if upload is None:
        _loaded.set(None)
        return
    try:
        model = load_model(upload)
        if model.side not in SIDES or model.labels != LABELS or model.units != 1:
            raise InputError(
                f"{upload.name} is not a horse-or-human model of pixels, as this page makes. "
                "Use it with `explainer classify --model`, or on Own classes if it came from there."
            )
    except InputError as error:
        _refusal.set(str(error))
        return
    logits = model.logits(pictures.test.inputs(model.downscale or 1))
    _loaded.set(_Loaded(upload.name, model, _results(pictures, logits), experiment))


@lru_cache(maxsize=16)
def _at_epoch(run: Run, epoch: int) -> tuple[Model, PredictionTable]:
    return run.model(epoch), _results(run.pictures, run.test_logits[epoch])


def _results(pictures: PictureSet, logits: ArrayLike) -> PredictionTable:
    names = [f"test picture {index}" for index in range(len(pictures.test))]
    return PredictionTable.from_binary(LABELS, pictures.test.labels, logits, names)

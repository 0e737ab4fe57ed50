"""The first screen of Own classes: the steps side by side, in the order of the computation."""

from functools import cache

import streamlit as st

from explainer.models import features
from explainer.own_classes.workbench import Settings
from explainer.ui.address import link_leaves_out
from explainer.ui.classes.desk import Desk
from explainer.ui.classes.shelf import shelf_view
from explainer.ui.classes.trainer import trainer_view
from explainer.ui.classes.trial import trial_view, work_out
from explainer.ui.features import offer_features
from explainer.ui.live import STATIC
from explainer.ui.notices import lead
from explainer.ui.state import Held


def steps_view(desk: Desk, settings: Held[Settings]) -> None:
    bench, kind = desk.bench, settings.value.inputs
    st.html(_styles())
    lead("Press Train to teach a classifier these classes.", "Or fill them with pictures of your own.")
    with st.container(key="classes-steps"):
        shelf, middle, trial = (st.container(key=f"classes-step-{n}", gap="xsmall") for n in (1, 2, 3))
    trainer, offer = middle.container(), middle.container()

    # Slow work comes first, so that the views show its outcome.
    with offer:
        wants_features = kind == "features" or (bench.loaded is not None and bench.loaded.kind == "features")
        has_features = offer_features("classes") if wants_features else features.is_ready()
    with st.container(key="classes-progress"):
        desk.work()
        model = bench.model(kind)
        sums = work_out(model, bench.trial) if model.kind == "pixels" or has_features else None

    with shelf:
        shelf_view(desk)
    with trainer:
        trainer_view(desk, settings, can_train=kind == "pixels" or has_features)
    with trial:
        trial_view(desk, kind, sums)
    if bench.trained or bench.loaded or not bench.collection.is_just_sketches:
        link_leaves_out("your classes, their pictures or your model")


@cache
def _styles() -> str:
    return f"<style>{(STATIC / 'classes.css').read_text(encoding='utf-8')}</style>"

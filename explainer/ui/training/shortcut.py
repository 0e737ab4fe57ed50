"""The shortcut experiment: a model that learns the ground, not the figure."""

from functools import cache
from typing import Any

import streamlit as st

from explainer.models.experiment import Experiment
from explainer.models.playback import full_colour, weight_picture
from explainer.models.shortcut import shortcut_result
from explainer.pictures.sets import picture_set
from explainer.ui.live import live
from explainer.ui.state import Held
from explainer.ui.training.parcels import packed, thumbnail_sheet

_SHOWN = 6


def shortcut_view(state: Held[Experiment]) -> None:
    """Shows and changes `swapped`. The experiment has its own sketches and recipe."""
    with st.spinner("Drawing the sketches and training on them. This happens only once."):
        experiment = _experiment()
    live(
        "shortcut",
        {"swapped": state.value.swapped, **experiment},
        key=f"{state.key}.shortcut",
        on_edit=lambda swapped: state.update(swapped=bool(swapped)),
    )


@cache
def _experiment() -> dict[str, Any]:
    usual, swapped = shortcut_result(swapped=False), shortcut_result(swapped=True)
    weights, train = weight_picture(usual.model.weights[:, 0]), picture_set("shortcut").train
    return {
        "train": {
            "sheet": thumbnail_sheet(train, _SHOWN),
            "labels": train.labels[:_SHOWN].tolist(),
            "accuracy": usual.model.about["train_accuracy"],
            "count": len(train),
        },
        "weights": {"values": packed(weights), "side": usual.model.side, "fullColour": full_colour(weights)},
        "tests": [
            {
                "sheet": thumbnail_sheet(result.test, _SHOWN),
                "labels": result.test.labels[:_SHOWN].tolist(),
                "right": result.right[:_SHOWN].tolist(),
                "correct": int(result.right.sum()),
                "count": len(result.test),
            }
            for result in (usual, swapped)
        ],
    }

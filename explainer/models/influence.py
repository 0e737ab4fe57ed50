"""Which training pictures pushed a verdict most.

SGD only ever adds training pictures to the weights, so weights = start + sum(coefficient × picture), and

    logit = inputs · start + sum(coefficient × (picture · inputs)) + bias

Each term of that sum is one training picture's push. It is an exact split of this logit, not a forecast of
what training without that picture would give.
"""

import numpy as np

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.models.model import Floats32, Model
from explainer.models.recipe import Recipe
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import SET_NAMES, Split, default_set_name, picture_set

_CHECKED_WEIGHTS = 64


def pushes(model: Model, inputs: Floats32) -> Floats | None:
    """Each training picture's part [training pictures] in the logit of one picture's inputs [inputs].

    Above 0 pushes toward human, below 0 toward horse. None when training_pictures(model) is None.
    """
    split = training_pictures(model)
    if split is None or model.coefficients is None or model.downscale is None:
        return None
    return (split.inputs(model.downscale) @ inputs).astype(np.float64) * model.coefficients[:, 0]


def training_pictures(model: Model) -> Split | None:
    """The pictures that the model's coefficients count, or None if it has none or they are not here."""
    name = model.about.get("trained_on")
    here = name in SET_NAMES and (name != "real" or default_set_name() == "real")
    if not here or model.coefficients is None or model.units != 1 or model.side not in SIDES:
        return None
    split = picture_set(str(name)).train
    return split if len(split) == len(model.coefficients) and _rebuilds_weights(model, split) else None


def _rebuilds_weights(model: Model, split: Split) -> bool:
    """A saved model may come from other pictures of the same name: another release's sketches, say."""
    start = _start_weights(model)
    if start is None or model.coefficients is None or model.downscale is None:
        return False
    sample = slice(None, None, max(1, len(model.weights) // _CHECKED_WEIGHTS))
    rebuilt = start[sample] + split.inputs(model.downscale)[:, sample].T @ model.coefficients
    tolerance = 1e-6 + 1e-4 * np.abs(model.coefficients).sum()
    return bool(np.abs(rebuilt - model.weights[sample]).max() <= tolerance)


def _start_weights(model: Model) -> Floats32 | None:
    try:
        settings = model.about["recipe"]
        return Recipe(seed=settings["seed"], start=settings["start"]).start_weights(len(model.weights))
    except (KeyError, TypeError, InputError):
        return None

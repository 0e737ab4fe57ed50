"""How a classifier gets from a picture to "right" or "wrong"."""

from typing import Any

from explainer.decision import cross_entropy, decide, softmax
from explainer.errors import InputError
from explainer.evaluation.accuracy import categorical_accuracy, one_hot
from explainer.models.step import step_downhill
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import prepare

__all__ = [
    "InputError",
    "categorical_accuracy",
    "cross_entropy",
    "decide",
    "one_hot",
    "open_picture",
    "prepare",
    "softmax",
    "step_downhill",
    "twenty_points",
]


def __getattr__(name: str) -> Any:
    # It brings the code that draws the sketches, which a first page in the browser should not wait for.
    if name == "twenty_points":
        from explainer.pictures.figures import twenty_points

        return twenty_points
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

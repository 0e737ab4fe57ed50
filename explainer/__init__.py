"""How a classifier gets from a picture to "right" or "wrong"."""

from explainer.decision import cross_entropy, decide, softmax
from explainer.errors import InputError
from explainer.evaluation.accuracy import categorical_accuracy, one_hot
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
]

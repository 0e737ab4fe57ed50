"""How a classifier gets from a picture to "right" or "wrong"."""

from explainer.decision import decide, softmax
from explainer.errors import InputError

__all__ = ["InputError", "decide", "softmax"]

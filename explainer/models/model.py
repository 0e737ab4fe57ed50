"""A trained linear model, and how it turns inputs into logits. NumPy alone."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, side_after

Floats32 = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Model:
    """logits = inputs @ weights + bias.

    One unit is a sigmoid between two labels; otherwise there is a unit for each label, and a softmax.
    The arrays are read-only, so that one model can serve every visitor.
    """

    labels: tuple[str, ...]
    kind: Literal["pixels", "features"]
    downscale: int | None  # how a picture is prepared for a pixel model; None for features
    weights: Floats32  # [inputs, units]
    bias: Floats32  # [units]
    about: dict[str, Any] = field(default_factory=dict)  # the recipe and measured accuracies, as JSON
    coefficients: Floats32 | None = None  # [training pictures, units]: how much of each is in the weights

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", tuple(self.labels))
        for name in ("weights", "bias", "coefficients"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, _finite_and_frozen(name, getattr(self, name)))
        self._check_labels()
        self._check_shapes()
        self._check_kind()

    @property
    def units(self) -> int:
        return self.weights.shape[1]

    @property
    def side(self) -> int | None:
        """Pixels a side, for a model of pixels."""
        return side_after(self.downscale) if self.downscale else None

    def logits(self, inputs: ArrayLike) -> Floats:
        """inputs [n, inputs] -> logits [n, units]."""
        rows = self._checked_inputs(inputs, dimensions=2)
        # einsum adds up in float64 without making a float64 copy of every picture.
        return (
            np.einsum("nd,ud->nu", rows, np.ascontiguousarray(self.weights.T, np.float64), dtype=np.float64)
            + self.bias
        )

    def contributions(self, inputs: ArrayLike) -> Floats:
        """One picture's [inputs] -> input × weight [inputs, units]. Add them and the bias for the logits."""
        return self._checked_inputs(inputs, dimensions=1).astype(np.float64)[:, np.newaxis] * self.weights

    def _checked_inputs(self, inputs: ArrayLike, dimensions: int) -> NDArray[Any]:
        array = np.asarray(inputs)
        if array.ndim != dimensions or array.shape[-1] != len(self.weights):
            wanted = f"[n, {len(self.weights)}]" if dimensions == 2 else f"[{len(self.weights)}]"
            raise InputError(f"This model takes inputs of shape {wanted}, not {list(array.shape)}.")
        return array

    def _check_labels(self) -> None:
        named = all(isinstance(label, str) and label for label in self.labels)
        if not named or len(self.labels) < 2 or len(set(self.labels)) != len(self.labels):
            raise InputError("A model needs two or more labels, each with a name of its own.")

    def _check_shapes(self) -> None:
        if self.weights.ndim != 2 or self.weights.size == 0 or self.bias.shape != self.weights.shape[1:]:
            raise InputError(
                f"Weights of shape {list(self.weights.shape)} do not fit a bias of shape "
                f"{list(self.bias.shape)}: they must be [inputs, units] and [units]."
            )
        if len(self.labels) != max(self.units, 2):
            raise InputError(f"{self.units} units cannot choose among {len(self.labels)} labels.")
        if self.coefficients is not None and self.coefficients.shape[1:] != (self.units,):
            raise InputError(f"The coefficients must have the shape [training pictures, {self.units}].")

    def _check_kind(self) -> None:
        if self.kind not in ("pixels", "features"):
            raise InputError("A model's kind must be 'pixels' or 'features'.")
        if self.kind == "features":
            if self.downscale is not None:
                raise InputError("A model of features has no downscale.")
            return
        side = side_after(self.downscale)
        object.__setattr__(self, "downscale", FULL_SIDE // side)  # a plain int, which JSON can hold
        if len(self.weights) != side * side * 3:
            raise InputError(f"{side}×{side} pixels need {side * side * 3} weights, not {len(self.weights)}.")


def class_logits(logits: ArrayLike, threshold: float = 0.0) -> Floats:
    """Logits [..., units] as one for each class. A single logit z becomes the pair [threshold, z].

    >>> class_logits([[1.5], [-2.0]]).tolist()
    [[0.0, 1.5], [0.0, -2.0]]
    """
    values = np.asarray(logits, dtype=np.float64)
    if values.shape[-1] > 1:
        return values
    lone = values[..., 0]
    # Each class's logits stay together in memory, which makes a sum over the two several times faster.
    return np.moveaxis(np.stack([np.full_like(lone, threshold), lone]), 0, -1)


def _finite_and_frozen(name: str, values: ArrayLike) -> Floats32:
    array = np.array(values, dtype=np.float32, order="C")
    if not np.isfinite(array).all():
        raise InputError(f"There is a NaN or an infinity in the model's {name}.")
    array.flags.writeable = False
    return array

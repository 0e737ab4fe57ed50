"""A network with one hidden layer. Each unit is a line and a sigmoid, and a last line reads them all."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explainer.decision import Floats, sigmoid
from explainer.models.line import Points

MOST_UNITS = 8


@dataclass(frozen=True, eq=False)
class Network:
    weights_in: Floats  # [2, units]
    biases: Floats  # [units]
    weights_out: Floats  # [units]
    bias_out: float

    def features(self, inputs: Floats) -> Floats:
        """What each unit says of each picture: [pictures, units], from 0 to 1."""
        return sigmoid(inputs @ self.weights_in + self.biases)

    def logits(self, inputs: Floats) -> Floats:
        return self.features(inputs) @ self.weights_out + self.bias_out

    def to_row(self) -> Floats:
        """Each unit's two weights in, bias and weight out, and then the last bias."""
        return np.append(np.vstack([self.weights_in, self.biases, self.weights_out]).T, self.bias_out)

    @classmethod
    def from_row(cls, row: ArrayLike) -> Self:
        numbers = np.asarray(row, dtype=np.float64)
        columns = numbers[:-1].reshape(-1, 4).T
        return cls(columns[:2], columns[2], columns[3], float(numbers[-1]))


@dataclass(frozen=True, eq=False)
class Backpropagation:
    errors: Floats  # [pictures]: the true class minus the share
    steepness: Floats  # [pictures, units]: the slope of each unit's sigmoid
    unit_errors: Floats  # [pictures, units]: the error, as it comes back to each unit
    after: Network


def backpropagate(network: Network, points: Points, rate: float) -> Backpropagation:
    """One step. Every weight gets error × rate × input, as ever. Only a hidden unit's error is new."""
    features = network.features(points.inputs)
    errors = points.true_classes - sigmoid(features @ network.weights_out + network.bias_out)
    steepness = features * (1 - features)
    unit_errors = errors[:, np.newaxis] * network.weights_out * steepness
    after = Network(
        network.weights_in + rate * (points.inputs.T @ unit_errors) / len(errors),
        network.biases + rate * unit_errors.mean(axis=0),
        network.weights_out + rate * (features.T @ errors) / len(errors),
        network.bias_out + rate * float(errors.mean()),
    )
    return Backpropagation(errors, steepness, unit_errors, after)


def random_start(units: int, seed: int) -> Network:
    """Lines in any direction through the middle of the plane. Units that began alike would stay alike.

    A seed draws all the units there can be, so adding one leaves the others as they were.
    """
    chance = np.random.default_rng(seed)
    angles = chance.uniform(0, 2 * np.pi, MOST_UNITS)
    weights_in = 2 * np.stack([np.cos(angles), np.sin(angles)])
    biases = -(weights_in * chance.uniform(-0.7, 0.1, (2, MOST_UNITS))).sum(axis=0)
    weights_out = chance.uniform(-1, 1, MOST_UNITS)
    return Network(weights_in[:, :units].round(1), biases[:units].round(1), weights_out[:units].round(1), 0.0)

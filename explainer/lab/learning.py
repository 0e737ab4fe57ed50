"""The second half of the lab, from a mistake to a weight: each exercise, and the usual ways to miss it.

In the wrong functions, w is weights, b is the bias, x is inputs, y is true classes and p is pixels.
"""

from typing import Any

import numpy as np

from explainer.decision import sigmoid, softmax
from explainer.lab.checking import Exercise, Function
from explainer.models.step import step_downhill

_MODEL = {"weights": np.array([0.5, -1.0]), "bias": 0.25}
_POINTS = {"inputs": np.array([[1.0, 2.0], [-0.5, 1.0], [2.0, -1.0]]), "true_classes": np.array([1, 1, 0])}
# The same functions must serve pictures later on, so one case has more than two inputs.
_WIDER_MODEL = {"weights": np.array([0.3, 0.0, -0.7]), "bias": -0.5}
_WIDER_POINTS = {"inputs": np.array([[1.0, 0.5, -1.0], [0.2, -2.0, 1.5]]), "true_classes": np.array([0, 1])}
_ANY_NUMBER_OF_INPUTS = (
    "It works for two inputs, but pictures have thousands. Use @, which multiplies and adds any number."
)


def _human_shares(w: Any, b: float, x: Any) -> Any:
    return sigmoid(x @ w + b)


HUMAN_SHARES = Exercise(
    _human_shares,
    cases=[_MODEL | {"inputs": _POINTS["inputs"]}, _WIDER_MODEL | {"inputs": _WIDER_POINTS["inputs"]}],
    mistakes={
        "These are the logits. Pass them through the sigmoid, 1 / (1 + np.exp(-logits)).": [
            lambda w, b, x: x @ w + b
        ],
        "These are the shares of horse. The sigmoid has a minus sign in it: np.exp(-logits).": [
            lambda w, b, x: 1 - _human_shares(w, b, x)
        ],
        "You left out the bias. Add it to every logit.": [lambda w, b, x: sigmoid(x @ w)],
        "The bias belongs inside the sigmoid, with the sign of the rest. "
        "Work out the logits on a line of their own.": [
            lambda w, b, x: sigmoid(x @ w) + b,
            lambda w, b, x: sigmoid(x @ w - b),
        ],
        "inputs * weights multiplies, but does not add the products up. inputs @ weights does both.": [
            lambda w, b, x: sigmoid(x * w + b)
        ],
        "You took a softmax across the pictures, so they compete with each other. "
        "Each picture's softmax is over its own two logits, 0 and z.": [lambda w, b, x: softmax(x @ w + b)],
        "Python divides before it adds. Put brackets round 1 + np.exp(-logits).": [
            lambda w, b, x: 1 + np.exp(-(x @ w + b))
        ],
        "You have both classes' shares. Keep only human's, which is column 1.": [
            lambda w, b, x: np.stack([1 - _human_shares(w, b, x), _human_shares(w, b, x)], axis=1)
        ],
        _ANY_NUMBER_OF_INPUTS: [lambda w, b, x: sigmoid(x[:, :2] @ w[:2] + b)],
    },
    praise="You have written logistic regression.",
    hint="The logits are inputs @ weights + bias, and each share is 1 / (1 + np.exp(-logit)).",
    returns=("the shares",),
)


def _step_with(errors_of: Function) -> Function:
    """A step that is right but for its errors, which come from the logits z and the true classes y."""

    def wrong(w: Any, b: float, x: Any, y: Any, rate: float) -> Any:
        errors = errors_of(x @ w + b, y)
        return w + rate * x.T @ errors / len(x), b + rate * errors.mean()

    return wrong


def _errors(w: Any, b: float, x: Any, y: Any) -> Any:
    return y - _human_shares(w, b, x)


def _changes(w: Any, b: float, x: Any, y: Any, rate: float) -> Any:
    weights, bias = step_downhill(w, b, x, y, rate)
    return weights - w, bias - b


def _bias_second(w: Any, b: float, x: Any, y: Any, rate: float) -> Any:
    weights, _ = step_downhill(w, b, x, y, rate)
    return weights, b + rate * _errors(weights, b, x, y).mean()


STEP = Exercise(
    step_downhill,
    cases=[_MODEL | _POINTS | {"rate": 0.4}, _WIDER_MODEL | _WIDER_POINTS | {"rate": 2.0}],
    mistakes={
        "Your step goes uphill, and makes the loss larger. "
        "The error is true class − share, and it is added.": [
            _step_with(lambda z, y: sigmoid(z) - y),
            _step_with(lambda z, y: (sigmoid(z) - y) * len(y)),
        ],
        "You added the pictures' changes up, so more pictures would make a longer step. "
        "Take the mean, for the weights and for the bias.": [
            _step_with(lambda z, y: (y - sigmoid(z)) * len(y))
        ],
        "You divided by the number of inputs. Divide by the number of pictures, len(inputs).": [
            lambda w, b, x, y, rate: step_downhill(w, b, x, y, rate * len(x) / len(w))
        ],
        "The rate is missing. It multiplies the change to the weights, and the change to the bias.": [
            lambda w, b, x, y, rate: step_downhill(w, b, x, y, 1.0)
        ],
        "Your error is true class − logit. Use the share, which lies between 0 and 1 as the classes do.": [
            _step_with(lambda z, y: y - z)
        ],
        "Your error uses the predicted class, so a picture that is barely right teaches nothing. "
        "Use the share.": [_step_with(lambda z, y: y - (z > 0))],
        "Your error has lost its sign, so horses and humans push the same way. "
        "Use true class − share as it is.": [
            _step_with(lambda z, y: abs(y - sigmoid(z))),
            _step_with(lambda z, y: (y - sigmoid(z)) ** 2),
        ],
        "You returned the changes. Add them to the weights and the bias.": [_changes],
        "Every weight gets the same change. Multiply each picture's error by its inputs, "
        "and keep one mean for each input: errors @ inputs / len(inputs).": [
            lambda w, b, x, y, rate: (w + rate * _errors(w, b, x, y).mean(), np.nan),
            lambda w, b, x, y, rate: (w + rate * (_errors(w, b, x, y) @ x).mean(), np.nan),
            lambda w, b, x, y, rate: (w + rate * (_errors(w, b, x, y) @ x).mean() / len(x), np.nan),
        ],
        "The weights are right, but the bias has not moved. It is a weight whose input is always 1.": [
            lambda w, b, x, y, rate: (np.nan, b)
        ],
        "You worked out the bias's change from the new weights. "
        "Find the errors once, and use them for both.": [lambda *given: (np.nan, _bias_second(*given)[1])],
        "You returned the bias first. Return weights, bias.": [lambda *given: step_downhill(*given)[::-1]],
    },
    praise="That is gradient descent.",
    hint="Each error is true class − share. A weight gains rate × the mean of error × input, "
    "and the bias gains rate × the mean error.",
    returns=("the weights", "the bias"),
)


def _train(x: Any, y: Any, rate: float, steps: int, *, keeps_bias: bool = True) -> Any:
    weights, bias = np.zeros(x.shape[1]), 0.0
    for _ in range(steps):
        weights, bias = step_downhill(weights, bias if keeps_bias else 0.0, x, y, rate)
    return weights, bias


TRAIN = Exercise(
    _train,
    cases=[_POINTS | {"rate": 0.4, "steps": 5}, _WIDER_POINTS | {"rate": 0.7, "steps": 3}],
    mistakes={
        "The weights are still zero. step returns new weights and a new bias, so keep them: "
        "weights, bias = step(…).": [lambda x, y, rate, steps: _train(x, y, rate, 0)],
        "That is the result of one step. Either the return is inside the loop, "
        "or each step starts from zero again.": [lambda x, y, rate, steps: _train(x, y, rate, 1)],
        "You took one step too few or too many. range(steps) runs exactly that many times.": [
            lambda x, y, rate, steps: _train(x, y, rate, steps - 1),
            lambda x, y, rate, steps: _train(x, y, rate, steps + 1),
        ],
        "You keep the new weights, but not the new bias. Pass both on to the next step.": [
            lambda *given: _train(*given, keeps_bias=False)
        ],
    },
    praise="It can train on any number of inputs.",
    hint="Start from np.zeros(inputs.shape[1]) and a bias of 0, and pass the rate on to each step.",
    returns=("the weights", "the bias"),
)


def _rows(p: Any) -> Any:
    return p.reshape(len(p), -1)


_PIXELS = np.array([10.0, 51, 102, 153, 204, 255, 0, 30, 60, 90, 120, 240])

PREPARE = Exercise(
    lambda p: _rows(p) / 127.5 - 1,
    cases=[{"pixels": _PIXELS.reshape(2, 1, 2, 3)}, {"pixels": _PIXELS.reshape(1, 2, 2, 3) / 2 + 40}],
    mistakes={
        "The shape is right, but the numbers still run from 0 to 255. Divide by 127.5, and subtract 1.": [
            _rows
        ],
        "Your inputs run from 0 to 1. They should run from −1 to 1, so that mid-grey is 0.": [
            lambda p: _rows(p) / 255
        ],
        "Your inputs run from 0 to 2. Subtract 1.": [lambda p: _rows(p) / 127.5],
        "Your inputs span 1, and they should span 2, from −1 to 1. Divide by 127.5, and subtract 1.": [
            lambda p: _rows(p) / 255 - 1,
            lambda p: _rows(p) / 255 - 0.5,
        ],
        "White comes out just under 1. Half of 255 is 127.5, not 128.": [
            lambda p: _rows(p) / 128 - 1,
            lambda p: (_rows(p) - 127.5) / 128,
        ],
        "You scaled by these pictures' own darkest and brightest values, so a test picture would be scaled "
        "differently. Use the fixed 0 and 255.": [
            lambda p: 2 * (_rows(p) - p.min()) / np.ptp(p) - 1,
            lambda p: 2 * _rows(p) / p.max() - 1,
        ],
        "The numbers are right, but each picture must become one row. Use reshape(len(pixels), -1).": [
            lambda p: p / 127.5 - 1
        ],
        "You joined all the pictures into one list. Keep a row for each: reshape(len(pixels), -1).": [
            lambda p: p.ravel() / 127.5 - 1
        ],
        "You made a column for each picture, or mixed them up. "
        "Put the pictures first: reshape(len(pixels), -1).": [lambda p: p.reshape(-1, len(p)) / 127.5 - 1],
    },
    praise="A picture is now one row of numbers from −1 to 1.",
    hint="Reshape each picture into one row, then divide by 127.5 and subtract 1.",
    returns=("the inputs",),
)

"""The first half of the lab, from logits to right or wrong: each exercise, and the usual ways to miss it.

In the wrong functions, z is logits, y is true classes, k is the number of classes and t is one-hot rows.
"""

from typing import Any

import numpy as np

from explainer.decision import cross_entropy, sigmoid, softmax
from explainer.evaluation.accuracy import categorical_accuracy, one_hot
from explainer.lab.checking import Exercise, Function


def _softmax_with(subtracted: Function, divisor: Function) -> Function:
    def wrong(z: Any) -> Any:
        exponentials = np.exp(z - subtracted(z))
        return exponentials / divisor(exponentials)

    return wrong


def _nothing(z: Any) -> float:
    return 0.0


def _row_maximum(z: Any) -> Any:
    return z.max(axis=1, keepdims=True)


def _flat_maximum(z: Any) -> Any:
    return z.max(axis=1)


def _row_sum(z: Any) -> Any:
    return z.sum(axis=1, keepdims=True)


# Whatever the student subtracts, a wrong divisor is the mistake to name first.
_SUBTRACTED = (_nothing, _row_maximum, _flat_maximum, np.max, lambda z: z.max(axis=0))

SOFTMAX = Exercise(
    softmax,
    cases=[
        # On a square, a forgotten keepdims gives wrong numbers. On any other shape NumPy would stop first.
        {"logits": np.array([[2.0, 1.0, -0.5], [0.0, 0.5, 3.0], [1.0, 1.0, 0.2]])},
        {"logits": np.array([[2.1, 0.4, -0.6, 0.8], [0.3, 2.5, -0.4, 0.6]])},
        {"logits": np.array([[1000.0, 999.0, 990.0], [-1000.0, -1001.0, -1002.0]])},
    ],
    mistakes={
        "You divided the logits by their sum, so a negative logit gets a negative share. "
        "Take np.exp of each logit first.": [
            lambda z: z / _row_sum(z),
            lambda z: z / z.sum(),
            lambda z: z / z.sum(axis=1),
        ],
        "These are the exponentials, which do not add up to 1. Divide each by the sum of its row.": [
            _softmax_with(each, lambda _: 1) for each in _SUBTRACTED
        ],
        "You divided by the sum of the whole array, so all the rows share one 100%. "
        "Each row needs its own sum: use axis=1.": [_softmax_with(each, np.sum) for each in _SUBTRACTED],
        "Your shares add up to 1 down each column, so the pictures compete with each other. "
        "It is the classes in a row that compete: use axis=1.": [
            _softmax_with(each, lambda e: e.sum(axis=0)) for each in _SUBTRACTED
        ],
        "Your sums or maxima have the shape (rows,), so NumPy lines them up with the columns. "
        "Add keepdims=True, which keeps each beside its row.": [
            *(_softmax_with(each, lambda e: e.sum(axis=1)) for each in _SUBTRACTED),
            _softmax_with(_flat_maximum, _row_sum),
        ],
        "You subtracted each column's maximum, which changes the gaps inside a row. Use axis=1.": [
            _softmax_with(lambda z: z.max(axis=0), _row_sum)
        ],
        "You divided by the sum of the logits. Divide by the sum of their exponentials.": [
            lambda z: np.exp(z) / _row_sum(z)
        ],
        "This is the sigmoid of each logit alone, so the classes do not share one total. "
        "Divide each exponential by the sum of its row.": [sigmoid],
        "The smallest logit gets your largest share. Look for a minus sign the wrong way round.": [
            lambda z: softmax(-z)
        ],
        "These are percentages. Give shares from 0 to 1.": [lambda z: 100 * softmax(z)],
        "The formula is right, but np.exp(1000) is too large for a float, so you get NaN. "
        "Subtract each row's largest logit first: the shares stay the same.": [
            _softmax_with(_nothing, _row_sum)
        ],
        "You subtracted the maximum of the whole array. "
        "A row far below it becomes all zeros, and 0 / 0 is NaN. "
        "Subtract each row's own maximum.": [_softmax_with(np.max, _row_sum)],
    },
    praise="It even copes with a logit of 1000.",
    hint="In each row, subtract the largest logit, take np.exp, and divide by that row's sum.",
    returns=("the shares",),
)


def _every_named_column(y: Any, k: int) -> Any:
    return np.tile(np.isin(np.arange(k), y), (len(y), 1))


ONE_HOT = Exercise(
    one_hot,
    cases=[
        {"true_classes": np.array([2, 0, 1, 2]), "class_count": 3},
        {"true_classes": np.array([1, 0, 1]), "class_count": 4},
    ],
    mistakes={
        "You made a column for each picture. Make a row for each picture, and a column for each class.": [
            lambda y, k: one_hot(y, k).T
        ],
        "Each 1 is one place too far left. Classes count from 0, so there is nothing to subtract.": [
            lambda y, k: np.eye(k)[y - 1]
        ],
        "Every row has several 1s, because rows[:, true_classes] picks whole columns. "
        "Pair each row with its own class: rows[np.arange(len(true_classes)), true_classes].": [
            _every_named_column
        ],
        "You set whole rows to 1, because rows[true_classes] picks rows. "
        "Pair each row with its own class: rows[np.arange(len(true_classes)), true_classes].": [
            lambda y, k: np.tile(np.isin(np.arange(len(y)), y)[:, None], (1, k))
        ],
        "Your rows are only as wide as the classes that happen to occur. Use class_count for the width.": [
            lambda y, k: one_hot(y, y.max() + 1)
        ],
        "Your 0s and 1s are swapped. The 1 marks the true class.": [lambda y, k: 1 - one_hot(y, k)],
        "The rows are still all zeros. Put a 1 in each, at its true class.": [
            lambda y, k: np.zeros((len(y), k))
        ],
    },
    praise="Each row has one 1, at its true class.",
    hint="Row i should have a 1 in column true_classes[i], and 0 everywhere else.",
    returns=("the rows",),
)


def _are_right(t: Any, z: Any) -> Any:
    return t.argmax(axis=1) == z.argmax(axis=1)


# Chosen so that each mistake below gives a number of its own.
_TENTHS = np.array([[8, 1, 1], [2, 7, 1], [4, 3, 3], [2, 2, 6], [1, 3, 6], [6, 3, 1], [1, 2, 7]])

ACCURACY = Exercise(
    categorical_accuracy,
    cases=[
        {"one_hot_rows": one_hot([0, 1, 0, 2, 2, 1, 0], 3), "scores": _TENTHS / 10},
        {"one_hot_rows": one_hot([1, 0, 1], 2), "scores": np.array([[-3.0, -1.0], [5.0, 2.0], [4.0, 3.0]])},
        {"one_hot_rows": one_hot([1, 0, 0], 2), "scores": np.array([[1.0, 1.0], [0.0, 0.0], [2.0, 2.0]])},
    ],
    mistakes={
        "That is the number of right rows. Divide it by the number of rows.": [
            lambda t, z: _are_right(t, z).sum()
        ],
        "That is a percentage. Give a fraction from 0 to 1.": [lambda t, z: 100 * _are_right(t, z).mean()],
        "That is the fraction of wrong rows. Count the rows that match.": [
            lambda t, z: (~_are_right(t, z)).mean()
        ],
        "That says which rows are right. Take its mean to get one fraction.": [_are_right],
        "You divided by the number of classes or of cells. Divide by the number of rows.": [
            lambda t, z: _are_right(t, z).sum() / z.shape[1],
            lambda t, z: _are_right(t, z).sum() / z.size,
        ],
        "You took the argmax down each column, which picks a picture. "
        "Use axis=1 to pick a class in each row.": [
            lambda t, z: (t.argmax(axis=0) == z.argmax(axis=0)).mean()
        ],
        "Without an axis, argmax finds one position in the whole array. "
        "Use axis=1 to get one for each row.": [lambda t, z: t.argmax() == z.argmax()],
        "You compared the values, and a score is almost never exactly 0 or 1. "
        "Compare the positions of the largest values, which argmax gives.": [lambda t, z: (t == z).mean()],
        "You counted matching cells, so a wrong row earns credit for its zeros. Count whole rows.": [
            lambda t, z: (t == one_hot(z.argmax(axis=1), z.shape[1])).mean(),
            lambda t, z: (t == (z > 0.5)).mean(),
        ],
        "You asked for a share above one half, but the largest share wins however small it is. Use argmax.": [
            lambda t, z: ((t * z).sum(axis=1) > 0.5).mean()
        ],
        "That is the mean share of the true class. Accuracy gives each row 1 or 0, and nothing in between.": [
            lambda t, z: (t * z).sum(axis=1).mean()
        ],
        "You count a tie as right for every tied class. "
        "A classifier gives one answer: argmax takes the first.": [
            lambda t, z: ((t * z).sum(axis=1) == z.max(axis=1)).mean()
        ],
    },
    praise="It works on logits and on shares, and the first class wins a tie.",
    hint="Take the argmax of each row of both arrays, and return the fraction of rows in which they match.",
    returns=("the accuracy",),
)


def _true_shares(z: Any, y: Any) -> Any:
    return softmax(z)[np.arange(len(y)), y]


def _losses(z: Any, y: Any) -> Any:
    return cross_entropy(z, y).loss


LOSSES = Exercise(
    _losses,
    cases=[
        {"logits": np.array([[2.0, 1.0, 0.5], [0.5, 3.0, 1.0]]), "true_classes": np.array([0, 2])},
        {"logits": np.array([[-2.0, 6.0], [0.0, 0.0], [-1.0, -3.0]]), "true_classes": np.array([0, 1, 0])},
    ],
    mistakes={
        "Your losses are negative. The logarithm of a share is below 0, so put a minus sign before it.": [
            lambda z, y: -_losses(z, y)
        ],
        "You used the logarithm to base 10 or 2. The loss uses the natural one, which is np.log.": [
            lambda z, y: -np.log10(_true_shares(z, y)),
            lambda z, y: -np.log2(_true_shares(z, y)),
        ],
        "You used the share of the predicted class, so a confident mistake looks good. "
        "Use the share of the true class.": [lambda z, y: _losses(z, z.argmax(axis=1))],
        "You used the true class's logit. Turn the logits into shares with softmax first.": [
            lambda z, y: -np.log(z[np.arange(len(y)), y]),
            lambda z, y: -z[np.arange(len(y)), y],
        ],
        "You applied softmax twice, which flattens the shares. Apply it once.": [
            lambda z, y: _losses(softmax(z), y)
        ],
        "You have the true class's share, but no logarithm. The loss is −np.log of that share.": [
            _true_shares,
            lambda z, y: -_true_shares(z, y),
            lambda z, y: 1 - _true_shares(z, y),
        ],
        "That is one number for all the pictures. "
        "Return a loss for each, and leave the mean to the caller.": [
            lambda z, y: _losses(z, y).mean(),
            lambda z, y: _losses(z, y).sum(),
        ],
        "shares[:, true_classes] picks whole columns, so every picture meets every true class. "
        "Use shares[np.arange(len(true_classes)), true_classes].": [lambda z, y: -np.log(softmax(z)[:, y])],
        "You have a number for every class. Keep only the true class's in each row.": [
            lambda z, y: -np.log(softmax(z)),
            lambda z, y: -np.log(softmax(z) * one_hot(y, z.shape[1])),
            lambda z, y: -np.log(softmax(z)) * one_hot(y, z.shape[1]),
        ],
        "You took the mean along each row, which divides by the number of classes. Take the sum.": [
            lambda z, y: _losses(z, y) / z.shape[1],
            lambda z, y: -np.log(_true_shares(z, y) / z.shape[1]),
        ],
    },
    praise="A confident mistake costs the most.",
    hint="For each row, find the share of its true class, and take −np.log of it.",
    returns=("the losses",),
)

"""A table as a short program, in NumPy, Keras or PyTorch, that prints its accuracy."""

import math

import numpy as np
from numpy.typing import NDArray

from explainer.decision import winner
from explainer.evaluation.export import predictions_key
from explainer.evaluation.metrics import significant_digits
from explainer.evaluation.table import PredictionTable

LIBRARIES = ("NumPy", "Keras", "PyTorch")

# A larger table is loaded from this file, which export.to_npz writes, and not spelled out.
DATA_FILE = "predictions.npz"
_INLINE_ROWS, _INLINE_CLASSES = 100, 20


def needs_file(table: PredictionTable) -> bool:
    return len(table) > _INLINE_ROWS or len(table.classes) > _INLINE_CLASSES


def program(table: PredictionTable, library: str) -> str:
    imports, steps = {"NumPy": _numpy, "Keras": _keras, "PyTorch": _pytorch}[library](table)
    digits = significant_digits(len(table))
    report = f'print(f"{{correct}} / {{len(labels)}} = {{correct / len(labels):.{digits}g}}")'
    return "\n".join([*imports, "", *_data(table), "", *steps, report, ""])


def _data(table: PredictionTable) -> list[str]:
    name = "predicted" if table.scores is None else "scores"
    if needs_file(table):
        return [
            f'table = np.load("{DATA_FILE}")',
            'classes, labels = table["classes"], table["label_index"]',
            f'{name} = table["{predictions_key(table)}"]',
        ]
    # repr keeps any class name a string, whatever quotes or line breaks it holds.
    lines = [f"classes = {list(table.classes)!r}", f"labels = np.array({table.truth.tolist()})"]
    if table.scores is None:
        return [*lines, f"predicted = np.array({table.predicted.tolist()})"]
    rows = (", ".join(map(_number, row)) for row in table.scores.tolist())
    return [*lines, "scores = np.array([", *(f"    [{row}]," for row in rows), "])"]


def _number(value: float) -> str:
    return repr(value) if math.isfinite(value) else repr(value).replace("inf", "np.inf")


def _numpy(table: PredictionTable) -> tuple[list[str], list[str]]:
    if table.scores is None:
        steps = ["correct = (predicted == labels).sum()"]
    elif needs_file(table):
        steps = ["correct = (scores.argmax(axis=1) == labels).sum()"]
    else:
        steps = [
            "one_hot = np.eye(len(classes))[labels]",
            "correct = (scores.argmax(axis=1) == one_hot.argmax(axis=1)).sum()",
        ]
    return ["import numpy as np"], steps


def _keras(table: PredictionTable) -> tuple[list[str], list[str]]:
    if table.scores is None:
        steps = ["metric = keras.metrics.Accuracy()", "metric.update_state(labels, predicted)"]
    else:
        steps = [
            "one_hot = keras.utils.to_categorical(labels, len(classes))",
            "metric = keras.metrics.CategoricalAccuracy()",
            "metric.update_state(one_hot, scores)",
        ]
        if any(_float32_changes_winner(block) for _, block in table.blocks()):
            steps[:0] = [
                "# Keras rounds to float32, which would change a winner here, so take the argmax first.",
                "scores = keras.utils.to_categorical(scores.argmax(axis=1), len(classes))",
            ]
    return ["import keras", "import numpy as np"], [
        *steps,
        "correct = round(float(metric.result()) * len(labels))",
    ]


def _pytorch(table: PredictionTable) -> tuple[list[str], list[str]]:
    guess = (
        "torch.from_numpy(predicted)" if table.scores is None else "torch.from_numpy(scores).argmax(dim=1)"
    )
    steps = [f"winners = {guess}", "correct = (winners == torch.from_numpy(labels)).sum().item()"]
    return ["import numpy as np", "import torch"], steps


def _float32_changes_winner(scores: NDArray) -> bool:
    with np.errstate(over="ignore"):
        rounded = scores.astype(np.float32)
    # Some of Keras's backends flush the smallest numbers to zero, and rank -0.0 below 0.0.
    tiny = np.abs(rounded) < np.finfo(np.float32).tiny
    at_zero = (np.abs(rounded.max(axis=1)) < np.finfo(np.float32).tiny) & (tiny.sum(axis=1) > 1)
    odd_zero = (tiny & (np.signbit(rounded) | (scores != 0))).any(axis=1)
    return bool((winner(rounded) != winner(scores)).any() or (at_zero & odd_zero).any())

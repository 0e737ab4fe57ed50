"""Run the Accuracy page's Keras and PyTorch programs, and compare its other figures with the libraries'.

The app needs none of them, so `make check-programs` installs them apart.
"""

import contextlib
import io
import json
import math
import os
import runpy
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from explainer.evaluation import export, metrics, programs
from explainer.evaluation.table import PredictionTable
from explainer.views.accuracy.examples import EXAMPLES

CASES = Path(__file__).parents[1] / "tests" / "cases" / "accuracy.json"


def tables() -> Iterator[tuple[str, PredictionTable]]:
    for name, example in EXAMPLES.items():
        if example.draft.table:
            yield name, example.draft.table
    for case in json.loads(CASES.read_text(encoding="utf-8"))["cases"]:
        if not isinstance(case["expect"], str):
            scores = np.array(case["y_pred"], dtype=float)
            yield case["name"], PredictionTable.from_scores(_names(scores.shape[1]), case["y_true"], scores)
    random = np.random.default_rng(0)
    truth, scores = random.integers(30, size=20_000), random.standard_normal((20_000, 30), dtype=np.float32)
    yield "large", PredictionTable.from_scores(_names(30), truth, scores)
    yield "large, labels only", PredictionTable.from_labels(_names(30), truth, scores.argmax(axis=1))
    yield "labels only", PredictionTable.from_labels(_names(3), [0, 1, 2], [0, 1, 1])


def printed_by(library: str, table: PredictionTable) -> str:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path(programs.DATA_FILE).write_bytes(export.to_npz(table))
        Path("program.py").write_text(programs.program(table, library), encoding="utf-8")
        with contextlib.redirect_stdout(io.StringIO()) as output:
            runpy.run_path("program.py")
    return output.getvalue().strip()


def disagreements(table: PredictionTable) -> Iterator[str]:
    import keras
    import torch
    from torchmetrics.classification import MulticlassAccuracy

    on_screen = f"{table.correct} / {len(table)} = {metrics.as_decimal(table.correct, len(table))}"
    for library in programs.LIBRARIES:
        if (printed := printed_by(library, table)) != on_screen:
            yield f"{library} prints {printed}, not {on_screen}"
    identity = np.eye(len(table.classes))
    scores = identity[table.predicted] if table.scores is None else table.scores
    macro = MulticlassAccuracy(len(table.classes))(torch.from_numpy(scores), torch.from_numpy(table.truth))
    binary = keras.metrics.BinaryAccuracy()(identity[table.truth], scores)
    for name, theirs, ours in (
        ("macro accuracy", float(macro), metrics.macro_accuracy(table)),
        ("binary accuracy", float(binary), metrics.matching_cells(table) / scores.size),
    ):
        if not math.isclose(theirs, ours, abs_tol=1e-6):
            yield f"the {name} is {theirs}, not {ours}"


def _names(count: int) -> list[str]:
    return [f"class {index}" for index in range(count)]


def main() -> None:
    os.environ.setdefault("KERAS_BACKEND", "torch")
    checked = list(tables())
    faults = [f"{name}: {fault}" for name, table in checked for fault in disagreements(table)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"Keras, PyTorch and torchmetrics agree on all {len(checked)} tables.")


if __name__ == "__main__":
    main()

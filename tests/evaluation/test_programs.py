import runpy

import numpy as np
import pytest

from explainer.evaluation import export, programs
from explainer.evaluation.table import PredictionTable
from explainer.views.accuracy.examples import EXAMPLES

MANY = np.arange(300) % 3


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        (EXAMPLES["article"].draft.table, "5 / 8 = 0.625"),
        (EXAMPLES["ties"].draft.table, "5 / 8 = 0.625"),
        (PredictionTable.from_scores(["']\nraise X #", '"""'], [1], [[-np.inf, np.inf]]), "1 / 1 = 1"),
        (PredictionTable.from_scores("ab", [1], [[1.0, 1.0 + 2**-52]]), "1 / 1 = 1"),
        (PredictionTable.from_labels("abc", [0, 1, 2], [0, 1, 1]), "2 / 3 = 0.6667"),
        (PredictionTable.from_scores("abc", MANY, np.ones((300, 3))), "100 / 300 = 0.3333"),
        (PredictionTable.from_labels("abc", MANY, MANY % 2), "200 / 300 = 0.6667"),
    ],
)
def test_the_numpy_program_prints_the_accuracy(table, printed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if programs.needs_file(table):
        (tmp_path / programs.DATA_FILE).write_bytes(export.to_npz(table))
    (tmp_path / "program.py").write_text(programs.program(table, "NumPy"), encoding="utf-8")
    runpy.run_path("program.py")
    assert capsys.readouterr().out == f"{printed}\n"


@pytest.mark.parametrize(("second", "warned"), [(1.00000001, True), (1.5, False), (1.0, False)])
def test_keras_is_spared_scores_that_float32_would_change(second, warned):
    table = PredictionTable.from_scores("ab", [1], [[1.0, second]])
    assert ("float32" in programs.program(table, "Keras")) == warned

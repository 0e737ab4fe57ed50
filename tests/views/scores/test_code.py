import contextlib
import io
import json
import subprocess
import sys

from hypothesis import given

from explainer.views.scores import programs
from explainer.views.scores.state import EXAMPLES, ScoresState
from tests.views.scores.strategies import boards

FOUR = {name: ScoresState(example.logits) for name, example in EXAMPLES.items()}


def printed_by(*sources):
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for source in sources:
            exec(source, names)
    return output.getvalue().strip()


def test_the_four_examples_report():
    fields = ("index", "label", "share", "same_as_logit_argmax", "correct")
    known = {
        "A": (0, "watermelon", 0.656849, True, True),
        "B": (0, "watermelon", 0.396933, True, True),
        "D": (0, "watermelon", 0.367396, True, True),
        "E": (1, "fried egg", 0.760228, True, False),
    }
    assert json.loads(programs.report(FOUR)) == {
        name: dict(zip(fields, row, strict=True)) for name, row in known.items()
    }


def test_the_script_needs_only_the_standard_library(tmp_path):
    (tmp_path / "script.py").write_text(programs.script(FOUR), encoding="utf-8")
    run = subprocess.run([sys.executable, "-I", "-S", tmp_path / "script.py"], capture_output=True, text=True)
    assert run.stdout.strip() == programs.report(FOUR)


@given(boards())
def test_script_and_notebook_print_the_report_whatever_the_labels(board):
    chosen = {"scores": board}
    cells = [cell["source"] for cell in json.loads(programs.notebook(chosen))["cells"]]
    assert printed_by(programs.script(chosen)) == printed_by(*cells) == programs.report(chosen)


def test_the_report_notices_when_rounding_ties_the_shares():
    report = json.loads(programs.report({"x": ScoresState((0.0, 1e-17), ("a", "b"), "b")}))["x"]
    assert (report["index"], report["same_as_logit_argmax"]) == (1, False)

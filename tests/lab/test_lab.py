"""The lab as a student gets it: written by the command, and run by a real kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from explainer.cli import main


def written(path, *options):
    assert main(["lab", str(path), *options]) == 0
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))


def test_the_solved_lab_runs_from_top_to_bottom_and_the_views_agree_with_it(tmp_path):
    text = printed(NotebookClient(written(tmp_path / "lab.ipynb", "--solutions"), timeout=600).execute())

    def found(pattern):
        return re.findall(pattern, text.replace("−", "-"))

    assert len(found(r"✓ \w+ is right")) == 9
    assert found(r"your shares: +(.*)") == found(r"the board's shares: +(.*)") == ["[0.8   0.146 0.054]"]
    assert "your accuracy: 0.667" in text
    assert "4 of 6 rows are right" in text
    assert found(r"after: .* mean loss (.*)") == found(r"The mean loss is ([\d.]+)\.")[1:2]
    assert found(r"after step +10: accuracy (.*?),") == ["100.0%"]  # the prose says so
    assert found(r"your logit: (.*)") == found(r"The logit is (.*?),")
    assert float(found(r"the largest difference in all 2,700: (.*)")[0]) < 1e-6
    assert found(r"test pictures: +accuracy (.*?),") == found(
        r"of 256 rows are right, so the accuracy is (.*)\."
    )


def test_the_students_lab_has_no_answers_and_stops_at_the_first_exercise(tmp_path):
    notebook = written(tmp_path / "lab.ipynb")
    source = "\n".join(cell.source for cell in notebook.cells)
    assert source.count("Write your code in place of the dots") == source.count("\ncheck(") == 9
    assert not re.search(r"solution|\*\*Answer|<!--|np\.eye\(", source)
    with pytest.raises(CellExecutionError, match=r"softmax is not right yet\. It returns"):
        NotebookClient(notebook, timeout=600).execute()


def test_a_students_work_is_not_overwritten_unasked(tmp_path, capsys):
    path = tmp_path / "lab.ipynb"
    path.write_text("an hour's work")
    assert main(["lab", str(path)]) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_text() == "an hour's work"
    assert written(path, "--force").cells


@pytest.mark.parametrize(
    ("name", "words"), [("lab", "lab.ipynb"), ("", "folder"), ("no/lab.ipynb", "Cannot write")]
)
def test_a_name_that_cannot_be_a_notebook_is_refused(tmp_path, capsys, name, words):
    assert main(["lab", str(tmp_path / name)]) == 2
    assert words in capsys.readouterr().err

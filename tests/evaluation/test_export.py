import csv
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.evaluation import export
from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question
from explainer.evaluation.reading.vocabulary import fold
from explainer.evaluation.table import PredictionTable, Scale
from tests.evaluation.reading.answering import fractions_within_reach

AWKWARD = ["=1+1", "'=x", "''", "-1", "@a", "+b", "NA", "1", "0", "1.0", "0.5", "true", "label", "name", "id"]
AWKWARD += ["total", "a,b", "a;b", 'a"b', "a\tb", "a", "A", "# a", "[1, 2]", "...", "_x", "pred", "a\n[1]"]
AWKWARD += ["[1]", "-100"]
names = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6
)


@st.composite
def tables(draw):
    classes = draw(st.lists(names, min_size=2, max_size=4, unique=True))
    rows, scale = draw(st.integers(1, 6)), draw(st.sampled_from(Scale))
    score = st.floats(min_value=-1.7e308) if scale == Scale.LOGITS else st.floats(1e-300, 1)

    def each_row(strategy):
        return st.lists(strategy, min_size=rows, max_size=rows)

    return PredictionTable.from_scores(
        classes,
        draw(each_row(st.integers(0, len(classes) - 1))),
        draw(each_row(st.tuples(*[score] * len(classes)))),
        draw(st.none() | each_row(names)),
        scale,
    )


def pairs_in(table):
    return [(table.classes[a], table.classes[b]) for a, b in zip(table.truth, table.predicted, strict=True)]


def contents(table, with_names=True):
    names = list(table.names) if table.names and with_names else None
    return table.classes, table.truth.tolist(), table.scores.tolist(), table.scale, names


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
@given(table=tables())
def test_a_table_reads_back_identically(write, table):
    assert contents(read_table(write(table)).table) == contents(table)


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
@given(st.lists(st.tuples(names, names), min_size=1, max_size=8))
def test_any_labels_read_back_with_no_question(write, pairs):
    classes = sorted({name for pair in pairs for name in pair})
    assume(len(set(map(fold, classes))) == len(classes))
    numbers = np.array([[classes.index(name) for name in pair] for pair in pairs])
    assert pairs_in(read_table(write(PredictionTable.from_labels(classes, *numbers.T))).table) == pairs


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
@pytest.mark.parametrize("classes", [("cat", "cats"), ("250", "31000"), ("-100", "NA"), ("1", "0")])
def test_labels_with_no_row_right_need_no_question(write, classes):
    table = PredictionTable.from_labels(classes, [0] * 12, [1] * 12, names=["a", "b", "c"] * 4)
    assert pairs_in(read_table(write(table)).table) == [classes] * 12


@pytest.mark.parametrize("name", ["mistakes.csv", "mistakes.xlsx", "mistakes.npz"])
def test_the_first_release_s_labels_with_no_row_right_need_no_question(name):
    table = read_table(Path(__file__).parent / "stored" / name).table
    assert pairs_in(table) == [("cat", "dog"), ("dog", "cat")] * 3


@pytest.mark.parametrize("added", [b"Total,3\n", b'"",""\n'])
def test_a_line_that_was_typed_under_a_download_is_no_example(added):
    reading = read_table(export.to_csv(PredictionTable.from_labels("ab", [0, 1, 1], [0, 1, 0])) + added)
    assert (reading.table.correct, len(reading.table), reading.left_out[0].rows) == (2, 3, 1)


def test_labels_that_differ_only_in_case_may_have_been_edited():
    download = export.to_csv(PredictionTable.from_labels(["cat", "Cat", "dog"], [0, 0, 2], [0, 1, 2]))
    assert fractions_within_reach(download) == [(3, 3), (2, 3)]


def test_the_same_headers_from_another_writer_are_no_download():
    frame = pd.DataFrame({"label": ["cat", "dog"] * 3, "predicted": ["dog", "cat"] * 3})
    frame.to_excel(workbook := io.BytesIO(), sheet_name="predictions", index=False)
    for content in (frame.to_csv(index=False).encode("utf-8-sig"), workbook.getvalue()):
        with pytest.raises(Question, match="No row is right"):
            read_table(content)


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
def test_labels_and_confidence_read_back(write):
    table = PredictionTable.from_labels(["=a", "b", "c"], [0, 1, 2], [0, 2, 2], confidence=[1, 1 / 3, 0.5])
    back = read_table(write(table)).table
    assert (back.classes, back.truth.tolist(), back.predicted.tolist()) == (
        table.classes,
        [0, 1, 2],
        [0, 2, 2],
    )
    assert back.confidence.tolist() == [1, 1 / 3, 0.5]


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
@pytest.mark.parametrize(
    ("scores", "scale"), [(np.eye(4) * 20, Scale.LOGITS), (np.eye(4) * 0.6 + 0.1, Scale.PROBABILITIES)]
)
def test_a_row_for_each_class_is_not_taken_for_a_confusion_matrix(write, scores, scale):
    table = PredictionTable.from_scores(list("abcd"), range(4), scores, scale=scale)
    assert contents(read_table(write(table)).table) == contents(table)


FORMULAS = PredictionTable.from_scores(["=1+1", "bébé"], [0, 1], [[0.1 + 0.2, -np.inf], [2, 1]], ["@x", "-y"])


def test_a_formula_stays_text():
    rows = list(csv.reader(io.StringIO(export.to_csv(FORMULAS).decode("utf-8-sig"))))
    assert [row[:2] for row in rows[1:]] == [["'@x", "'=1+1"], ["'-y", "bébé"]]
    sheet = openpyxl.load_workbook(io.BytesIO(export.to_xlsx(FORMULAS))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][1:3]] == [("=1+1", "s"), (0.1 + 0.2, "n")]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "npz"])
def test_stored_exports_still_open(extension):
    stored = read_table(Path(__file__).parent / "stored" / f"export.{extension}").table
    assert contents(stored) == contents(FORMULAS, extension != "npz")


def test_a_stored_npz_with_row_names_opens():
    assert contents(read_table(Path(__file__).parent / "stored" / "export-names.npz").table) == contents(
        FORMULAS
    )


def test_size_limit(monkeypatch):
    monkeypatch.setattr(export, "MAX_CELLS", {"csv": 4, "xlsx": 3})
    assert export.to_csv(FORMULAS)
    with pytest.raises(InputError, match="npz"):
        export.to_xlsx(FORMULAS)


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
def test_a_perfect_table_with_repeated_names_reads_back(write):
    truth = np.arange(24) % 3
    table = PredictionTable.from_scores(
        list("abc"), truth, np.eye(3)[truth] * 2, [f"{at}.png" for at in truth]
    )
    assert contents(read_table(write(table)).table) == contents(table)


@pytest.mark.parametrize("write", [export.to_csv, export.to_xlsx, export.to_npz])
@pytest.mark.parametrize("rows", [1, 8, 40])
@pytest.mark.parametrize("shift", [0, 1])
def test_a_download_needs_no_question_with_all_or_none_right(write, rows, shift):
    truth = np.arange(rows) % 3
    predicted = (truth + shift) % 3
    table = PredictionTable.from_scores(["cat", "dog", "no pet"], truth, 5.5 * np.eye(3)[predicted])
    assert read_table(write(table)).table.correct == (0 if shift else rows)

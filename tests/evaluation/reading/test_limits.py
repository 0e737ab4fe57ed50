import io
import zipfile

import numpy as np
import openpyxl
import pytest

from explainer.errors import InputError
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.reader import read_table


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("sources_of", "limit", "message"),
    [
        (lambda n: [b"label,pred\n" + b"a,a\n" * n], 1_000_000, "1,000,000 rows"),
        (lambda n: [npy(np.zeros(n, np.uint8))] * 2, 1_000_000, "1,000,000 rows"),
        (lambda n: [npy([0, 1]), npy(np.ones((2, n)))], 1000, "1,000 classes"),
        (
            lambda n: ["label,pred\n" + "".join(f"c{i},c0\n" for i in range(n))],
            1000,
            "1,000 classes",
        ),
        (lambda n: [npy(np.arange(n) % 1000), npy(np.full((n, 1000), -1, np.int8))], 60_000, "60,000,000"),
    ],
)
def test_at_a_limit_and_just_over(sources_of, limit, message):
    table = read_table(*sources_of(limit)).table
    assert limit in (len(table), len(table.classes))
    with pytest.raises(InputError, match=message):
        read_table(*sources_of(limit + 1))


def test_file_size(tmp_path, monkeypatch):
    path = tmp_path / "table.csv"
    path.write_bytes(b"label,pred\na,a\n")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_BYTES", path.stat().st_size)
        assert read_table(path).table.accuracy == 1
    with path.open("ab") as file:
        file.truncate(256 * 2**20 + 1)
    with pytest.raises(InputError, match="256 MB"):
        read_table(path)


def test_printed_values(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PRINTED_VALUES", 3)
    assert len(read_table("[0 1 0]", "[0 1 1]").table) == 3
    with pytest.raises(InputError, match="values for a printout"):
        read_table("[0 1 0 1]", "[0 1 1 1]")


def test_an_npy_header_that_promises_too_much():
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    )
    with pytest.raises(InputError, match="60,000,000 numbers"):
        read_table(file.getvalue())


def test_an_archive_that_would_unpack_too_far(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2**20 + 1))
    with pytest.raises(InputError, match="Unpacked"):
        read_table(file.getvalue())


def test_one_long_row_does_not_pad_all_the_others(monkeypatch):
    monkeypatch.setattr(limits, "MAX_NUMBERS", 100_000)
    with pytest.raises(InputError, match="100,000 numbers"):
        read_table("label,pred\n" + "a," * 200 + "\n" + "a,b\n" * 4000)


def test_a_workbook_with_one_far_off_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD2"] = "label", 1
    book.save(file)
    with pytest.raises(InputError, match="limit of 2,100 columns"):
        read_table(file.getvalue())


def test_a_table_long_keeps_every_row_in_its_place():
    rows = np.random.default_rng(0).integers(5, size=(45_000, 6)).tolist()
    lines = ["label,logit_0,logit_1,logit_2,logit_3,logit_4", *(",".join(map(str, row)) for row in rows)]
    table = read_table("\n".join(lines)).table
    scores = [row[1:] for row in rows]
    assert table.scores.tolist() == scores
    assert table.predicted.tolist() == [row.index(max(row)) for row in scores]

    lines[44_000] = "0,1,2,nan,3,4"
    with pytest.raises(InputError, match=r"Row 44,?000, column “logit_2”: the score is NaN"):
        read_table("\n".join(lines))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_JSON_MEGABYTES", 1, "1 MB for JSON"),
        ("MAX_JSON_VALUES", 99, "99 values"),
        ("MAX_ROWS", 9, "9 rows"),
    ],
)
def test_json_is_refused_before_it_is_parsed(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr("json.loads", lambda text: pytest.fail("parsed"))
    with pytest.raises(InputError, match=message):
        read_table(b'{"label": 1, "pred": 1}\n' * 50_000)


def test_a_workbook_is_refused_before_it_is_opened(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_CELLS", 1000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<c><v>1</v></c>" * 1001)
    with pytest.raises(InputError, match="1,000 cells"):
        read_table(file.getvalue())


def test_an_npz_is_limited_by_all_its_arrays_together(monkeypatch):
    monkeypatch.setattr(limits, "MAX_NUMBERS", 1000)
    file = io.BytesIO()
    np.savez_compressed(file, y_true=np.eye(30), y_pred=np.eye(30))
    with pytest.raises(InputError, match="1,000 numbers"):
        read_table(file.getvalue())

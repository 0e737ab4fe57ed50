import io
import json
import re
import shlex

import pytest

from explainer.cli import main
from tests.evaluation.reading.answering import HARD_CASES


@pytest.fixture
def run(tmp_path, capsys):
    def command(*texts, options=()):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return main(["accuracy", *map(str, paths), *options]), *capsys.readouterr()

    return command


def options_in(question):
    return [shlex.split(options) for options in re.findall(r"^  .*?: ('?--.*)$", question, re.MULTILINE)]


def test_json(run, cases):
    code, out, err = run(options=[str(cases / "tables" / "pets12_wide.xlsx"), "--json"])
    expected = {"accuracy": 0.75, "correct": 9, "rows": 12, "classes": ["cat", "dog", "bird"]}
    assert (code, err) == (0, "")
    assert json.loads(out).items() >= expected.items()


def test_the_report_says_how_it_read(run):
    _, out, _ = run("id,label,cat,dog\n7,cat,2,1\n9,dog,2,1.5")
    assert out.startswith("accuracy  1 / 2 = 0.5\n")
    assert "Scores: “cat”, “dog”." in out


@pytest.mark.parametrize(
    "texts",
    [
        ("[1, 2]", "[[2, 1], [1, 2]]"),
        ("[[2.5, 1], [1, 2]]", "[0, 1]"),
        ("['a b', 'c']", "[[2, 1], [1, 2]]"),
        ("label,a,b,loss\n" + "a,2,1,7.5\nb,1,2,8.5\n" * 2,),
        ("id,label\n1,a\n2,b", "id,pred\n7,a\n9,b"),
    ],
)
def test_a_question_names_the_options_that_answer_it(run, texts):
    code, out, err = run(*texts)
    assert (code, out) == (2, "")
    while answers := options_in(err):
        options = answers[0]
        err = run(*texts, options=options)[2]
    assert json.loads(run(*texts, options=[*options, "--json"])[1])["accuracy"] == 1


@pytest.mark.parametrize("name", HARD_CASES)
def test_tables_that_are_easy_to_misread(run, name):
    paths, expected = HARD_CASES[name]

    def fractions(options):
        code, out, err = run(options=[*map(str, paths), *options, "--json"])
        if code == 0:
            return [(json.loads(out)["correct"], json.loads(out)["rows"])]
        return [fraction for answer in options_in(err) for fraction in fractions(answer)]

    code, out, err = run(options=list(map(str, paths)))
    if "correct" in expected:
        assert code == 0 or expected["or_ask"], err
        assert (expected["correct"], expected["rows"]) in fractions([])
    else:
        assert (code, out, bool(options_in(err))) == (2, "", "ask" in expected), err


def test_a_question_shows_the_first_rows(run):
    _, _, err = run("tree,net\n0,0\n1,0\n1,1")
    assert err.startswith("Which column holds the true classes?\n\n    tree  net\n    0     0\n")


def test_the_report_lists_what_was_left_out(run):
    _, out, _ = run("label,pred,fold\n0,0,1\n-100,1,1\n1,0,2")
    assert "Left out\n  1 row: the true label is “-100”.\n  “fold”" in out


def test_columns_and_scale_can_be_chosen(run):
    options = ["--true", "b", "--score", "c", "--scale", "logits", "--json"]
    assert json.loads(run("a,b,c\n0,1,0.2\n0,1,0.3", options=options)[1])["accuracy"] == 1


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"label,pred\na,a\nb,a")))
    assert json.loads(run(options=["-", "--json"])[1])["accuracy"] == 0.5


def test_a_missing_file(run):
    code, _, err = run(options=["nowhere.csv"])
    assert (code, err.startswith("Cannot read nowhere.csv")) == (2, True)

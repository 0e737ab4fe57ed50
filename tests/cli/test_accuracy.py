import io
import json
import re
import shlex

import pytest

from explainer.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def command(*texts, options=()):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return main(["accuracy", *map(str, paths), *options]), *capsys.readouterr()

    return command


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
        ("label,a,b,size\n" + "a,2,1,7.5\nb,1,2,8.5\n" * 2,),
    ],
)
def test_a_refusal_names_the_options_that_fix_it(run, texts):
    code, out, err = run(*texts)
    assert (code, out, err.count("\n")) == (2, "", 1)
    options = shlex.split(re.search(r": (['-][^]]*)]", err)[1])
    assert json.loads(run(*texts, options=[*options, "--json"])[1])["accuracy"] == 1


def test_a_doubt_goes_to_standard_error(run):
    code, out, err = run("label,score\ncat,0.9\ndog,0.2", options=["--json"])
    assert (code, json.loads(out)["accuracy"]) == (0, 0)
    assert "--class=dog --class=cat" in err


def test_columns_and_scale_can_be_chosen(run):
    options = ["--true", "b", "--score", "c", "--scale", "logits", "--json"]
    assert json.loads(run("a,b,c\n0,1,0.2\n0,1,0.3", options=options)[1])["accuracy"] == 1


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"label,pred\na,a\nb,a")))
    assert json.loads(run(options=["-", "--json"])[1])["accuracy"] == 0.5


def test_a_missing_file(run):
    code, _, err = run(options=["nowhere.csv"])
    assert (code, err.startswith("Cannot read nowhere.csv")) == (2, True)

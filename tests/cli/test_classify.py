# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import json
import math
import subprocess
import sys

import numpy as np
import pytest

from explainer import features
from explainer.cli import main
from explainer.models.files import save_model
from explainer.models.model import Model
from explainer.models.shipped import pixel_model
from explainer.pictures.sketches import draw_sketch
from tests.network import network, network_dir  # noqa: F401
from tests.picture_files import encoded

HORSE, HUMAN = draw_sketch("horse", 0), draw_sketch("human", 0)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "horse.png").write_bytes(encoded(HORSE))
    (tmp_path / "human.png").write_bytes(encoded(HUMAN))
    (tmp_path / "notes.png").write_text("not a picture")


def classify(capsys, *words):
    assert main(["classify", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_pixel_model_is_the_default(capsys):
    model = pixel_model()
    for result, picture in zip(classify(capsys, "horse.png", "human.png"), (HORSE, HUMAN), strict=True):
        inputs = picture.reshape(100, 3, 100, 3, 3).mean(axis=(1, 3)).ravel() / 127.5 - 1
        logit = float(inputs @ model.weights[:, 0] + model.bias[0])
        assert list(result) == ["file", "label", "logit", "share"]
        assert result["logit"] == pytest.approx(logit, abs=1e-5)
        assert result["label"] == ("human" if logit > 0 else "horse")
        assert result["share"] == pytest.approx(1 / (1 + math.exp(-abs(logit))), abs=1e-5)


def test_the_pixel_model_needs_no_jax():
    code = (
        "import sys; from explainer.cli import main; "
        "sys.exit(main(['classify', 'horse.png']) or 'jax' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.startswith("horse.png: ")


def test_a_line_says_what_the_model_knows(capsys):
    assert main(["classify", "h*.png"]) == 0
    out, err = capsys.readouterr()
    assert [line.partition(":")[0] for line in out.splitlines()] == ["horse.png", "human.png"]
    assert "knows only horse and human, from 100 by 100 pixels. It must pick one" in err


def test_a_logit_of_zero_is_a_horse(capsys):
    save_model(Model(("horse", "human"), "pixels", 300, np.zeros((3, 1)), np.zeros(1)), "zero")
    assert classify(capsys, "human.png", "--model", "zero") == [
        {"file": "human.png", "label": "horse", "logit": 0, "share": 0.5}
    ]


def test_a_softmax_model_gives_every_logit(capsys):
    save_model(Model(("a", "b", "c"), "pixels", 300, np.zeros((3, 3)), np.array([0, 2, 1])), "abc")
    [result] = classify(capsys, "horse.png", "--model", "abc")
    assert (result["label"], result["logit"], result["labels"], result["logits"]) == (
        "b",
        2,
        list("abc"),
        [0, 2, 1],
    )
    assert result["share"] == pytest.approx(math.e**2 / (1 + math.e + math.e**2))


def test_features_after_importing_the_network(capsys, network_dir):
    assert not features.is_available()
    results = classify(
        capsys, "horse.png", "human.png", "--model", "features", "--network-from", str(network_dir)
    )
    assert [result["label"] for result in results] == ["horse", "human"]
    assert main(["classify", "--download-network"]) == 0
    assert "ready" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "at least one picture"),
        (["missing.png"], "missing.png"),
        (["notes.png"], "not a picture"),
        (["horse.png", "--model", "features"], "--download-network"),
        (["horse.png", "--model", "horse.png"], "not a model"),
        (["--network-from", "nowhere"], "nothing at"),
    ],
)
def test_bad_input_is_one_line(capsys, words, cause):
    assert main(["classify", *words]) == 2
    output = capsys.readouterr()
    assert cause in output.err and output.err.count("\n") == 1 and not output.out


def test_one_bad_picture_does_not_cost_the_others(capsys):
    assert main(["classify", "notes.png", "horse.png", "--json"]) == 2
    output = capsys.readouterr()
    assert [result["file"] for result in json.loads(output.out)] == [
        "horse.png"
    ] and "notes.png" in output.err

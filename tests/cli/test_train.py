import json

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from explainer.cli import main
from explainer.models.files import load_model
from explainer.pictures.sets import picture_set

QUICK = ["train", "--sketches", "--side", "10", "--epochs", "3"]


@pytest.mark.parametrize("engine", ["objax", "fast"])
def test_json_holds_the_saved_models_final_numbers(engine, tmp_path, capsys):
    assert main([*QUICK, "--engine", engine, "--json", "--out", str(tmp_path / "model")]) == 0
    printed = capsys.readouterr()
    result, model, sketches = json.loads(printed.out), load_model(tmp_path / "model"), picture_set("sketches")
    train, test = (model.logits(split.inputs(30))[:, 0] for split in (sketches.train, sketches.test))
    assert result["loss"] == pytest.approx(log_loss(sketches.train.labels, expit(train)), abs=1e-6)
    assert result["train_accuracy"] == np.mean((train > 0) == sketches.train.labels)
    assert result["test_accuracy"] == np.mean((test > 0) == sketches.test.labels)
    assert (result["engine"], result["trained_on"]) == (engine, "sketches")
    assert printed.err.count("Epoch") == 3


@pytest.mark.parametrize("engine", ["objax", "fast"])
def test_the_same_seed_gives_the_same_bytes(engine, tmp_path):
    def saved(seed):
        main([*QUICK, "--engine", engine, "--start", "random", "--seed", seed, "--out", str(tmp_path / "m")])
        return (tmp_path / "m").read_bytes()

    assert saved("1") == saved("1") != saved("2")


def test_options_change_a_preset(capsys):
    main([*QUICK, "--engine", "fast", "--json", "--preset", "tutorial", "--no-keep-short-batch"])
    recipe = json.loads(capsys.readouterr().out)["recipe"]
    assert (recipe["start"], recipe["keep_short_batch"], recipe["learning_rate"]) == ("random", False, 0.01)


def test_a_blow_up_is_explained(capsys):
    main([*QUICK, "--engine", "fast", "--learning-rate", "1000"])
    printed = capsys.readouterr().out
    assert "blew up" in printed
    assert "nan" not in printed


def test_the_default_recipe_on_the_real_pictures(real_data_dir, monkeypatch, capsys):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    assert main(["train", "--engine", "fast"]) == 0
    assert "203 of 256 test pictures right: 79.3% (95% interval 73.9% to 83.8%)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train"], "explainer dataset"),
        ([*QUICK, "--epochs", "0"], "epochs"),
        ([*QUICK, "--learning-rate", "nan"], "learning rate"),
        ([*QUICK, "--side", "7"], "--side"),
        ([*QUICK, "--out", "."], "is a folder"),
        ([*QUICK, "--out", "no/such/folder/model"], "no folder"),
        ([*QUICK, "--out", "x" * 250], "Cannot write"),
    ],
)
def test_a_refusal_is_one_line_before_any_training(words, message, capsys):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)

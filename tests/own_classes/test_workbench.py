# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import io
import json

import numpy as np
import pytest

from explainer.cli import main
from explainer.errors import InputError
from explainer.models import features, objax_training
from explainer.models.files import model_to_bytes, save_model
from explainer.models.model import Model
from explainer.own_classes.collection import Collection
from explainer.own_classes.explaining import explain
from explainer.own_classes.uploads import Upload
from explainer.own_classes.workbench import Workbench
from tests.network import network, network_dir  # noqa: F401
from tests.picture_files import sketch_file, zipped

FILES = {f"{kind}/{n}.png": sketch_file(kind, n) for kind in ("horse", "human", "mug") for n in range(4)}


def small_bench(files=FILES):
    bench = Workbench(Collection.empty())
    bench.add(bench.selected, [Upload.of("all.ZIP", zipped(files))])
    return bench


def test_the_sketches_are_learned_and_scored_only_on_unseen_pictures(monkeypatch):
    seen, train_by_epoch = [], objax_training.train_by_epoch
    monkeypatch.setattr(
        objax_training, "train_by_epoch", lambda x, *rest: seen.append(x) or train_by_epoch(x, *rest)
    )
    bench = Workbench()
    bench.train("pixels")
    result = bench.result("pixels")
    others = np.stack([e.pixels for e in bench.collection.examples if e not in result.held_out])
    assert (len(others), len(result.held_out), result.too_few) == (90, 30, [])
    np.testing.assert_allclose(
        np.sort(seen[0], axis=0), np.sort(others - others.mean(axis=0), axis=0), atol=1e-5
    )
    assert [e.name.split()[0] for e in result.held_out] == [
        result.model.labels[c] for c in result.true_classes
    ]
    assert result.model.about["test_correct"] == result.right.sum() > 20  # guessing gets 10


@pytest.mark.parametrize("kind", ["pixels", "features"])
def test_the_command_gives_the_held_out_logits_from_the_saved_model(kind, request, tmp_path, capsys):
    if kind == "features":
        request.getfixturevalue("network")
    bench = small_bench()
    bench.train(kind)
    result = bench.result(kind)
    assert result.too_few == ["horse", "human", "mug"] and result.model.about["train_accuracy"] == 1
    save_model(result.model, tmp_path / "model")
    for example, logits in zip(result.held_out, result.logits, strict=True):
        (tmp_path / "picture").write_bytes(FILES[example.name])
        assert (
            main(["classify", str(tmp_path / "picture"), "--model", str(tmp_path / "model"), "--json"]) == 0
        )
        assert json.loads(capsys.readouterr().out)[0]["logits"] == pytest.approx(logits, abs=1e-9)
    sums = explain(result.model, bench.trial.picture)
    np.testing.assert_allclose(sums.evidence + result.model.bias, sums.logits, atol=1e-5)


def test_features_are_computed_once_for_each_picture(network, monkeypatch):
    calls, run_network = [], features.run_network
    monkeypatch.setattr(features, "run_network", lambda resized: calls.append(1) or run_network(resized))
    bench = small_bench()
    bench.train("features")
    bench.add(bench.selected, [Upload.of("one more", sketch_file("horse", 9))])
    bench.train("features")
    assert len(calls) == len(FILES) + 1


def test_renaming_keeps_the_model_and_changing_pictures_makes_it_stale():
    bench = small_bench()
    bench.train("pixels")
    before = bench.model("pixels")
    bench.collection.rename(bench.collection.classes[2], "cup")
    bench.collection.add_class()
    assert bench.model("pixels").labels == ("horse", "human", "cup")
    np.testing.assert_array_equal(bench.model("pixels").weights, before.weights)
    assert not bench.result("pixels").is_stale(bench.collection)
    for change in (
        lambda: bench.remove_picture(bench.collection.examples[0].digest),
        lambda: bench.remove_class(bench.collection.classes[0]),
    ):
        change()
        assert bench.result("pixels").is_stale(bench.collection)
        bench.go_back()
        assert not bench.result("pixels").is_stale(bench.collection)


def test_starting_again_can_be_undone():
    bench = small_bench()
    bench.train("pixels")
    bench.start_again(with_sketches=True)
    assert bench.collection.is_just_sketches and not bench.model("pixels").weights.any()
    bench.go_back()
    assert len(bench.collection.examples) == 12 and bench.model("pixels").weights.any()


def test_one_picture_a_class_trains_but_claims_no_accuracy():
    bench = small_bench({name: FILES[name] for name in ["horse/0.png"]})
    with pytest.raises(InputError, match="at least 2 classes"):
        bench.train("pixels")
    bench.add(bench.collection.classes[1], [Upload.of("mug", FILES["mug/0.png"])])
    bench.train("pixels")
    assert bench.model("pixels").about["test_accuracy"] is None and not bench.result("pixels").held_out


def test_a_bad_zip_does_not_stop_the_files_beside_it():
    bench = Workbench()
    added = bench.add(bench.selected, [Upload.of("bad.zip", b"?"), Upload.of("a.png", FILES["mug/0.png"])])
    assert added.kept == 1 and "bad.zip is not a zip" in added.refusals[0]


@pytest.mark.parametrize(("labels", "inputs"), [("abcdefghijk", 512), ("a ", 512), ("ab", 511)])
def test_a_model_that_the_page_cannot_use_is_refused(labels, inputs):
    model = Model(tuple(labels), "features", None, np.zeros((inputs, len(labels))), np.zeros(len(labels)))
    bench = Workbench()
    with pytest.raises(InputError, match="another model"):
        bench.load(io.BytesIO(model_to_bytes(model)))
    assert bench.loaded is None

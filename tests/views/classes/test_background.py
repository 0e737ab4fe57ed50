# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import numpy as np
import pytest

from explainer import features
from explainer.views.classes import sketches
from explainer.views.classes.class_list import all_pictures
from explainer.views.classes.view import PAGE
from explainer.views.common.files import File
from explainer.views.common.work import Work
from tests.network import network, network_dir  # noqa: F401
from tests.picture_files import sketch_file
from tests.views.classes.using import FILES, add, add_zip, do, empty
from tests.views.visiting import opened, reopened


@pytest.fixture
def network_runs(network, monkeypatch):
    runs, feature_map = [], features.feature_map
    monkeypatch.setattr(features, "feature_map", lambda picture: runs.append(1) or feature_map(picture))
    return runs


def got_ready(state):
    while PAGE.ask(state, {"do": "get-ready"})["left"]:
        pass
    return do(state, "store-features")


def stored_digests(state):
    content = b"".join(file.content for file in state.features.batches)
    return {each.file.digest for each in all_pictures(state.classes) if each.file.digest.encode() in content}


def test_features_are_found_once_in_the_background_and_outlast_a_reload(network_runs):
    state = got_ready(add_zip(empty(), FILES))
    assert not network_runs and not state.features.batches
    state = got_ready(do(state, "choose", model="features"))
    assert len(network_runs) == len(FILES) and PAGE.show(state)["withoutFeatures"] == 0

    at_once = do(do(add_zip(empty(), FILES), "choose", model="features"), "train")
    network_runs.clear()
    assert do(reopened(PAGE, state), "train").model_file == at_once.model_file and not network_runs
    more = do(add(reopened(PAGE, state), {"one more": sketch_file("horse", 9)}), "train")
    assert len(network_runs) == 1 and more.features.batches[0] == state.features.batches[0]


def test_a_removed_picture_leaves_no_features_and_damaged_ones_are_found_again(network_runs):
    state = got_ready(do(add_zip(empty(), FILES), "choose", model="features"))
    digest = state.classes[0].pictures[0].file.digest
    fewer = do(state, "remove-picture", digest=digest)
    assert digest.encode() not in fewer.features.batches[0].content and len(stored_digests(fewer)) == 11
    assert do(state, "back-to-sketches").to_files() == {}

    files = {path: File(file.content) for path, file in state.to_files().items()}
    files["features/0001.safetensors"] = File(files["features/0001.safetensors"].content[:-9])
    damaged = opened(PAGE, "inputs=features", Work(files))
    assert PAGE.show(damaged)["withoutFeatures"] == len(FILES)
    assert got_ready(damaged).features == state.features


def test_the_sketches_train_on_features_with_no_network():
    state = do(opened(PAGE, "inputs=features"), "train")
    assert state.its_results().table.correct > 25 and not state.features.batches
    assert PAGE.show(state)["networkOffer"] and PAGE.show(state)["canTrain"]
    assert not PAGE.show(add(state, {"mine": sketch_file("horse", 90)}))["canTrain"]


def test_the_shipped_features_are_those_of_the_sketches(network):
    for picture in all_pictures(sketches.sketch_classes())[::13]:
        np.testing.assert_allclose(
            sketches.sketch_features()[picture.file.digest], picture.features(), atol=0.02
        )


def test_scenes_are_counted_as_training_would():
    def burst(state, seeds, start):
        frames = {f"{n}.jpg": sketch_file("mug", n) for n in seeds}
        return add(state, frames, taken=[start + at for at in range(len(seeds))])

    def scenes(state):
        return tuple(PAGE.ask(state, {"do": "count-scenes", "id": 0}).values())

    assert scenes(opened(PAGE)) == scenes(empty()) == (0, False)
    one = burst(empty(), [0, 1, 2], start=100)
    assert scenes(one) == scenes(burst(one, [3, 4, 5], start=105)) == (1, False)
    assert scenes(burst(one, [3, 4, 5], start=110)) == (2, True)

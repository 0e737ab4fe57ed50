# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import io
import json

import numpy as np
import pytest

from explainer.cli import main
from explainer.errors import InputError
from explainer.models import objax_training
from explainer.models.files import load_model, model_to_bytes
from explainer.models.model import Model
from explainer.models.shipped import pixel_model
from explainer.pictures.sketches import draw_sketch
from explainer.views.classes.class_list import all_pictures
from explainer.views.classes.view import PAGE
from explainer.views.common.work import Work
from tests.network import network, network_dir  # noqa: F401
from tests.picture_files import encoded, sketch_file
from tests.views.classes.using import FILES, add, add_zip, do, empty
from tests.views.visiting import opened, reopened, uploaded, words


@pytest.fixture(scope="module")
def trained():
    return do(add_zip(empty(), FILES), "train")


def saved_model(state):
    return PAGE.ask(state, {"do": "save-model"})["download"].file.content


def test_the_sketches_are_learned_and_scored_only_on_unseen_pictures(monkeypatch):
    seen, train_by_epoch = [], objax_training.train_by_epoch
    monkeypatch.setattr(
        objax_training, "train_by_epoch", lambda x, *rest: seen.append(x) or train_by_epoch(x, *rest)
    )
    state = do(opened(PAGE), "train")
    tested = {each.digest for each in state.result.tested}
    others = np.stack(
        [each.pixels() for each in all_pictures(state.classes) if each.file.digest not in tested]
    )
    assert (len(others), len(tested)) == (90, 30)
    centred = others - others.mean(axis=0)
    np.testing.assert_allclose(np.sort(seen[0], axis=0), np.sort(centred, axis=0), atol=1e-5)

    table, shown = state.its_results().table, PAGE.show(state)["test"]
    assert [name.split()[0] for name in table.names] == [table.classes[each] for each in table.truth]
    assert shown["correct"] == table.correct == state.model.about["test_correct"] > 20  # guessing gets 10
    assert shown["tooFew"] == [] and shown["interval"][0] < table.accuracy < shown["interval"][1]
    assert words(PAGE.tabs["Test pictures"](state)).count("✓") == table.correct


@pytest.mark.parametrize("kind", ["pixels", "features"])
def test_the_command_gives_the_page_s_logits_from_the_saved_model(kind, request, tmp_path, capsys):
    if kind == "features":
        request.getfixturevalue("network")
    state = do(do(add_zip(empty(), FILES), "choose", model=kind), "train")
    (tmp_path / "model").write_bytes(saved_model(state))

    def check(state, content):
        (tmp_path / "picture").write_bytes(content)
        main(["classify", str(tmp_path / "picture"), "--model", str(tmp_path / "model"), "--json"])
        logits = pytest.approx(json.loads(capsys.readouterr().out)[0]["logits"], abs=1e-9)
        assert [row["logit"] for row in PAGE.show(state)["trial"]["answer"]["rows"]] == logits
        return logits

    assert len(state.result.tested) == 3
    for tested in state.result.tested:
        assert list(tested.logits) == check(state, PAGE.show(state)["trial"]["picture"].content)
        state = do(state, "try-next")
    new = sketch_file("mug", 50)
    check(do(state, "try", file=uploaded("new.png", new)), new)


@pytest.mark.parametrize("inputs", ["features", "pixels"])
def test_a_live_frame_gets_the_answer_that_freezing_it_would(network, inputs):
    untrained = opened(PAGE, f"inputs={inputs}")
    trained = do(untrained, "train")
    frame = uploaded("camera.jpg", encoded(draw_sketch("mug", 7), "JPEG"))
    assert PAGE.ask(untrained, {"do": "look", "frame": frame}) == {"answer": None}
    frozen = PAGE.show(do(trained, "try", file=frame))["trial"]["answer"]
    assert PAGE.ask(trained, {"do": "look", "frame": frame}) == {"answer": frozen}


def test_the_same_pictures_give_the_same_model_after_a_reload_and_in_any_order(trained):
    assert saved_model(do(reopened(PAGE, trained), "train")) == saved_model(trained)
    renumbered = {name.replace("/0", "/9"): content for name, content in FILES.items()}
    assert saved_model(do(add_zip(empty(), renumbered), "train")) == saved_model(trained)


def test_a_camera_burst_is_never_tested_against_itself():
    state = empty()
    for number, kind in enumerate(["horse", "mug"]):
        frames = {f"{n}.jpg": sketch_file(kind, n) for n in range(8)}
        state = add(state, frames, to=number, taken=[100, 101, 102, 103, 200, 201, 202, 203])
    state = do(state, "train")
    for number in range(2):
        names = sorted(each.name[0] for each in state.result.tested if each.true_class == number)
        assert "".join(names) in ("0123", "4567")
    assert PAGE.show(state)["test"]["interval"] is None


def test_renaming_keeps_the_model_and_changing_pictures_makes_it_stale(trained):
    state = do(do(trained, "rename", id=trained.classes[2].id, name="cup"), "add-class")
    assert load_model(io.BytesIO(saved_model(state))).labels == ("horse", "human", "cup")
    np.testing.assert_array_equal(state.model.weights, trained.model.weights)
    assert state.its_results().table.classes[2] == "cup" and not state.its_results().is_stale
    for changed in (
        do(state, "remove-picture", digest=state.result.tested[0].digest),
        do(state, "remove-class", id=state.classes[0].id),
        add(state, {"new.png": sketch_file("mug", 9)}),
    ):
        assert changed.its_results().is_stale and PAGE.show(changed)["test"]["isStale"]
        assert "have changed" in words(PAGE.tabs["Test pictures"](changed))


def test_the_chosen_model_is_the_one_that_is_tried_and_saved_and_back_finds_the_other(trained):
    file = model_to_bytes(pixel_model(10))
    loaded = do(trained, "load-model", files=[uploaded("m.safetensors", file)])
    assert saved_model(loaded) == file
    assert [row["name"] for row in PAGE.show(loaded)["trial"]["answer"]["rows"]] == ["horse", "human"]
    assert saved_model(do(loaded, "choose", model="pixels")) == saved_model(trained)
    assert "Save the model" not in words(PAGE.tabs["Save and load"](do(loaded, "choose", model="features")))

    work = Work(loaded.to_files())
    assert saved_model(opened(PAGE, "", work)) == saved_model(trained)
    assert opened(PAGE, "model=file", work) == loaded and opened(PAGE, "model=file").chosen == "pixels"


def test_written_sums_add_up(trained):
    for state in trained, do(trained, "try-next"), do(trained, "try", file=uploaded("a", FILES["mug/0.png"])):
        for row in PAGE.show(state)["trial"]["answer"]["rows"]:
            evidence, sign, bias = row["sum"].replace("−", "-").split()
            assert float(evidence) + float(sign + bias) == pytest.approx(round(row["logit"], 2), abs=0.0051)


def test_one_picture_a_class_trains_but_claims_no_accuracy():
    state = add(empty(), {"horse": FILES["horse/0.png"]})
    with pytest.raises(InputError, match="at least 2 classes"):
        do(state, "train")
    state = do(add(state, {"mug": FILES["mug/0.png"]}, to=1), "train")
    assert state.its_results() is None and PAGE.show(state)["test"]["count"] == 0
    assert all(tab(state) for tab in PAGE.tabs.values())


def test_without_the_network_it_is_offered_and_no_other_model_answers(trained):
    shown = PAGE.show(do(trained, "choose", model="features"))
    assert "Download it" in words(shown["networkOffer"]) and not shown["trial"] and not shown["test"]


@pytest.mark.parametrize(("labels", "inputs"), [("abcdefghijk", 512), ("a ", 512), ("ab", 511)])
def test_a_model_that_the_page_cannot_use_is_refused(labels, inputs):
    model = Model(tuple(labels), "features", None, np.zeros((inputs, len(labels))), np.zeros(len(labels)))
    with pytest.raises(InputError, match="another model"):
        do(empty(), "load-model", files=[uploaded("m", model_to_bytes(model))])

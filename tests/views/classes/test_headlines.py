"""No score is shown without what it leaves out, and no model is called missing while it is there."""

import pytest

from explainer.models.files import model_to_bytes
from explainer.models.shipped import pixel_model
from explainer.views.classes.view import PAGE
from explainer.views.common.page import ONLY_THE_VIEW
from tests.picture_files import sketch_file
from tests.views.classes.using import FILES, add, add_zip, do, empty
from tests.views.visiting import opened, uploaded, words


@pytest.fixture(scope="module")
def with_one_burst():
    state = do(do(add_zip(empty(), FILES), "add-class"), "add-class")
    frames = {f"{n}.jpg": sketch_file("mug", 20 + n) for n in range(8)}
    return do(add(state, frames, to=3, taken=list(range(100, 108))), "train")


def test_a_class_that_was_never_tested_is_named_wherever_the_score_is(with_one_burst):
    shown = PAGE.show(with_one_burst)
    assert shown["test"]["untested"] == with_one_burst.its_results().untested == ["class 4"]
    assert shown["test"]["leftOut"] == ["class 5"] and shown["choices"]["pixels"] == "partly tested"
    assert "class 4: never tested" in words(PAGE.tabs["Test pictures"](with_one_burst))


def test_a_tested_model_has_results_whichever_model_is_chosen(with_one_burst):
    file = uploaded("m.safetensors", model_to_bytes(pixel_model(10)))
    other = do(with_one_burst, "choose", model="features")
    for state in other, do(with_one_burst, "load-model", files=[file]):
        assert state.its_results().model_name == "your model of pixels"
    for tab in "Test pictures", "Weights", "Save and load":
        assert "Your model of learned features is not trained yet" in words(PAGE.tabs[tab](other))


def test_a_model_with_no_test_is_not_called_untrained():
    state = add(add(empty(), {"horse": FILES["horse/0.png"]}), {"mug": FILES["mug/0.png"]}, to=1)
    assert "not trained" in state.why_no_results() and "is trained" in do(state, "train").why_no_results()


def test_work_made_names_what_would_be_lost_and_looking_is_no_step(with_one_burst):
    assert with_one_burst.work_made() == ("20 pictures",) and PAGE.show(with_one_burst)["ownPictures"] == 20
    assert do(opened(PAGE), "train").work_made() == empty().work_made() == ()
    assert do(empty(), "rename", id=0, name="cats").work_made() == ("your classes' names",)
    for action, details in {
        "try-next": {},
        "choose-class": {"id": 1},
        "choose": {"model": "features"},
    }.items():
        assert PAGE.undo_names[action] is ONLY_THE_VIEW
        assert do(with_one_burst, action, **details).to_files() == with_one_burst.to_files()

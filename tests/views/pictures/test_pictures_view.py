import math
import re
import sys
import zlib
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from explainer.links import Link, query_of
from explainer.models.shipped import pixel_model
from explainer.number_format import fixed
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES
from explainer.views.common.host import Host, current_host
from explainer.views.common.work import NO_WORK, Work
from explainer.views.pictures.arithmetic import sigmoid_tab, whole_sum_tab
from explainer.views.pictures.gallery import thumbnail_of
from explainer.views.pictures.influence import influence_tab
from explainer.views.pictures.names import named_picture
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.view import PAGE, edit, show
from explainer.views.scores.state import ScoresState
from tests.views.pictures.strategies import alterations, names
from tests.views.visiting import opened, uploaded, words

TRAINING = "set=sketches&side=10&epochs=20&threshold=1.25"


def after_training(query=TRAINING):
    return Work(elsewhere=lambda page: (Link.parse(query), Work()))


def written(text):
    return Decimal(text.replace("−", "-"))


def found(blocks, wanted):
    """Every block, at any depth, with that tag or control."""
    for block in blocks:
        if isinstance(block, dict):
            if wanted in (block.get("tag"), block.get("control")):
                yield block
            yield from found(block.get("children", []), wanted)


def table_rows(blocks):
    return [[words(cell) for cell in row["children"]] for row in found(blocks, "tr")][1:]


@pytest.mark.parametrize("side", SIDES)
def test_the_answer_is_the_tutorials_arithmetic(side):
    model, picture, block = pixel_model(side), named_picture("sketches:test:3"), 300 // side
    inputs = picture.reshape(side, block, side, block, 3).mean((1, 3)).ravel() / 127.5 - 1
    logit = float(inputs @ model.weights[:, 0] + model.bias[0])
    data = show(PicturesState("sketches:test:3", side))
    answer = data["now"]["answer"]
    assert answer.logit == pytest.approx(logit, abs=1e-5)
    assert answer.human_share == pytest.approx(1 / (1 + math.exp(-logit)), abs=1e-5)
    assert answer.predicted == ("human" if logit > 0 else "horse")
    assert data["model"]["title"] == f"The {side}×{side} pixel model"
    assert zlib.decompress(data["picture"]["pixels"].content) == picture.tobytes()


@given(names, st.sampled_from(SIDES), alterations)
@example("sketches:test:9", 30, Alteration())
def test_evidence_and_bias_add_up_to_the_logit_as_written(name, side, alteration):
    subject = PicturesState(name, side, alteration=alteration).subject
    answer = subject.answer
    evidence, bias, logit = (written(fixed(x, 4)) for x in (answer.evidence, answer.bias, answer.logit))
    assert evidence + bias == logit
    assert float(evidence) == pytest.approx(subject.explanation.evidence[0], abs=1e-4)
    assert float(bias) == pytest.approx(subject.model.bias[0], abs=5e-5)


@given(names, alterations)
def test_the_whole_sum_adds_up_as_written(name, alteration):
    state = PicturesState(name, 5, alteration=alteration)
    bias, *pixels, logit = table_rows(whole_sum_tab(state))
    so_far = written(bias[-1])
    for _, *terms, own, total in pixels:
        numbers = [[written(number) for number in re.split(" [×≈] ", term)] for term in terms]
        assert all(abs(value * weight - product) < Decimal("0.0003") for value, weight, product in numbers)
        assert sum(product for *_, product in numbers) == written(own)
        so_far += written(own)
        assert so_far == written(total)
    assert (len(pixels), so_far) == (25, written(logit[-1]))
    assert logit[-1] == fixed(state.subject.answer.logit, 4)


def test_a_picture_has_the_verdict_that_training_gave_it():
    from explainer.views.training.state import RunState

    work = after_training()
    results = RunState.from_link(*work.elsewhere("training")).its_results()
    moved_by_the_threshold = 0
    for index in range(40):
        data = show(opened(PAGE, f"picture=sketches:test:{index}&model=mine", work))
        answer = data["now"]["answer"]
        assert (answer.predicted == data["picture"]["trueClass"]) == results.right[index]
        moved_by_the_threshold += answer.logit > 0 and answer.predicted == "horse"
    assert moved_by_the_threshold
    assert data["model"]["threshold"] == 1.25
    assert data["model"]["title"] == "Your model (the run at epoch 20)"


def test_a_link_carries_the_run_to_a_tab_that_never_saw_it():
    own = opened(PAGE, "picture=sketches:test:4&model=mine", after_training())
    link = query_of(own.link_for_others())
    assert own.link_leaves_out() == []
    for work, title, choices in [
        (NO_WORK, "The link’s model", ["linked"]),
        (after_training("set=sketches&side=5&epochs=1"), "The link’s model", ["mine", "linked"]),
        (after_training(), "Your model", ["mine"]),
    ]:
        data = show(opened(PAGE, link, work))
        assert (data["now"], data["model"]["threshold"]) == (show(own)["now"], 1.25)
        assert data["model"]["title"] == f"{title} (the run at epoch 20)"
        assert data["choices"]["models"][2:] == choices
    mine = edit(
        opened(PAGE, link, after_training("side=5&epochs=1")), {"do": "model", "model": "mine", "side": 10}
    )
    assert show(mine)["model"]["title"] == "Your model (the run at epoch 1)"


def test_only_pictures_that_push_are_listed_as_pushing():
    state = opened(PAGE, "picture=mug&model=mine", after_training("set=sketches&side=5&epochs=3&pictures=4"))
    blocks = influence_tab(state)
    assert "4 of them push" in words(blocks[0])
    for_horse, for_human = (
        [written(card["children"][1]) for card in found([column], "a")] for column in blocks[1]["children"]
    )
    assert len(for_horse + for_human) == 4
    assert max(for_horse) < 0 < min(for_human)


@pytest.mark.parametrize("index", range(6))
def test_scores_opens_with_the_same_share_and_verdict_or_not_at_all(index):
    query = f"picture=sketches:test:{index}&model=mine"
    assert not list(found(sigmoid_tab(opened(PAGE, query, after_training())), "a")), "Scores has no threshold"
    state = opened(PAGE, query, after_training("set=sketches&side=10&epochs=20"))
    (link,) = found(sigmoid_tab(state), "a")
    board = ScoresState.from_link(Link.parse(link["attributes"]["href"].partition("?")[2]))
    assert board.decide().shares[1] == pytest.approx(state.subject.answer.human_share)
    assert board.decide().label == state.subject.answer.predicted


def test_a_huge_logit_has_readable_exponentials():
    work = after_training("set=sketches&side=10&epochs=5&rate=1000")
    states = [opened(PAGE, f"picture=empty&model=mine&brighten={light}", work) for light in (0, -255)]
    state = max(states, key=lambda state: state.subject.answer.logit)
    assert state.subject.answer.logit > 800
    assert table_rows(sigmoid_tab(state))[1][-1].startswith("1.0000 ÷ 1.0000")


def test_the_pushes_add_up_to_the_logit_as_written():
    state = opened(PAGE, "picture=sketches:test:4&model=mine", after_training())
    blocks = influence_tab(state)
    *terms, logit = map(written, re.findall(r"−?\d+\.\d{4}", words(blocks[0])))
    assert sum(terms) == logit == written(fixed(state.subject.answer.logit, 4))
    assert abs(terms[-1] - Decimal(float(state.subject.model.bias[0]))) < 0.001
    assert len(list(found(blocks, "img"))) == 12


def test_switching_to_five_by_five_says_that_it_is_another_model():
    state = opened(PAGE, "picture=mug&model=mine", after_training())
    blocks = whole_sum_tab(state)
    assert "Your model (the run at epoch 20) adds up 300 terms" in words(blocks)
    assert "It is another model" in words(blocks)
    (button,) = found(blocks, "button")
    assert show(edit(state, button["message"]))["model"]["title"] == "The 5×5 pixel model"


@pytest.mark.parametrize(
    ("query", "excuse"),
    [
        ("model=features", "Learned features are not here yet, so this is the pixel model"),
        ("model=mine", "no model from Training"),
        ("model=mine&run=model%3Dfile", "cannot carry a model file"),
        ("picture=upload", "Upload it again"),
        ("picture=real:test:3", "the data set is not here"),
    ],
)
def test_what_a_link_came_without_is_named_and_not_lit(query, excuse):
    data = show(opened(PAGE, query, NO_WORK))
    assert excuse in words(data["notices"])
    assert (data["choices"]["model"], data["model"]["title"]) == ("pixels", "The 100×100 pixel model")
    assert data["gallery"]["chosen"] == "sketches:test:2"


def test_turning_the_strip_reaches_every_picture_and_turns_back():
    state, seen = PicturesState("shortcut:test:0"), []
    for _ in range(14):
        gallery = show(state)["gallery"]
        seen += [name for name, *_ in gallery["strip"]]
        state = PicturesState(gallery["later"])
        assert show(PicturesState(show(state)["gallery"]["earlier"]))["gallery"]["strip"] == gallery["strip"]
    assert seen == [f"shortcut:test:{index}" for index in range(80)]


def test_a_picture_shrinking_to_numbers_gives_no_outcome_away():
    data = show(PicturesState("sketches:test:2", 5), parts=("pixels", "sizes", "trace"))
    assert not {"model", "now", "before"} & data.keys()
    assert data["picture"]["trueClass"] is None
    assert not data["choices"]["tested"]
    assert not np.any([accuracy for _, accuracy in data["choices"]["sides"]])


def test_the_static_site_offers_nothing_that_needs_the_full_app(monkeypatch):
    state = opened(PAGE, "picture=sketches:test:200&open=filter")
    thumbnail_of.cache_clear()
    show(state)  # draws the sketches, which the static site comes with
    thumbnail_of.cache_clear()
    monkeypatch.setitem(sys.modules, "PIL", None)
    entered = current_host.set(Host(is_full_app=False))
    try:
        state = edit(state, {"do": "pixels", "pixels": uploaded("pixels", bytes(270_000))})
        data = show(replace(state, picture="sketches:test:200"))
        blocks = [*data["notices"], *(block for tab in PAGE.tabs.values() for block in tab(state))]
    finally:
        current_host.reset(entered)
    assert "The real data set needs the full app" in words(blocks)
    assert not list(found(blocks, "ask"))


def test_an_upload_that_the_first_store_kept_unanswered_opens_whole():
    pixels, whole = uploaded("pixels", bytes(270_000)), uploaded("", b"a small copy")
    photo = edit(
        opened(PAGE, ""), {"do": "pixels", "pixels": pixels, "whole": whole, "size": [800, 600]}
    ).photo
    assert (photo.title, photo.whole.content) == ("the centre of your 800×600 picture", b"a small copy")

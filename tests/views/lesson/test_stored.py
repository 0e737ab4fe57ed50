"""Lesson files and links as people have stored them. Add to these; never change one."""

from pathlib import Path

import pytest

from explainer.views.lesson.lesson import Stop
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.markup import plain
from explainer.views.lesson.view import PAGE
from tests.views.visiting import opened, reopened, words

FIRST_EDITION = read_lesson(Path(__file__).parent / "stored" / "format-1.toml")
FINISHED = (
    "step=16&answers=pixels.1,more-pixels.2,threshold.2,unknown.0,training.2,shortcut.1,softmax.3,half.1,"
    "add-ten.1,temperature.1,argmax.3,tie.2,confidence.2,imbalance.1,loss.2&solved=half,tie"
)


@pytest.mark.parametrize("file", [None, "format-1.toml"])
def test_a_finished_first_edition_keeps_its_answers_and_challenges(file, teach):
    if file:
        teach(file)
    state = opened(PAGE, FINISHED)
    record = PAGE.show(reopened(PAGE, state))["record"]
    rows = record["chapters"][0]["rows"] if file else record["former"]
    assert [row["solved"] is None for row in rows] == [step.challenge is None for step in FIRST_EDITION.steps]
    assert [row["title"] for row in rows] == [step.title for step in FIRST_EDITION.steps]
    assert [row["right"] for row in rows] == [False, True, False, None, *[True] * 4, False, *[True] * 6]
    assert (rows[2]["said"], rows[2]["truth"]) == ("Horse: 0.35 is under 0.5", "Human")
    assert [row["title"] for row in rows if row["solved"]] == ["What does it take to win?", "An exact tie"]


@pytest.mark.parametrize("number", range(1, 16))
def test_a_step_number_leads_to_the_same_view_in_the_same_state(number):
    former = FIRST_EDITION.steps[number - 1]
    query = former.then or former.state
    state = opened(PAGE, f"step={number}&view=%3F{query.replace('&', '%26')}")
    assert state.step.view == former.view
    assert state.view == f"?{query}"
    assert PAGE.show(state)["step"]["stage"]


def test_every_step_of_a_format_1_file_opens_and_its_texts_stay_plain(teach, tmp_path):
    text = (Path(__file__).parent / "stored" / "format-1.toml").read_text("utf-8")
    (tmp_path / "old.toml").write_text(text.replace("The model sees only", "**$5** {1, 2} [a](b)"), "utf-8")
    teach(tmp_path / "old.toml")
    state = opened(PAGE)
    assert words(PAGE.show(state)["step"]["text"]).startswith("**$5** {1, 2} [a](b) pixels.")
    replies = []
    while state.screen == "step":
        outcome = PAGE.show(state)["step"]["outcome"]
        replies += [words(outcome["replies"])] if outcome else []
        state = PAGE.edit(state, {"do": "forward"})
    assert len(replies) == 15
    assert "20.09 ÷ 22.80 ≈ 88.1%" in replies[6]


def test_a_format_1_step_keeps_its_results_back_until_the_answer(teach):
    teach("format-1.toml")
    for name, result in {"softmax": "shares", "threshold": "share", "imbalance": "predicted"}.items():
        asking, answered = (PAGE.show(opened(PAGE, f"at={name}&again={again}")) for again in ("ask", "1"))
        assert result not in asking["step"]["stage"]["data"]["parts"]
        assert result in answered["step"]["stage"]["data"]["parts"]


def test_format_2(teach):
    teach("format-2.toml")
    state = opened(PAGE, "at=gap~2&route=short&answers=gap.2,gap~1.4,tie.-&solved=tie")
    assert state.answers == {Stop("gap"): "2", Stop("gap", 1): "4", Stop("tie"): "-"}
    assert state.problem.chosen == {"a": 5, "b": -1}


def test_a_link_into_the_built_in_lesson_keeps_its_numbers():
    state = opened(PAGE, "at=by-hand~1&answers=by-hand.33.3,one-hot.001-100-001-100,place-line.-4_2_0")
    assert [state.was_right(stop) for stop in state.answers] == [False, True, True]
    assert state.problem.chosen == {"a": -1, "b": 2, "c": 2}


def test_format_3(teach):
    teach("format-3.toml")
    state = opened(PAGE, "at=power&answers=power.0.12&open=text&showing=1&own=at%3Dsteps%26answers%3Dpower.1")
    assert plain(PAGE.show(state)["step"]["text"]) == "Here e^z is e^(−2), and σ(z) = 1 ÷ (1 + e^(−z))."
    assert (state.was_right(state.at), state.own_progress().was_right(state.at)) == (True, False)
    state = PAGE.edit(state, {"do": "next"})
    assert PAGE.show(state)["step"]["stage"]["presses"] == ("Take a step", "Take a step")
    assert PAGE.edit(state, {"do": "next"}).screen == "record"

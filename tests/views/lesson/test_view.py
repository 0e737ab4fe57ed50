from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer import InputError
from explainer.links import Link
from explainer.views.common.quantities import a_count
from explainer.views.common.view import Part, View
from explainer.views.lesson import source
from explainer.views.lesson.lesson import Stop
from explainer.views.lesson.view import PAGE
from explainer.views.pages import page_named
from tests.views.lesson.strategies import messages
from tests.views.visiting import opened, reopened, words


def after(state, *actions):
    for action in actions:
        message = {"do": action} if isinstance(action, str) else action
        state = PAGE.edit(state, {"at": str(state.at), **message})
    return state


def answer(text):
    return {"do": "answer", "answer": text}


def rows(state):
    record = PAGE.show(after(state, {"do": "go", "screen": "record"}))["record"]
    return {row["title"]: row for chapter in record["chapters"] for row in chapter["rows"]}


@pytest.mark.parametrize(("route", "minutes"), [("whole", 50), ("short", 20)])
def test_page_down_alone_walks_a_route_and_reveals_each_question(route, minutes):
    state, seen = opened(PAGE, f"route={route}"), []
    while state.screen == "step":
        seen += [] if state.step in seen else [state.step]
        state = after(state, "forward")
    assert sum(step.minutes for step in seen) == pytest.approx(minutes, abs=5)
    assert not any(step.extra for step in seen)
    assert [stop.id for stop in state.answers] == [step.id for step in seen if step.question]
    assert state.screen == "record"


def test_next_never_reveals():
    assert after(opened(PAGE), "next", "next", "next").answers == {}


def test_a_first_answer_stays_first():
    state = after(opened(PAGE, "at=highest"), answer("2"), "reset")
    assert state.is_open
    state = after(state, answer("3"))
    assert PAGE.show(state)["step"]["outcome"]["right"]
    assert (rows(state)["Logits below zero"]["said"], rows(state)["Logits below zero"]["right"]) == (
        "fried egg",
        False,
    )


def test_an_answer_that_was_shown_cannot_become_a_first_answer():
    state = after(opened(PAGE, "at=highest"), "forward", "reset", answer("3"))
    assert rows(state)["Logits below zero"]["right"] is None


def test_a_missed_idea_comes_back_with_other_numbers_at_the_end_of_its_chapter(teach):
    teach("format-2.toml")
    assert after(opened(PAGE, "at=gap"), answer("4"), "next").at == Stop("tie")
    state = after(opened(PAGE, "at=gap"), answer("2"))
    assert words(PAGE.show(state)["step"]["outcome"]["replies"]).startswith("That adds them.")
    state = after(state, "next")
    assert (state.at, state.is_open) == (Stop("gap", 1), True)
    a, b = state.problem.chosen.values()
    assert (a, b) != (3, -1)
    state = after(state, answer(str(a - b)), "next")
    assert state.at == Stop("tie")
    assert (rows(state)["A gap"]["right"], rows(state)["A gap"]["rightLater"]) == (False, True)


def test_practice_goes_on_from_its_own_step():
    state = after(opened(PAGE, "at=by-hand"), "forward", "another", "forward", "another")
    assert (state.at, state.is_open) == (Stop("by-hand", 3), True)
    assert after(state, "next").at == Stop("raise-all")


@pytest.mark.parametrize("typed", ["42.2", " 42,2 % ", "0.422", "42"])
def test_a_percentage_as_people_type_it(typed):
    assert after(opened(PAGE, "at=by-hand"), answer(typed)).was_right(Stop("by-hand"))


@pytest.mark.parametrize("typed", ["", "a lot", "1/4", "inf", "1e300"])
def test_what_is_no_number_is_refused_and_uses_up_no_answer(typed):
    with pytest.raises(InputError, match="Type one number"):
        after(opened(PAGE, "at=by-hand"), answer(typed))


def test_a_view_is_locked_until_its_question_is_answered_and_a_late_edit_misses_the_next_step():
    step = {"do": "view", "message": {"do": "step"}}
    locked = opened(PAGE, "at=error")
    assert after(locked, step) == locked
    assert after(locked, "forward", step).view
    assert not after(locked, "forward", "forward", {**step, "at": "error"}).view


def test_looking_at_a_picture_is_not_placing_the_line():
    state = after(opened(PAGE, "at=place-line"), {"do": "view", "message": {"do": "pick", "index": 3}})
    assert state.view
    assert not PAGE.show(state)["step"]["stage"]["isMoved"]
    assert after(state, "forward").answers == {Stop("place-line"): "-"}


@pytest.mark.parametrize(("here", "then"), [("sigmoid", "sigmoid"), ("mug", "logit")])
def test_choosing_a_route_keeps_the_place_if_it_is_on_that_route(here, then):
    assert after(opened(PAGE, f"at={here}&screen=contents"), {"do": "route", "short": True}).at.id == then


def test_a_solved_challenge_stays_solved_until_starting_again():
    state = after(opened(PAGE, "at=first-step"), {"do": "view", "message": {"do": "step"}}, "reset")
    assert (state.solved, state.view) == ({"first-step"}, "")
    assert after(state, "start-again") == opened(PAGE)


def test_a_lecturers_link_shows_their_step_and_neither_gives_nor_takes_answers():
    lecturer = after(opened(PAGE, "at=shares&answers=highest.2&solved=logit"), answer("75"))
    link = lecturer.link_for_others()
    assert link == {"at": "shares", "again": "-"}
    learner = PAGE.state.from_link(Link(link)).arriving_after(opened(PAGE, "answers=highest.3"))
    assert (learner.answers, learner.is_open) == ({Stop("highest"): "3"}, False)


def test_the_records_link_opens_the_same_record_over_anothers():
    record = opened(PAGE, "screen=record&answers=highest.2,shares.88&solved=logit")
    arrived = PAGE.state.from_link(Link(record.link_for_others()))
    own = opened(PAGE, "at=equal&answers=highest.3")
    shown = arrived.arriving_after(own)
    assert shown.link_for_others() == record.to_link()
    assert PAGE.edit(shown, {"do": "own"}) == own
    another = opened(PAGE, "answers=equal.1").arriving_after(shown)
    assert another.own_progress() == own == own.arriving_after(another), "as by Back"
    assert arrived.arriving_after(opened(PAGE, "answers=highest.2")) == record, "it holds all of theirs"


def test_an_extra_is_walked_only_by_those_who_open_it():
    assert after(opened(PAGE, "at=your-turn"), "next").screen == "record"
    assert after(opened(PAGE, "at=heat&route=short"), "next").at == Stop("trust")
    assert "Can you trust a share?" not in rows(opened(PAGE))
    assert "Can you trust a share?" in rows(after(opened(PAGE, "at=trust"), answer("80")))


def test_a_showing_starts_clean_and_its_answers_reach_no_record():
    own = after(opened(PAGE, "at=highest&solved=logit"), answer("2"))
    showing = after(own, "present")
    assert (showing.at, showing.is_open, showing.solved) == (own.at, True, set())
    showing = reopened(PAGE, after(showing, answer("3"), {"do": "go", "to": "shares"}, answer("75")))
    assert showing.work_made() == own.work_made() == ["1 lesson answer"]
    assert "answers" not in after(showing, {"do": "go", "screen": "record"}).link_for_others()
    second = after(showing, {"do": "present", "fromStart": True})
    assert (second.at, second.answers) == (Stop("logit"), {})
    for each in (showing, second):
        ended = after(each, "own").after_undoing([Link(showing.to_link())])
        assert (ended.at, ended.answers, ended.solved) == (each.at, own.answers, own.solved)


def test_back_and_a_chapters_link_stay_in_the_showing():
    start = after(opened(PAGE, "at=highest"), "present")
    showing = after(start, answer("3"), "next")
    for arrival in (start, opened(PAGE, "at=penalty")):
        arrived = arrival.arriving_after(showing)
        assert (arrived.at, arrived.answers, arrived.is_showing) == (arrival.at, showing.answers, True)
    assert after(showing.arriving_after(opened(PAGE)), "own").answers == {}, (
        "an address copied off a projector"
    )
    assert showing.work_made() == []


def test_a_link_that_was_prepared_for_a_lecture_opens_as_it_was():
    prepared = opened(PAGE, "at=shares&again=-&view=%3Flogits%3D1,2")
    assert (after(prepared, "present").view, after(prepared, "present").is_open) == (prepared.view, False)


def test_a_view_that_a_page_declares_can_be_taught_with_no_other_change(monkeypatch, teach, tmp_path):
    @dataclass(frozen=True)
    class Dial:
        turns: int

        def to_link(self):
            return {"turns": str(self.turns)}

    dial = View(
        "dial/view",
        read=lambda link: Dial(link.integer("turns", 0, 0, 9)),
        show=lambda state, parts: {"turns": state.turns, "parts": parts},
        quantities=lambda state: {"turns": a_count(lambda: state.turns)},
        edit=lambda state, _: Dial(state.turns + 1),
        parts={"needle": Part.USUAL, "reading": Part.USUAL | Part.RESULT},
        main_action="Turn",
    )
    monkeypatch.setitem(page_named("scores").views, "dial", dial)
    (tmp_path / "dial.toml").write_text(
        """format = 3
        [[step]]
        id = "dial"
        title = "A dial"
        view = "dial"
        state = "turns=2"
        text = "Look."
        question = "How many?"
        guess = { kind = "number", truth = "turns", within = 0.1, reply = "{turns}" }
        challenge = { task = "Turn it.", hint = "Once.", goal = ["turns > start_turns"] }"""
    )
    teach(tmp_path / "dial.toml")
    assert PAGE.show(opened(PAGE))["step"]["stage"]["data"] == {"turns": 2, "parts": ("needle",)}
    state = after(opened(PAGE), answer("2"), {"do": "view", "message": {"do": "turn"}})
    assert (state.was_right(state.at), state.solved) == (True, {"dial"})
    assert PAGE.show(state)["step"]["stage"]["presses"] == ("Turn",)


def test_notes_are_sent_only_when_asked_for(teach):
    teach("format-2.toml")
    assert "lecturer" not in repr(PAGE.show(opened(PAGE)))
    assert words(PAGE.ask(opened(PAGE), {"do": "notes"})["notes"]) == "For the lecturer's eyes."


def test_a_link_from_before_the_file_was_edited_keeps_what_it_can():
    state = opened(PAGE, "at=gone&answers=gone.1,highest.9,equal.2,logit~3.1&solved=gone,logit")
    assert (state.screen, state.answers, state.solved) == ("contents", {Stop("equal"): "2"}, {"logit"})


@pytest.mark.parametrize("query", ["step=0", "step=99", "answers=tie", "screen=x", "step=7&view=logits%3Dx"])
def test_a_damaged_link_is_refused(query):
    with pytest.raises(InputError, match="should be"):
        opened(PAGE, query)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(messages, max_size=12))
def test_the_link_holds_everything_and_only_starting_again_changes_a_first_answer(sent):
    state = opened(PAGE)
    for message in sent:
        try:
            before, state = state, after(state, {**message, "at": str(state.at)})
        except InputError:
            continue
        assert reopened(PAGE, state) == state
        assert message["do"] == "start-again" or before.answers.items() <= state.answers.items()
        assert PAGE.show(state)[state.screen]


def test_the_static_site_reads_back_the_same_lesson(monkeypatch, tmp_path):
    checked = source.current_lesson()
    for name, content in source.lesson_for_the_site().items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr(source, "ASSETS", tmp_path)
    assert source.current_lesson() is not checked
    assert repr(source.current_lesson()) == repr(checked)

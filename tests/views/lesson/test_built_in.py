"""The built-in lesson says true things, explains its words, and keeps its answers back."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from explainer.views.lesson import markup, state
from explainer.views.lesson.goals import all_hold
from explainer.views.lesson.lesson import BUILT_IN
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import SHOWN, fresh_problems, question_of
from explainer.views.lesson.view import PAGE
from tests.views.lesson.answering import ANSWERS
from tests.views.lesson.terms import ROUTES, unexplained_in
from tests.views.visiting import opened

LESSON = read_lesson(BUILT_IN)
QUESTIONS = [step.id for step in LESSON.steps if step.question]


def problem(name):
    return first_problem(LESSON.by_id[name])


# What each step's words take for granted about its view's numbers.
CLAIMS = {
    "highest": ["logit < 0", "lowest != label"],
    "equal": ["tied = 2", "verdict = wrong-by-tie"],
    "shares": ["plain_share = 75%", "share > 85%"],
    "raise-all": ["share > 62.85%", "share < 62.86%", "before_share > 62.85%", "before_share < 62.86%"],
    "place-line": ["mistakes = 0", "before_mistakes > 4", "width_weight < 0", "height_weight > 0"],
    "weigh": ["inputs = 75"],
    "moved": ["before_horse_share > 80%", "label = human"],
    "mug": ["human_share > 75%"],
    "no-error": ["error > 0", "error < 0.05"],
    "matching": ["accuracy_0 = 1", "accuracy_2 = 0"],
    "rare": ["rows = 10", "accuracy = 80%", "baseline = 70%", "accuracy_1 > 33%", "accuracy_1 < 34%"],
    "test-pictures": ["train_accuracy = 100%", "test_accuracy > 50%", "test_accuracy < 57%"],
    "ground": ["before_test_accuracy > 97%", "test_accuracy < 10%"],
    "slope": ["slope > 0", "direction = left", "rate = 5", "loss_after < loss"],
    "too-far": ["loss_after > loss"],
    "line-fails": ["mistakes = fewest_mistakes", "mistakes = 5", "before_mistakes > 6"],
    "filter": ["weights = 147", "response < 1"],
    "filter-moved": ["average_change < 2%", "before_human_share < 20%", "human_share > 50%"],
    "heat": ["correct = no"],
    "trust": ["claimed_90 > 99%", "right_90 < 82%", "count_90 > 200"],
    "fewer-pixels": ["accuracy <= before_accuracy", "inputs = 30000", "before_inputs = 75"],
    "features": ["inputs = 512", "accuracy > 98%"],
}


@pytest.mark.parametrize("name", CLAIMS)
def test_the_words_agree_with_the_numbers(name):
    assert [claim for claim in CLAIMS[name] if not all_hold([claim], problem(name).quantities)] == []


def test_the_overfitted_run_has_a_test_loss_that_rises_while_its_training_loss_falls():
    scores = problem("test-pictures").after.run().scores
    assert (np.diff([score.loss for score in scores]) < 0).all()
    assert (np.diff([score.test_loss for score in scores[5:]]) > 0).all()
    assert scores[-1].test_loss > 1.5 * scores[0].test_loss


def test_the_loss_falls_with_each_epoch():
    assert (np.diff([score.loss for score in problem("epochs").after.run().scores]) < 0.01).all()


def test_the_sum_on_the_picture_adds_up_as_written():
    text = problem("weigh").fill("{evidence:4} {bias:4} {logit:4}").replace("−", "-")
    evidence, bias, logit = map(float, text.split())
    assert evidence + bias == pytest.approx(logit)


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_right_answer_is_right_and_a_wrong_one_gets_a_reply_to_its_belief(name):
    question = question_of(problem(name))
    right, wrong = map(question.judge, ANSWERS[name])
    assert (right.right, len(right.replies)) == (True, 1)
    assert wrong.right is False
    assert wrong.replies != right.replies or name == "slope", "which has only one other answer"


@pytest.mark.parametrize("name", [name for name in QUESTIONS if LESSON.by_id[name].vary])
def test_fresh_problems_have_other_numbers_and_other_answers(name):
    problems = list(islice(fresh_problems(LESSON.by_id[name]), 8))
    assert len({str(each.chosen) for each in (problem(name), *problems)}) == len(problems) + 1 >= 4
    assert len({question_of(each).judge(SHOWN).truth for each in problems}) > 1


def test_no_one_answer_passes_more_than_three_of_the_ten_bars():
    bars = [each for each in map(question_of, map(problem, QUESTIONS)) if each.kind == "bar"]
    assert len(bars) == 10
    assert max(sum(bar.judge(str(hedge)).right for bar in bars) for hedge in range(101)) <= 3


THREE = "&label=watermelon&label=fried egg&label=mug"
# For each challenge, a solution and a near miss.
ATTEMPTS = {
    "logit": (f"logits=2,0.5,3{THREE}", f"logits=2,0.5,2{THREE}"),
    "true-class": (
        f"logits=0,0.5,-1{THREE}&reference=watermelon",
        f"logits=2,3,-1{THREE}&reference=watermelon",
    ),
    "equal": (
        "logits=-0.5,1.5,1.5&label=watermelon&label=mug&label=fried egg&reference=mug",
        f"logits=-0.5,1.5,2{THREE}&reference=mug",
    ),
    "under-half": (f"logits=0,0,0.1{THREE}", f"logits=0,0,1{THREE}"),
    "a-line": ("line=1,2,9", "line=1,2,-9"),
    "many-inputs": ("side=30", "side=15"),
    "matching": ("row=0:2,0,0&row=2:0,0,1", "row=0:2,0,0&row=0:1,0,0"),
    "rare": (2 * "row=0:0,1&" + 5 * "row=0:1,0&" + 3 * "row=1:0,1&", 7 * "row=0:1,0&" + 3 * "row=1:0,1&"),
    "penalty": (f"logits=-3,0.5,-1{THREE}&reference=watermelon", f"logits=2,0.5,-1{THREE}&reference=mug"),
    "downhill": (f"logits=0,0,2{THREE}&reference=mug", f"logits=2,0.5,-1{THREE}&reference=watermelon"),
    "both-rise": (
        "row=0:2,0&row=1:0,1.5&row=0:1,0.5&row=1:5,0",
        "row=0:2,0&row=1:0,1.5&row=0:1,0.5&row=1:0.2,0",
    ),
    "first-step": ("steps=0", "next=1"),
    "no-error": ("steps=0,1,2", "steps=0,1"),
    "line-learns": ("line=-4,2,0", "line=0,3,0"),
    "epochs": ("side=30", "side=30&epoch=5"),
    "two-lines": ("units=2&hidden-steps=200", "units=1&hidden-steps=200"),
    "filter": ("picture=sketches:test:2&filter=1", "picture=sketches:test:2&filter=1&at=150,40"),
    "move-threshold": ("side=30&threshold=-0.5", "side=30&threshold=-9"),
    "heat": (
        f"logits=0.5,1.5,-1{THREE}&reference=watermelon&temperature=0.2",
        f"logits=0.5,9,-1{THREE}&reference=watermelon",
    ),
}


@pytest.mark.parametrize("name", [step.id for step in LESSON.steps if step.challenge])
def test_each_challenge_can_be_solved_and_failed(name):
    task, (solution, near_miss) = problem(name), ATTEMPTS[name]
    assert task.is_solved_by(task.view_state(solution))
    assert not task.is_solved_by(task.view_state(near_miss))
    assert not task.is_solved_by(task.after)


def unexplained(steps, known=""):
    """The terms that come before the step that sets them in bold."""
    found = []
    for step in steps:
        replies = [step.guess.reply, *(belief.reply for belief in step.guess.beliefs)] if step.guess else []
        replies += [f"{answer.text} {answer.reply}" for answer in step.answers]
        challenge = [step.challenge.task, step.challenge.hint] if step.challenge else []
        for text in (f"{step.text} {step.title}", step.question, *replies, *challenge):
            known += text
            found += [(step.id, term) for term in unexplained_in(text, known)]
    return found


@pytest.mark.parametrize("route", ROUTES)
def test_no_term_is_used_before_it_is_explained(route):
    assert unexplained(ROUTES[route]) == []


def test_a_term_that_comes_too_soon_is_found():
    assert {"logit", "exponential"} <= {term for _, term in unexplained([LESSON.by_id["shares"]])}


def test_the_short_route_has_the_student_work_a_step():
    assert "step-by-hand" in [step.id for step in ROUTES["short"]]


@pytest.mark.parametrize("chapter", LESSON.chapters, ids=lambda chapter: chapter.title)
def test_a_chapter_stands_alone(chapter):
    assert unexplained(chapter.steps, known=chapter.steps[0].recap) == []
    assert 3 <= sum(step.minutes for step in chapter.steps) <= 7


@pytest.mark.parametrize("name", QUESTIONS)
def test_what_is_sent_before_the_reveal_does_not_depend_on_the_answer(name, monkeypatch):
    step = LESSON.by_id[name]
    sent = PAGE.show(opened(PAGE, f"at={name}"))
    other_guess = step.guess and replace(step.guess, truth="1 / 3", within=99, reply="Other.", beliefs=())
    answers = tuple(replace(each, right=not each.right, reply="Other.") for each in step.answers)
    other = replace(
        step,
        guess=other_guess,
        answers=answers,
        then=None,
        reveal=(),
        challenge=None,
        hide=False,
        notes="",
        idea="",
    )
    steps = tuple(other if each is step else each for each in LESSON.steps)
    monkeypatch.setattr(state, "current_lesson", lambda: replace(LESSON, steps=steps))
    assert repr(PAGE.show(opened(PAGE, f"at={name}"))) == repr(sent)


@pytest.mark.parametrize(
    "name", ["exponential", "shares", "by-hand", "weights", "bias", "loss-by-hand", "error", "step-by-hand"]
)
def test_each_worked_answer_holds_as_written_for_every_choice_of_numbers(name):
    step = LESSON.by_id[name]
    for each in (first_problem(step), *fresh_problems(step)):
        reply = markup.plain(each.prose(step.guess.reply))
        sums = re.findall(r"([-−ln()\d.×÷+ ]+) [≈=] (−?\d+(?:\.(\d+))?)(%?)(?! ×|\.?\d)", reply)
        assert sums, reply
        for working, result, decimals, percent in sums:
            by_hand = each.number(working.lstrip(". ")) * (100 if percent else 1)
            assert round(by_hand, len(decimals)) == each.number(result), reply

"""The built-in lesson says true things, and its challenges can be both solved and failed."""

from dataclasses import replace

import pytest

from explainer.views.lesson.goals import Condition
from explainer.views.lesson.problems import Problem
from explainer.views.lesson.reading import BUILT_IN, read_lesson

STEPS = {step.id: Problem(step) for step in read_lesson(BUILT_IN).steps}

# What each step's words take for granted about the numbers that they quote.
CLAIMS = {
    "pixels": ["before_label = horse", "logit != before_logit"],
    "more-pixels": [
        "test_accuracy > 76%",
        "test_accuracy < 83%",
        "before_test_accuracy > 76%",
        "before_test_accuracy < 83%",
    ],
    "threshold": ["logit > 0", "logit < 0.5", "label = human"],
    "unknown": ["share > 50.1%", "share < 60%"],
    "training": ["train_accuracy = 100%", "test_accuracy < 80%"],
    "shortcut": ["before_test_accuracy > 97%", "test_accuracy < 10%"],
    "softmax": ["plain_share = 75%", "share > plain_share", "share < 100%"],
    "half": ["share < 50%", "share_3 < share"],
    "add-ten": ["plain_share < before_share", "plain_share > 25%", "share > 65.68%", "share < 65.69%"],
    "temperature": ["label = before_label", "share < before_share", "correct = no"],
    "argmax": ["label = mug", "logit < 0"],
    "tie": ["tied = 2", "correct = yes"],
    "confidence": ["right_80 < claimed_80", "right_90 < claimed_90"],
    "imbalance": ["accuracy = 90%", "baseline = accuracy", "accuracy_1 = 0"],
    "loss": ["accuracy > before_accuracy", "loss > before_loss"],
}
REORDERED = "&label=no target object&label=watermelon&label=fried egg&label=mug&reference=watermelon"

# For each challenge, a solution and a near miss: a link, or new scores for rows of the table.
ATTEMPTS = {
    "pixels": ("picture=sketches:test:2&brighten=150", "picture=sketches:test:5"),
    "threshold": ("picture=sketches:test:1&brighten=-40", "picture=sketches:test:1&brighten=40"),
    "unknown": ("picture=mug&brighten=150", "picture=empty"),
    "softmax": ("logits=-1,-4", "logits=-1,-2"),
    "half": ("logits=0,0,0.1,0", "logits=0,0,1,0"),
    "temperature": ("example=E&temperature=0.2", "logits=0.3,9,-0.4,0.6"),
    "tie": ("logits=1.1,1.1,-0.2,0.3" + REORDERED, "example=D&reference=no target object"),
    "imbalance": ({0: ("0", "1"), 9: ("0", "1")}, {9: ("0", "1")}),
    "loss": ({6: ("9", "0.3", "1.1")}, {0: ("0", "4", "0")}),
}


def attempt(step, change):
    if isinstance(change, str):
        return step.view_state(change)
    draft = step.after.draft
    rows = tuple(replace(row, scores=change.get(at, row.scores)) for at, row in enumerate(draft.rows))
    return step.after.with_draft(replace(draft, rows=rows))


@pytest.mark.parametrize("name", STEPS)
def test_the_words_agree_with_the_numbers(name):
    step = STEPS[name]
    readings = step.quantities
    assert [claim for claim in CLAIMS[name] if not Condition.parse(claim).holds(readings)] == []
    assert len(step.fill(f"{step.step.text} {step.step.question}").split()) < 80
    for answer in step.step.answers:
        assert step.fill(answer.reply) != answer.reply, "a reply should quote a computed number"


@pytest.mark.parametrize("name", [name for name, step in STEPS.items() if step.step.challenge])
def test_each_challenge_can_be_solved_and_failed(name):
    step, (solution, near_miss) = STEPS[name], ATTEMPTS[name]
    assert step.is_solved_by(attempt(step, solution))
    assert not step.is_solved_by(attempt(step, near_miss))
    assert not step.is_solved_by(step.after)

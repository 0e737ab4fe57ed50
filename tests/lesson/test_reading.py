from dataclasses import replace

import pytest

from explainer import InputError
from explainer.lesson.progress import Progress
from explainer.lesson.reading import BUILT_IN, LARGEST_FILE, read_lesson
from explainer.links import Link
from explainer.scores.board import Board

# A file as the first release wrote it. Every later release must still open it.
FORMAT_1 = """format = 1
[words]
next = "Weiter"

[[step]]
id = "look"
title = "Überblick"
view = "threshold"
text = "Just look."

[[step]]
id = "tie"
title = "A tie"
view = "scores"
state = "/?example=D"
text = "Both hold {share}."
question = "Who wins?"
[[step.answer]]
text = "The first"
right = true
reply = "Yes, {label}."
[[step.answer]]
text = "Nobody"
reply = "No, {label}."
[step.challenge]
task = "Let mug win."
hint = "Drag it."
goal = ["label = mug", "share < 90%"]
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return read_lesson(tmp_path / "mine.toml")

    return read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_translated_file_opens_however_it_was_saved(read, encoding):
    lesson = read(FORMAT_1.replace("\n", "\r\n").replace("title", "Title"), encoding)
    assert (lesson.words["next"], lesson.words["back"]) == ("Weiter", "Back")
    assert lesson.steps[0].title == "Überblick"
    assert lesson.steps[1].fill(lesson.steps[1].text) == "Both hold 36.7%."


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ('title = "A tie"', "", "step 2: “title” is missing"),
        ('title = "A tie"', 'title = "A tie', "step 2: near “title”: .*line 13"),
        ("question =", "qestion =", "step 2: “qestion” is not a field"),
        ('id = "tie"', 'id = "look"', "step 2: “id” should be a word that no other step uses"),
        ('"scores"', '"score"', "step 2: “view” should be one of"),
        ("example=D", "example=Q", "step 2: “state”: “example” should be one of"),
        ("example=D", "exampel=D", "step 2: “state”: the scores view has no setting “exampel”"),
        ("{share}", "{shear}", "step 2: “text”: {shear} is not known"),
        ("No, {label}", "No, {lable}", "step 2: answer 2: “reply”: {lable}"),
        ("right = true", "", "step 2: “answer”: .*exactly one"),
        ("right = true", 'right = "yes"', "step 2: answer 1: “right” should be true or false"),
        ("share < 90%", "share < most", "step 2: challenge: “goal”: “share” is a number"),
        ("label = mug", "label > mug", "step 2: challenge: “goal”: “label” is text"),
        ("label = mug", "__import__('os')", "step 2: challenge: “goal”: .* should be a comparison"),
        (
            'view = "threshold"',
            'view = "pictures"\nstate = "picture=real:test:1"',
            "step 1: “state”: a lesson needs no download",
        ),
        ("next =", "nxt =", "words: “nxt” is not a field"),
        ("format = 1", "format = 2", "“format” should be 1"),
    ],
)
def test_a_mistake_is_reported_with_its_step_and_field(read, old, new, report):
    with pytest.raises(InputError, match=f"^mine.toml: {report}"):
        read(FORMAT_1.replace(old, new))


def test_the_size_limit(read):
    padded = FORMAT_1 + "#" * (LARGEST_FILE - len(FORMAT_1.encode()))
    assert len(read(padded).steps) == 2
    with pytest.raises(InputError, match="over 1 MB"):
        read(padded + "#")


def test_progress_survives_its_link_and_a_reordered_lesson(read):
    lesson = read(FORMAT_1)
    tie = lesson.steps[1]
    progress = Progress(step=2, answers={"tie": 2}).with_view(tie, Board((0.0, 0.0, 1.0, 0.0)))
    assert progress.solved == {"tie"}
    assert Progress.from_link(Link(progress.to_link()), lesson) == progress
    assert progress.view_state(tie).logits == (0, 0, 1, 0)
    assert progress.for_others(lesson).was_right(tie) is None

    reordered = replace(lesson, steps=lesson.steps[::-1])
    reopened = Progress.from_link(Link.parse("step=1&answers=tie.2,gone.1&solved=tie,gone"), reordered)
    assert (reopened.was_right(tie), reopened.solved) == (False, {"tie"})


def test_a_challenge_is_not_solved_before_the_question_is_answered(read):
    tie = read(FORMAT_1).steps[1]
    assert not Progress(step=2).with_view(tie, Board((0.0, 0.0, 1.0, 0.0))).solved


@pytest.mark.parametrize("query", ["step=0", "step=99", "answers=tie", "step=7&view=logits%3Dx"])
def test_a_damaged_link_is_refused(query):
    with pytest.raises(InputError, match="should be"):
        Progress.from_link(Link.parse(query), read_lesson(BUILT_IN))

import pytest

from explainer import InputError
from explainer.views.lesson.problems import Problem
from explainer.views.lesson.reading import LARGEST_FILE, read_lesson
from explainer.views.lesson.view import PAGE
from tests.views.visiting import opened, reopened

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
    assert Problem(lesson.steps[1]).fill(lesson.steps[1].text) == "Both hold 36.7%."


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


def test_answers_survive_a_reload_and_back_but_stay_out_of_a_shared_link():
    state = PAGE.edit(opened(PAGE, "step=12&answers=half.1,gone.1"), {"do": "answer", "at": 12, "answer": 2})
    assert state.answers == {"half": 1, "tie": 2}
    assert reopened(PAGE, state) == state
    assert opened(PAGE, "step=11&answers=half.1").arriving_after(state).answers == state.answers
    assert state.link_for_others() == {"step": "12", "answers": "tie.0"}


@pytest.mark.parametrize("query", ["step=0", "step=99", "answers=tie", "step=7&view=logits%3Dx"])
def test_a_damaged_link_is_refused(query):
    with pytest.raises(InputError, match="should be"):
        opened(PAGE, query)

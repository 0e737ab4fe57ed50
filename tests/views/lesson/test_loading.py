from pathlib import Path

import pytest

from explainer import InputError
from explainer.views.lesson import markup
from explainer.views.lesson.loading import LARGEST_FILE, read_lesson
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import question_of

STORED = Path(__file__).parent / "stored"
FORMAT_1, FORMAT_2 = ((STORED / f"format-{number}.toml").read_text("utf-8") for number in (1, 2))


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return read_lesson(tmp_path / "mine.toml")

    return read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_translated_file_opens_however_it_was_saved(read, encoding):
    lesson = read(FORMAT_2.replace("\n", "\r\n").replace("title", "Title"), encoding)
    assert (lesson.words["next"], lesson.words["back"]) == ("Weiter", "Back")
    assert lesson.steps[0].title.startswith("Überblick")


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("with {share}. Picking", "with {share. Picking", "step 8: answer 1: “reply”: “{share” should be"),
        ("with {share}. Picking", "with share}. Picking", "step 8: answer 1: “reply”: “share}” should be"),
        ("with {share}. Picking", "with {shear}. Picking", "step 8: answer 1: “reply”: {shear} is not known"),
        ("label = mug", "label = mgu", "step 8: challenge: “goal”: “label” is never “mgu”"),
        ("wrong-by-tie", "wrong-by-tei", "step 12: challenge: “goal”: “verdict” is never “wrong-by-tei”"),
        ("share > 90%", "share > 90", "step 7: challenge: “goal”: “share” runs from 0 to 1"),
        ("correct = no", "correct = false", "step 10: challenge: “goal”: “correct” is never “false”"),
        ("= start_logits", "= start_logts", "step 10: challenge: “goal”: “logits” is a list of numbers"),
        ("share < 51%", "share < most", "step 3: challenge: “goal”: “share” is a number"),
        ("label = mug", "label > mug", "step 8: challenge: “goal”: “label” is text"),
        ("label = mug", "__import__('os')", "step 8: challenge: “goal”: .* should be a comparison"),
        ("right = true", "", "step 1: “answer”: .*exactly one"),
        ("right = true", 'right = "yes"', "step 1: answer 2: “right” should be true or false"),
        ("picture=mug", "picture=upload", "step 4: “state”: a lesson needs no download"),
        ("example=imbalance", "example=horses", "step 14: “state”: a lesson shows an editable table"),
    ],
)
def test_a_slip_in_format_1_is_named_with_its_step_and_field(read, old, new, report):
    with pytest.raises(InputError, match=f"^mine.toml: {report}"):
        read(FORMAT_1.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ('title = "A tie"', "", "step 3: “title” is missing"),
        ('title = "A tie"', 'title = "A tie', r"step 3: near “title”: .*line \d+"),
        ("idea =", "idae =", "step 2: “idae” is not a field"),
        ("truth =", "trut =", "step 2: guess: “trut” is not a field"),
        ('id = "tie"', 'id = "gap"', "step 3: “id” should be a word that no other step uses"),
        ('"scores"', '"score"', "step 3: “view” should be one of"),
        ('"/?example=D"', '"example=Q"', "step 3: “state”: “example” should be one of"),
        ("example=D", "exampel=D", "step 3: “state”: the scores view has no setting “exampel”"),
        ('["shares"]', '["sharez"]', "step 3: “reveal”: this view has no “sharez”"),
        ('"bar"', '"slider"', "step 3: guess: “kind” cannot be 'slider'"),
        ('"bar"', '"line"', "step 3: guess: “kind” line needs view"),
        ("within = 5", "", "step 3: guess: “within” should say"),
        ('truth = "gap"', 'truth = "gpa"', "step 2: guess: “truth”: “gpa” is not known"),
        ('"a - b"', "\"open('x')\"", "step 2: “work”: .* should be a sum"),
        ('"a - b"', '"a.real"', "step 2: “work”: .* should be a sum"),
        ('"a + b"', '"a - b"', "step 2: guess: “truth” should .* differ from each belief"),
        ("[3, 4, 5]", "3", "step 2: “vary” should be a list"),
        ("[3, 4, 5]", '[3, "four"]', "step 2: “work”: “a” is text"),
        ("gap > 1", "gap > 99", "step 2: “only_if”: it should hold"),
        ("$z_1 - z_2$", "$z_1 - z_2", r"step 1: “text”: a \$ is never closed"),
        ("z_1 - z_2", "(z_1 - z_2", "step 1: “text”: the brackets"),
        ("https://example.org/notes", "javascript:x", "step 1: “text”: the link"),
        ("z_1 - z_2", r"\beta + \theta", "step 1: “text”: formulas are not LaTeX"),
        ("z_1 - z_2", r"\\frac{1}{2}", "step 1: “text”: formulas are not LaTeX"),
        ("z_1 - z_2", "$a + b$", "step 1: “text”: formulas are not LaTeX"),
        ("./?example=D", "./trainig", "step 1: “text”: the link to ./trainig: there is no such page"),
        ("./?example=D", "./training?epoch=five", "step 1: “text”: the link to ./training: “epoch” should"),
        ("./?example=D", "./lesson?at=nope", "step 1: “text”: the link to ./lesson: “at” should be one of"),
        ("./?example=D", "./lesson?at=tie~2", "step 1: “text”: the link to ./lesson: “at” should be one of"),
        ("$z_1 - z_2$", "**[a](./trainig)**", "step 1: “text”: the link to ./trainig"),
        ('truth = "share"', 'truth = "100 * share"', "step 3: guess: “truth” should be a share from 0 to 1"),
        ("share < 90%", "share > 100%", "step 3: challenge: “goal”: “share” .* never passes 100%"),
        ("next =", "nxt =", "words: “nxt” is not a field"),
        ("format = 2", "format = 3", "“format” should be 1 or 2"),
    ],
)
def test_a_slip_in_format_2_is_named_with_its_step_and_field(read, old, new, report):
    with pytest.raises(InputError, match=f"^mine.toml: {report}"):
        read(FORMAT_2.replace(old, new))


@pytest.mark.parametrize(
    "link", ["[again](./lesson?at=gap~2)", "[pets](./?logits=1,2&label=a(1)&label=b)", r"\\[a](./nowhere)"]
)
def test_a_sound_link_is_not_refused(read, link):
    assert read(FORMAT_2.replace("$z_1 - z_2$", link)).steps


def test_a_logit_over_the_sum_may_pass_100_percent(read):
    assert read(FORMAT_1.replace("share > 90%", "plain_share > 150%")).by_id["softmax"].challenge


def test_small_numbers_are_shown_and_marked_as_they_were_written(read):
    small = FORMAT_2.replace("a = [3, 4, 5], b = [-1, 0, 2]", "a = [0.0005, 0.0025], b = [0.000125]")
    step = read(small.replace("gap > 1", "gap > 0").replace("0.1\n", "0.000001\n")).by_id["gap"]
    question = question_of(first_problem(step))
    assert question.problem.fill(step.text) == "The logits are 0.0005 and 0.000125."
    outcome = question.judge(question.stored("0.000375"))
    assert (outcome.right, outcome.said, outcome.truth) == (True, "0.000375", "0.000375")
    assert question.proposals() == ["0.000375", "0.000625"]


def test_the_size_limit(read):
    padded = FORMAT_2 + "#" * (LARGEST_FILE - len(FORMAT_2.encode()))
    assert len(read(padded).steps) == 3
    with pytest.raises(InputError, match="over 1 MB"):
        read(padded + "#")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("$e^(a + 1)/(1 + e^z)$", "(e^(a + 1)) ÷ (1 + e^z)"),
        ("$2 * {x} ~ {x}$", "2 × (−3) ≈ −3"),
        ("$w_new - p_(i + 1)$", "w_new − p_(i + 1)"),
        ("$exp(a)/exp(b)$", "(exp(a)) ÷ (exp(b))"),
        ("$e^-z + 10^-3 + e^-(a + b) + 1/-z$", "e^(−z) + 10^(−3) + e^(−(a + b)) + 1 ÷ (−z)"),
        ("${x}^2 - {x}^2$", "(−3)^2 − (−3)^2"),
        ("[Logit](https://example.org/Logit_(function)).", "Logit."),
        ("$a$ then\ta \\$ and $b$", "a then\ta $ and b"),
        ('$"two words" / 2$', "two words / 2"),
        ("**{name}** costs \\$1", "$x$ **y** costs $1"),
    ],
)
def test_formulas_and_values_that_stay_text(text, plain):
    assert markup.plain(markup.paragraphs(text, lambda part: part.format(x="−3", name="$x$ **y**"))) == plain

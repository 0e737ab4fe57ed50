from pathlib import Path

import pytest

from explainer import InputError
from explainer.views.lesson.lesson import BUILT_IN
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import question_of
from explainer.views.lesson.toml_file import LARGEST_FILE
from explainer.views.lesson.view import PAGE
from tests.views.visiting import opened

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
        ('"bar"', '"line"', "step 3: guess: “kind” line needs a view"),
        ("within = 5", "", "step 3: guess: “within” should say"),
        ('truth = "gap"', 'truth = "gpa"', "step 2: guess: “truth”: “gpa” is not known"),
        ('"a - b"', "\"open('x')\"", "step 2: “work”: .* should be a sum"),
        ('"a - b"', '"a.real"', "step 2: “work”: .* should be a sum"),
        ('"a + b"', '"a - b"', "step 2: guess: “truth” should .* differ from each belief"),
        ("[3, 4, 5]", "3", "step 2: each value under “vary” should be a list"),
        ("[3, 4, 5]", '[3, "four"]', "step 2: “work”: “a” is text"),
        ("gap > 1", "gap > 99", "step 2: “only_if”: it should hold"),
        ("$z_1 - z_2$", "$z_1 - z_2", r"step 1: “text”: a \$ is never closed"),
        ("z_1 - z_2", "(z_1 - z_2", "step 1: “text”: the formula .* its brackets do not pair up"),
        ("https://example.org/notes", "javascript:x", "step 1: “text”: the link"),
        ("./?example=D", "./trainig", "step 1: “text”: the link to ./trainig: there is no such page"),
        ("./?example=D", "./training?epoch=five", "step 1: “text”: the link to ./training: “epoch” should"),
        ("./?example=D", "./lesson?at=nope", "step 1: “text”: the link to ./lesson: “at” should be one of"),
        ("./?example=D", "./lesson?at=tie~2", "step 1: “text”: the link to ./lesson: “at” should be one of"),
        ("$z_1 - z_2$", "**[a](./trainig)**", "step 1: “text”: the link to ./trainig"),
        ('truth = "share"', 'truth = "100 * share"', "step 3: guess: “truth” should be a share from 0 to 1"),
        ("share < 90%", "share > 100%", "step 3: challenge: “goal”: “share” .* never passes 100%"),
        ("next =", "nxt =", "words: “nxt” is not a field"),
        ("format = 2", "format = 4", "“format” should be 1, 2 or 3"),
        (
            '[[step]]\nid = "gap"',
            '[[Step]]\nid = "gap"',
            "line 18: write “step” in this header, .* not “Step”",
        ),
        (
            '[[step]]\nchapter = "Views"',
            '[[steps]]\nchapter = "Views"',
            "line 40: write “step” .* not “steps”",
        ),
        ("[step.challenge]", "[Step.challenge]", "line 58: write “step”"),
        ('idea = "Subtract."', 'idea = "a"\nIdea = "b"', "step “gap”: “Idea” is also written another way"),
        ("A **gap**", "A {gap}", "step 1: “text”: {gap} is not known here. This step has no numbers.$"),
        (
            '"scores"\nstate = "/?example=D"',
            '"results"',
            "step 3: “show”: .* It has no parts: leave this out.$",
        ),
        ("short = true", "short = true\nextra = true", "step 2: an “extra” is on neither route"),
        ("short = true", "formulas = {}", "step 2: “formulas” is not a field"),
    ],
)
def test_a_slip_in_format_2_is_named_with_its_step_and_field(read, old, new, report):
    with pytest.raises(InputError, match=f"^mine.toml: {report}"):
        read(FORMAT_2.replace(old, new))


ONE_STEP = 'format = 3\n[[step]]\nid = "a"\ntitle = "A"\n'
A_NUMBER = 'text = "t"\nquestion = "q"\n[step.guess]\nkind = "number"\ntruth = "4"\nreply = "r"\n'


@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ("text = “Hello”", "straight quotes"),
        ("text = 'It's $e^z$'", "an apostrophe"),
        ('text = "One\ntwo"', "several lines"),
        ('text = "t"\nshort = True', "small letters"),
        ('text = "t"\n[step]', r"line 6: write \[\[step\]\]"),
        ('text = "t"\n[challenge]', r"write \[step.challenge\]"),
        ('text = "t"\nidae = "i"', "Choose from .*idea"),
        (A_NUMBER + 'within = 1\nnotes = "n"', "“notes” is not a field here. Move it up"),
        (A_NUMBER + "within = inf", "“within” should say"),
        (
            A_NUMBER + 'within = 1\nbelief = [{ value = "9", reply = "r", within = -1 }]',
            "“within” should say",
        ),
        ('text = "It costs $5 or $10."', "For a price"),
        (r"text = 'So \[ e^z \]'", "outside a formula"),
    ],
)
def test_a_slip_that_authors_make_gets_its_own_advice(read, rest, advice):
    with pytest.raises(InputError, match=advice):
        read(ONE_STEP + rest)


def test_latex_in_a_file_that_names_no_format_says_so(read):
    with pytest.raises(InputError, match="format = 3"):
        read(ONE_STEP.replace("format = 3", "") + r"text = '$\frac{a}{b}$'")


@pytest.mark.parametrize(
    ("view", "address", "name", "value"),
    [
        ("scores", "https://example.org/site/#logits=1,7&label=a&label=b&present=1", "label", "b"),
        ("scores", "http://127.0.0.1:8501/", "label", "watermelon"),
        ("scores", "logits=2,1&label=who?&label=b", "label", "who?"),
        ("plane", "http://127.0.0.1:8501/training?stage=plane&line=7,2,3", "width_weight", 7),
        ("accuracy", "/accuracy?class=a&class=b&row=0:1,0&tab=Confusions", "accuracy", 1),
    ],
)
def test_an_address_can_be_pasted_from_either_host(read, view, address, name, value):
    (step,) = read(f'{ONE_STEP}text = "t"\nview = "{view}"\nstate = "{address}"').steps
    assert first_problem(step).quantities[name].value() == value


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


def test_a_word_that_is_no_longer_used_may_stay_in_a_translation(read):
    assert read(FORMAT_2.replace("[words]", '[words]\ndrag_first = "Erst ziehen."')).words["next"] == "Weiter"


BUILT_IN_STEPS = BUILT_IN.read_text("utf-8").split("\n[[step]]\n")


def test_any_steps_can_be_cut_from_a_copy_of_the_built_in_lesson(read, teach, tmp_path):
    head, *steps, last = BUILT_IN_STEPS
    kept = [step for step in steps if 'id = "logit"' in step or 'id = "shares"' in step]
    assert len(read("\n[[step]]\n".join([head, *kept, last])).steps) == 3
    teach(tmp_path / "mine.toml")
    assert opened(PAGE, "step=7").at.id == "shares"
    assert opened(PAGE, "step=1").screen == "contents", "the step that took its place has been cut"


@pytest.mark.parametrize("line", ["[challenge]", "[Step]"])
def test_a_line_of_text_that_looks_like_a_header_stays_text(read, line):
    lesson = f"{ONE_STEP}text = '''\nFirst\n{line}\n'''\n"
    assert line in read(lesson).steps[0].text
    with pytest.raises(InputError, match="line 9: write"):
        read(f"{lesson}[guess]")

"""The quiz, read by pygiftparser. Each answer is worked out again from nothing but its question's words."""

import io
import math
import re
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType
from xml.etree import ElementTree

import pytest

from explainer.cli import main

STORED = Path(__file__).parent.parent / "views" / "lesson" / "stored"


def accuracy(_0, _1, _2, *numbers):
    rows = [numbers[at : at + 3] for at in range(0, 15, 3)]
    return 20 * sum(row.index(max(row)) == true for row, true in zip(rows, numbers[15:], strict=True))


SOLVERS = {
    "exponential": lambda was, rise: was * math.e**rise,
    "by_hand": lambda *logits: 100 * math.exp(logits[2]) / sum(map(math.exp, logits)),
    "weights": lambda w1, w2, x1, x2: w1 * x1 + w2 * x2,
    "bias": lambda products, bias: products + bias,
    "accuracy": accuracy,
    "loss_by_hand": lambda *shares: -math.log(shares[2]),
    "error": lambda *shares: 1 - shares[2],
    "step_by_hand": lambda hot, share, weight, value, rate: weight - rate * (share - hot) * value,
}


@pytest.fixture
def quiz(capsys, monkeypatch):
    # The parser needs its old Markdown library only to write HTML, and that no longer imports.
    monkeypatch.setitem(sys.modules, "markdown", ModuleType("markdown"))
    from pygiftparser import utils
    from pygiftparser.parser import parseFile

    # GIFT allows a negative answer, which this parser has overlooked.
    signed = utils.reAnswerNumericValue.pattern.replace("(?P<value>", "(?P<value>-?")
    monkeypatch.setattr(utils, "reAnswerNumericValue", re.compile(signed))

    def run(*arguments):
        assert main(["quiz", *arguments]) == 0
        return parseFile(io.StringIO(capsys.readouterr().out))

    return run


def test_every_version_parses_and_its_answer_equals_an_independent_one(quiz):
    questions = quiz("--variants", "30")
    assert Counter(question.cat for question in questions) == {f"lesson/{name}": 30 for name in SOLVERS}
    assert len({question.text for question in questions}) == len(questions)
    for question in questions:
        numbers = map(float, re.findall(r"-?\d+(?:\.\d+)?", question.text.replace("−", "-")))
        expected = SOLVERS[question.cat.removeprefix("lesson/")](*numbers)
        right, *beliefs = question.answers.answers
        assert question.valid
        assert right.fraction == 100
        assert right.value == pytest.approx(expected, abs=right.tolerance / 5), question.text
        assert all(each.fraction == 0 and abs(each.value - expected) > each.tolerance for each in beliefs)


def test_the_seed_chooses_the_numbers(quiz):
    first, same, other = ([question.text for question in quiz("--seed", seed)] for seed in "112")
    assert first == same != other


def test_a_lecturers_signs_stay_text(quiz, tmp_path):
    text = (STORED / "format-2.toml").read_text("utf-8").replace("What is the gap?", "a = {1, 2}: ~ # gap?")
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    (question,) = quiz("--lesson", str(tmp_path / "mine.toml"), "--variants", "1")
    assert question.text.endswith(r"a \= \{1, 2\}\: \~ \# gap?")
    assert len(question.answers.answers) == 2


def test_a_formula_does_not_run_into_the_next_sentence(capsys):
    assert main(["quiz", "--variants", "1"]) == 0
    assert ". A positive bias leans" in capsys.readouterr().out


def test_wrong_answers_keep_their_own_tolerance_and_never_share_a_range(quiz, tmp_path):
    for question in quiz("--variants", "60"):
        ranges = [(each.value, each.tolerance) for each in question.answers.answers]
        assert len(set(ranges)) == len(ranges), question.text
    beliefs = 'within = 0.5\n[[step.guess.belief]]\nvalue = "b + a"\nreply = "Again."\n'
    text = (STORED / "format-2.toml").read_text("utf-8").replace('adds them."\n', f'adds them."\n{beliefs}')
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    (question,) = quiz("--lesson", str(tmp_path / "mine.toml"), "--variants", "1")
    assert [each.tolerance for each in question.answers.answers] == [0.1, 0.5]


def test_a_file_holds_the_same_in_utf_8_and_is_replaced_only_on_request(tmp_path, capsys):
    out = tmp_path / "quiz.gift"
    main(["quiz"])
    printed = capsys.readouterr().out
    out.write_text("mine")
    assert main(["quiz", "--out", str(out)]) == 2
    assert ("--force" in capsys.readouterr().err, out.read_text()) == (True, "mine")
    assert main(["quiz", "--out", str(out), "--force"]) == 0
    assert out.read_bytes() == printed.encode("utf-8")
    assert main(["quiz", "--out", str(tmp_path / "no" / "quiz.gift")]) == 2


def test_a_worksheets_key_answers_its_own_sheet(tmp_path):
    assert main(["quiz", "--variants", "3", "--out", str(tmp_path / "sheet.HTML")]) == 0
    body = (tmp_path / "sheet.HTML").read_text("utf-8").partition("</style>")[2].replace("−", "-")
    sections = list(ElementTree.fromstring(f"<body>{body}</body>"))
    assert len(sections) == 6
    for sheet, key in zip(sections[:3], sections[3:], strict=True):
        for solve, asked, answered in zip(SOLVERS.values(), sheet.iter("li"), key.iter("li"), strict=True):
            numbers = map(float, re.findall(r"-?\d+(?:\.\d+)?", "".join(asked.itertext())))
            answer = answered.find("p/b")
            within = float(answer.tail.removeprefix(" ± "))
            assert float(answer.text.removesuffix("%")) == pytest.approx(solve(*numbers), abs=within / 2)


def test_a_lecturers_words_stay_text_on_a_worksheet(tmp_path):
    text = (STORED / "format-2.toml").read_text("utf-8").replace("Gaps", "</title><script>")
    (tmp_path / "mine.toml").write_text(text.replace("What is", "<script>"), "utf-8")
    assert main(["quiz", "--lesson", str(tmp_path / "mine.toml"), "--out", str(tmp_path / "a.html")]) == 0
    assert "<script" not in (tmp_path / "a.html").read_text("utf-8")


def test_too_few_versions_are_named(capsys):
    assert main(["quiz", "--lesson", str(STORED / "format-2.toml"), "--variants", "50"]) == 0
    assert "“gap” has only 4 of the 50" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "report"),
    [
        (["--variants", "0"], "from 1 to 1000"),
        (["--lesson", str(STORED / "format-1.toml")], "no numerical question"),
    ],
)
def test_refusals(arguments, report, capsys):
    assert main(["quiz", *arguments]) == 2
    assert report in capsys.readouterr().err

import io
from pathlib import Path

import numpy as np
import pytest

from explainer.errors import InputError
from explainer.evaluation.reading import limits, reader
from explainer.links import Link
from explainer.views.accuracy.view import PAGE
from explainer.views.common.files import File
from explainer.views.common.work import Work
from explainer.views.scores.state import ScoresState
from tests.evaluation.reading.answering import HARD_CASES
from tests.views.accuracy.using import at, do, fraction, paste, report
from tests.views.visiting import opened, uploaded, words

MISREAD = Path(__file__).parents[2] / "cases" / "misread"
STORED = Path(__file__).parent / "stored"
PETS = "label,cat,dog\ncat,2,1\ndog,3,1\ndog,0,1"


def upload(state, *paths):
    return do(state, "upload", files=[uploaded(path.name, path.read_bytes()) for path in paths])


def fractions_within_reach(state):
    """What each way of answering the reader's questions comes to."""
    if state.attempt is None:
        return {fraction(state)}
    answered = (do(state, "answer", index=index) for index in range(len(report(state)["answers"])))
    return set().union(*map(fractions_within_reach, answered))


@pytest.mark.parametrize("names", HARD_CASES)
def test_tables_that_are_easy_to_misread(names):
    paths, expected = HARD_CASES[names]
    state = upload(at(), *paths)
    said = report(state)
    if said["kind"] == "read":
        assert fraction(state) == (expected["correct"], expected["rows"])
        return
    assert (state.chosen, "Accuracy:" in said["message"]) == ("eight", False)
    if expected.get("ask"):
        assert said["answers"]
    elif not expected.get("refuse"):
        assert expected["or_ask"]
        assert (expected["correct"], expected["rows"]) in fractions_within_reach(state)


def test_a_question_shows_the_first_rows_and_takes_the_columns_that_are_pointed_at():
    state = paste(at(), "tree,u,v,net\n0,2.5,1,1\n1,0.5,1.23456789,1\n1,3.5,1,1\n0,1.5,1,1")
    columns = report(state)["preview"]["columns"]
    assert [each["cells"][1] for each in columns] == ["1", "0.5", "1.2346", "1"]
    assert "from before" in words(PAGE.show(state)["notices"])
    state = do(state, "point", columns=["tree"])
    assert report(state)["preview"]["columns"][0]["role"] == "true"
    assert fraction(do(state, "point", columns=["net"])) == (2, 4)
    assert fraction(do(state, "point", columns=["u", "v"])) == (3, 4)


def test_a_refused_import_loses_neither_the_table_nor_the_text():
    state = paste(paste(at(), PETS), "label,cat,dog\ncat,2,1\ndog,3,")
    assert (report(state)["kind"], fraction(state)) == ("refused", (2, 3))
    state = do(state, "upload", files=[uploaded("empty.csv", b"")])
    assert (fraction(state), state.pasted[0].content) == ((2, 3), b"label,cat,dog\ncat,2,1\ndog,3,")
    assert report(do(state, "discard"))["kind"] == "read"


def test_an_import_outlives_examples_and_edits_to_it():
    state = do(paste(at(), PETS), "score", row=1, column=1, text="9")
    assert fraction(state) == (3, 3)
    state = do(state, "choose", name="ties")
    assert (fraction(at("example=imported", state)), fraction(at("example=typed-1", state))) == (
        (2, 3),
        (3, 3),
    )


def test_an_import_stays_beside_later_ones_until_it_is_discarded():
    state = do(paste(at(), PETS), "upload", files=[uploaded("two.csv", b"label,predicted\na,a\nb,a\n")])
    state = do(state, "correct", choice="swap", value=True)
    assert list(PAGE.show(state)["choices"]["Yours"].values())[-2:] == [
        "Import 1: pasted",
        "Import 2: two.csv",
    ]
    assert (fraction(state), fraction(at("example=imported", state))) == ((1, 2), (2, 3))
    state = do(at("example=imported", state), "discard")
    assert (list(state.imports), fraction(state)) == (["imported-2"], (1, 2))
    assert not [path for path in do(state, "discard").to_files() if path.startswith("imported")]


def test_a_small_import_is_shared_as_its_rows():
    link = Link(paste(at(), PETS).link_for_others())
    assert fraction(PAGE.state.from_link(link)) == (2, 3)


def test_a_role_for_one_column_is_taken_from_the_other():
    state = paste(at(), "label,predicted,second\na,a,b\nb,b,b\nb,a,a")
    state = do(
        do(state, "role", column="predicted", role="predicted"), "role", column="second", role="predicted"
    )
    roles = {each["title"]: each["role"] for each in report(state)["columns"]}
    assert (roles, fraction(state)) == (
        {"label": "true", "predicted": "ignore", "second": "predicted"},
        (1, 3),
    )
    assert any("“predicted”" in sentence for sentence in report(state)["leftOut"])


def test_rows_that_were_left_out_are_listed_and_mentioned_above_the_table():
    state = do(upload(at(), MISREAD / "ignore-index.csv"), "correct", choice="unlabelled", value="skip")
    assert any("-100" in sentence for sentence in report(state)["leftOut"])
    assert "left out" in PAGE.show(state)["point"]


def test_percentages_open_on_scores_as_shares_and_independent_probabilities_do_not_open():
    state = paste(at(), "label,prob_a,prob_b,prob_c\na,70,20,10\nb,10,60,30\nc,50,25,25")
    link = PAGE.show(state)["editor"]["answer"]["rows"][0]["link"]
    assert ScoresState.from_link(Link.parse(link.partition("?")[2])).decide().shares == pytest.approx(
        [0.7, 0.2, 0.1]
    )
    editor = PAGE.show(paste(at(), "label,prob_a,prob_b,prob_c\na,.9,.8,.1\nb,.2,.3,.1\nc,.7,.7,.9"))[
        "editor"
    ]
    assert [row["link"] for row in editor["answer"]["rows"]] == [None] * 3
    assert "not shares" in editor["remark"]


def test_a_large_table_is_read_once_even_beside_a_refused_correction(monkeypatch):
    def npy(name, array):
        np.save(file := io.BytesIO(), array)
        return uploaded(name, file.getvalue())

    def step(state, **message):
        edited = PAGE.edit(state, message)
        state = PAGE.state.from_link(Link(edited.to_link()), Work(edited.to_files()))
        assert (fraction(state), bool(report(state))) == ((300, 300), True)
        return state

    reads, read_table = [], reader.read_table
    monkeypatch.setattr(reader, "read_table", lambda *given: reads.append(given) or read_table(*given))
    truth = np.arange(300) % 3
    state = step(
        at(), do="upload", files=[npy("y_pred.npy", 9.5 * np.eye(3)[truth]), npy("y_true.npy", truth)]
    )
    state = step(state, do="correct", choice="scale", value="probabilities")
    state = step(step(state, do="filter", page=2), do="filter", only="ties")
    assert (report(state)["kind"], len(reads)) == ("refused", 2)


def test_a_file_over_the_limit_is_named(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    with pytest.raises(InputError, match=r"“big\.csv” is over the limit"):
        do(at(), "upload", files=[uploaded("big.csv", PETS.encode())])


def test_work_as_it_was_stored_still_opens():
    files = {path.relative_to(STORED).as_posix(): File(path.read_bytes()) for path in STORED.rglob("*.*")}
    state = opened(PAGE, "example=imported", Work(files))
    assert (fraction(state), state.shown.table.classes) == ((2, 3), ("cat", "dog"))
    assert state.pasted[0].content == state.attempt.sources[0].file.content == b"unfinished"
    assert fraction(do(state, "choose", name="typed-1")) == (1, 2)


def test_a_stored_table_that_now_raises_a_question_is_one_click_away():
    stored = {"table.txt": b"label,net\n0,1\n1,0\n1,1", "import.json": b'{"names": [""], "choices": {}}'}
    work = Work({f"imported/{name}": File(content) for name, content in stored.items()})
    assert fraction(do(opened(PAGE, "example=imported", work), "answer", index=0)) == (1, 3)
    assert not do(opened(PAGE, "example=imported", work), "discard").to_files()


@pytest.mark.parametrize(
    ("table", "choices", "expected"),
    [
        (b"y_true,a,b\na,30,1\nb,40,2", '{"scale": "logits"}', (1, 2)),
        (b"actual,predicted,n\na,a,9\na,b,5\nb,b,8", '{"ignore": ["n"]}', (2, 3)),
        (b"true,pred\ncats,cat\nfish,fish", '{"classes": ["cat", "cats", "fish"]}', (1, 2)),
        (b"y_true,y_pred\n25,27\n40,38\n61,60", '{"predicted": ["y_pred"]}', (0, 3)),
    ],
)
def test_answers_that_were_stored_still_settle_their_questions(table, choices, expected):
    stored = {"table.txt": table, "import.json": f'{{"names": [""], "choices": {choices}}}'.encode()}
    work = Work({f"imported/{name}": File(content) for name, content in stored.items()})
    assert fraction(opened(PAGE, "example=imported", work)) == expected


@pytest.mark.parametrize(
    "stored", [b"", b"[]", b'{"names": ["a.csv"], "choices": {}}', b'{"names": [], "choices": 1}']
)
def test_damaged_work_is_refused_in_words(stored):
    with pytest.raises(InputError, match="damaged"):
        opened(PAGE, "", Work({"imported/import.json": File(stored)}))

from contextlib import suppress
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable
from explainer.views.accuracy.draft import Draft
from explainer.views.accuracy.view import PAGE
from explainer.views.common.files import File
from explainer.views.common.work import Work
from tests.views.accuracy.strategies import messages
from tests.views.accuracy.using import at, do, fraction
from tests.views.visiting import opened, reopened, words


def query_of(state):
    return urlencode(state.to_link(), doseq=True)


@given(st.lists(messages, max_size=8))
def test_any_edits_leave_a_state_that_reopens_and_draws(sent):
    state = at()
    for message in sent:
        with suppress(InputError):
            state = PAGE.edit(state, message)
    assert reopened(PAGE, state) == state
    assert PAGE.show(state)["chosen"] == state.chosen
    assert all(tab(state) for tab in PAGE.tabs.values())


def test_a_link_alone_keeps_a_table_exactly_as_it_was_typed():
    state = at()
    for row, text in enumerate(["1,5", "1,000", "1:2", "%2C", ""]):
        state = do(state, "score", row=row, column=1, text=text)
    state = do(state, "name-row", index=0, name="a: b, c")
    assert at(query_of(state)).draft == state.draft
    assert state.draft.counted == (0, 5, 6, 7)


@pytest.mark.parametrize(
    "name", ["eight", "article", "three", "imbalance", "ties", "horses", "mine", "own", "imported"]
)
def test_examples_keep_their_links(name):
    assert at(f"example={name.upper()}").to_link() == {"example": name}


@pytest.mark.parametrize(
    "query",
    ["example=x", "row=1", "row=x:1,2", "row=2:1,2", "row=0:1,2&row=0:1", "class=a", "cell=1", "page=0"],
)
def test_damaged_links(query):
    with pytest.raises(InputError):
        at(query)


def test_a_table_too_large_for_a_link_is_still_there_after_other_tables_are_typed():
    scores = np.random.default_rng(0).normal(size=(100, 10))
    draft = Draft.of(PredictionTable.from_scores("abcdefghij", [0] * 100, scores))
    large = do(at().with_draft(draft), "filter", cell="0,3")
    assert query_of(large) == "example=typed-1&cell=0%2C3"
    assert large.link_leaves_out()
    later = do(do(large, "choose", name="ties"), "add-row")
    later = do(later, "choose", name="horses")
    back = at(query_of(large), later)
    assert (back.draft, back.filter) == (draft, large.filter)
    assert len(do(back, "choose", name="typed-2").draft.rows) == 9
    assert "an address cannot hold" in words(PAGE.show(at(query_of(large)))["notices"])


def test_no_typed_table_is_dropped_to_make_room():
    state = at()
    for number in range(60):
        state = do(do(state, "choose", name="ties"), "score", row=0, column=0, text=f"{number}.5")
    assert state.typed_names == [f"typed-{number}" for number in range(1, 61)]
    assert do(state, "choose", name="typed-1").draft.rows[0].scores[0] == "0.5"


def test_rows_and_classes_come_and_go():
    state = do(do(at(), "add-row"), "add-class")
    assert (fraction(state), state.draft.classes) == ((5, 8), ("horse", "human", "class 2"))
    with pytest.raises(InputError, match="name of its own"):
        do(state, "name-class", index=2, name=" horse")
    state = do(do(state, "remove-row", index=0), "remove-class", index=0)
    assert [row.truth for row in state.draft.rows] == [None, 0, None, None, 0, None, 0, None]
    assert fraction(state) == (3, 3)
    with pytest.raises(InputError, match="no longer"):
        do(state, "remove-row", index=8)


def test_the_filter_and_the_page_of_rows_are_in_the_link():
    state = do(at("example=horses"), "filter", only="mistakes", cell=None, page=6)
    listing = PAGE.show(at(query_of(state)))["listing"]
    assert (listing["matching"], [row["right"] for row in listing["rows"]]) == (53, [False] * 3)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"row": [1]}', b"{}", b"\xff"])
def test_a_damaged_saved_table_is_refused_in_words(content):
    with pytest.raises(InputError):
        PAGE.show(opened(PAGE, "example=typed-1", Work({"typed-1.json": File(content)})))


def test_the_eight_rows_open_as_horse_and_human_and_old_links_keep_their_names():
    opened = [at(link) for link in ("", "example=article")]
    assert [each.draft.classes for each in opened] == [("horse", "human"), ("male", "female")]
    assert opened[0].draft.rows == opened[1].draft.rows


def test_what_is_open_is_in_the_link():
    assert do(at(), "open", editing=True).to_link() == {"example": "eight", "open": "editing"}


def test_the_work_that_would_be_lost_is_named():
    state = do(at(), "paste", index=0, text="label,pred\na,a\nb,a")
    assert (at().work_made(), state.work_made()) == ([], ["your pasted text"])
    state = do(do(do(state, "read"), "choose", name="ties"), "add-row")
    assert state.work_made() == ["1 typed table", "1 imported table"]

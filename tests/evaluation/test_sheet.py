from urllib.parse import urlsplit

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.evaluation.comparison import comparisons
from explainer.evaluation.draft import Draft, DraftRow
from explainer.evaluation.examples import EXAMPLES
from explainer.evaluation.rows import Only, RowFilter, board_of
from explainer.evaluation.sheet import Results, Sheet
from explainer.evaluation.table import PredictionTable, Scale
from explainer.links import Link, href


def reopened(sheet):
    return Sheet.from_link(Link.parse(urlsplit(href("accuracy", sheet.to_link())).query))


words = st.text("ab :,&=é", max_size=5)
cells = st.sampled_from(["", "-", "1e", "0,5", "1:2", "-inf", "+3"]) | st.floats(allow_nan=False).map(repr)


@given(
    st.lists(words.filter(str.strip), min_size=2, max_size=2, unique=True),
    st.lists(st.builds(DraftRow, st.sampled_from([None, 0, 1]), st.tuples(cells, cells), words), max_size=4),
    st.sampled_from(Scale),
)
def test_a_link_keeps_a_table_even_half_typed(classes, rows, scale):
    draft = reopened(Sheet(Draft(tuple(classes), tuple(rows), scale))).draft
    assert (draft.classes, draft.scale) == (tuple(classes), scale)
    assert [(r.truth, r.numbers, r.name) for r in draft.rows] == [(r.truth, r.numbers, r.name) for r in rows]


def test_stored_links_still_open():
    link = "class=cat&class=dog&row=1:0.2,0.8:Rex&row=:0.5,&row=0:0.3,0.7&scale=probabilities"
    draft = Sheet.from_link(Link.parse(link)).draft
    assert (draft.accuracy, draft.counted, draft.rows[0].name, draft.scale) == (
        0.5,
        (0, 2),
        "Rex",
        "probabilities",
    )
    for name in ("article", "three", "imbalance", "ties", "horses", "mine", "own"):
        assert Sheet.from_link(Link({"example": name})).to_link() == {"example": name}


@pytest.mark.parametrize(
    "query", ["example=x", "row=1", "row=x:1,2", "row=2:1,2", "row=0:1,2&row=0:1", "class=a"]
)
def test_damaged_links(query):
    with pytest.raises(InputError):
        Sheet.from_link(Link.parse(query))


@pytest.mark.parametrize(
    ("rows", "editable", "in_link"), [(5, True, True), (100, True, False), (101, False, False)]
)
def test_an_import_is_edited_linked_or_listed_by_its_size(rows, editable, in_link):
    scores = np.random.default_rng(0).normal(size=(rows, 10))
    sheet = Sheet().showing(PredictionTable.from_scores("abcdefghij", [0] * rows, scores))
    assert (sheet.imported is None, sheet.fits_in_link) == (editable, in_link)
    assert reopened(sheet) == (sheet if in_link else Sheet(results=Results.IMPORTED))


def test_filters():
    table = EXAMPLES["ties"].draft.table
    assert RowFilter(Only.MISTAKES).rows(table).tolist() == [1, 5, 7]
    assert RowFilter(Only.TIES).rows(table).tolist() == [0, 1, 3, 5]
    assert RowFilter(cell=(1, 0)).rows(table).tolist() == [1, 7]


def test_a_row_opens_on_scores_with_the_same_winner_and_shares():
    shares = PredictionTable.from_scores("abc", [2], [[0.25, 0.75, 0]])
    assert board_of(shares, 0).decide().shares == pytest.approx([0.25, 0.75, 0])
    scores = np.random.default_rng(0).integers(3, size=(20, 30))
    wide = PredictionTable.from_scores([f"c{i}" for i in range(30)], np.arange(20), scores)
    for row in range(20):
        decision = board_of(wide, row).decide()
        assert (decision.label, decision.correct) == (f"c{scores[row].argmax()}", wide.right[row])


def test_the_comparisons_show_their_working():
    assert [each.working for each in comparisons(EXAMPLES["imbalance"].draft.table)] == [
        "9 / 10 = 0.9",
        "(1 + 0) / 2 = 0.5",
        "18 / 20 = 0.9",
        "9 / 10 = 0.9",
        "0.9",
        "0.5958 to 0.9821",
    ]

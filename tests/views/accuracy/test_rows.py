import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.evaluation.table import PredictionTable, Scale
from explainer.links import Link
from explainer.views.accuracy.examples import EXAMPLES
from explainer.views.accuracy.rows import Only, RowFilter, board_of, remark_on_sums, scores_link
from explainer.views.scores.state import ScoresState


def test_filters():
    table = EXAMPLES["ties"].draft.table
    assert RowFilter(Only.MISTAKES).rows(table).tolist() == [1, 5, 7]
    assert RowFilter(Only.TIES).rows(table).tolist() == [0, 1, 3, 5]
    assert RowFilter(cell=(1, 0)).rows(table).tolist() == [1, 7]


@given(st.integers(0, 1000), st.sampled_from([2, 10, 11, 1000]), st.sampled_from(Scale))
def test_a_row_opens_on_scores_with_its_own_shares_and_verdict(seed, count, scale):
    random = np.random.default_rng(seed)
    logits, truth = random.integers(4, size=count), random.integers(count)
    shares = np.exp(logits) / np.exp(logits).sum()
    names = [f"c{index}" for index in range(count)]
    table = PredictionTable.from_scores(
        names, [truth], [logits if scale == "logits" else shares], scale=scale
    )
    board = ScoresState.from_link(Link.parse(scores_link(table, 0).partition("?")[2]))
    decision = board.decide()
    assert (decision.label, decision.correct) == (names[logits.argmax()], logits.argmax() == truth)
    kept = [names.index(name) for name in board.labels if name != "all others"]
    rest = [1 - shares[kept].sum()] if count > 10 else []
    assert decision.shares == pytest.approx([*shares[kept], *rest])


@pytest.mark.parametrize(
    ("row", "opens", "remark"),
    [
        ([0.25, 0.75, 0], True, None),
        ([0.33, 0.33, 0.33], True, "rounding"),
        ([0.9, 0.8, 0.1], False, "not shares"),
    ],
)
def test_probabilities_are_never_rescaled_unsaid(row, opens, remark):
    table = PredictionTable.from_scores("abc", [2], [row], scale=Scale.PROBABILITIES)
    said = remark_on_sums(table, [0])
    assert (board_of(table, 0) is not None) == opens
    assert remark in said if remark else not said

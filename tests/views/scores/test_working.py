import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.views.scores.state import ScoresState
from explainer.views.scores.working import shortcuts_tab, working_tab
from tests.views.scores.strategies import boards
from tests.views.visiting import words

everyday_boards = st.builds(
    ScoresState, st.tuples(*[st.floats(-20, 20)] * 4), temperature=st.sampled_from([0.3, 1, 1, 4])
)


def half_a_unit(text):
    return 0.50001 * 10 ** -len(text.partition(".")[2])


@given(everyday_boards | boards())
def test_the_working_adds_up_as_written(board):
    text = words(working_tab(board))
    divisions = re.findall(r"([\d.]+) ÷ ([\d.]+) ≈ [<>]?([\d.]+)%", text)
    assert len(divisions) == len(board.logits)
    total = divisions[0][1]
    assert sum(float(term) for term, _, _ in divisions) == pytest.approx(float(total), abs=half_a_unit(total))
    for term, _, share in divisions:
        if share not in ("0.1", "99.9"):  # these also stand for "<0.1" and ">99.9"
            assert 100 * float(term) / float(total) == pytest.approx(float(share), abs=half_a_unit(share))
    for share, loss in re.findall(r"−ln\(([\d.e−]+)\) ≈ ([\d.]+)", text):
        assert -math.log(float(share.replace("−", "-"))) == pytest.approx(float(loss), abs=half_a_unit(loss))


def test_example_a_gets_a_third_decimal_since_two_would_add_up_to_12_44():
    assert "8.166 ÷ 12.43 ≈ 65.7%" in words(working_tab(ScoresState((2.1, 0.4, -0.6, 0.8))))


@pytest.mark.parametrize("logits", [(1e308, 1e308, 0, 0), (800, 1, 0, 0), (1, -math.inf, 0, 0)])
def test_nothing_is_divided_by_infinity(logits):
    board = ScoresState(logits)
    text = words([*working_tab(board), *shortcuts_tab(board)])
    assert "÷" in text
    assert not re.search("÷ −?∞", text)

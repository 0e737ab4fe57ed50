"""However the lines of a text are broken up, no part of the examples is counted as if it were all of them."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError


@settings(max_examples=300)
@given(
    st.integers(0, 10**6),
    st.sampled_from([["0", "1"], ["1", "2", "3"], ["ash", "elm", "oak"], ["no", "barn owl"]]),
    st.sampled_from([" ", "     ", ",", ", ", "\t"]),
    st.sampled_from(["", "\n", "\n  Columns {} onwards\n\n", "batch {}\n", "# from {}\n"]),
    st.sampled_from([None, "y_true =\n{}\ny_pred =\n{}", "actual: {}\npredicted: {}"]),
)
def test_wrapped_labels_give_the_right_fraction_or_none(seed, classes, gap, heading, sections):
    random = np.random.default_rng(seed)
    rows, width = random.integers(8, 40), random.integers(2, 16)
    truth = random.choice(classes, rows)
    predicted = np.where(random.random(rows) < 0.7, truth, random.choice(classes, rows))
    texts = [
        "\n".join(heading.format(at) + gap.join(each[at : at + width]) for at in range(0, rows, width))
        for each in (truth, predicted)
    ]
    with suppress(ReadingError):
        table = read_table(*([sections.format(*texts)] if sections else texts)).table
        assert (table.correct, len(table)) == ((truth == predicted).sum(), rows)


@pytest.mark.parametrize("stray", ["cat dog dog", "7 cat dog"])
def test_a_line_of_classes_is_no_title(stray):
    with pytest.raises(Question, match="looks like examples"):
        read_table(f"{stray}\ny_true,y_pred\ncat,cat\ndog,cat\ndog,dog")


def test_a_title_may_name_the_classes():
    assert len(read_table("cat or dog, run 7\ny_true,y_pred\ncat,cat\ndog,cat\ndog,dog").table) == 3

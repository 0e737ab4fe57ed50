"""Whatever it is given, the reader returns a sound table or a one-line refusal."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.evaluation import metrics
from explainer.evaluation.reading.choices import ALLOWED, Choices
from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import ReadingError

pytestmark = pytest.mark.filterwarnings("error")

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parents[2] / "cases").glob("*/*"))]
WORDS = ["label", "y_true", "y_pred", "pred", "true_a", "true_b", "pred_a", "pred_b", "a", "b", "id", "score"]
WORDS += ["classes", "confidence", "sample_weight", "total", "true", "", " ", "...", "#", '"', "[1 2]", "é"]
NUMBERS = ["0", "1", "2", "-1", "0.5", "0,25", "1,234", "nan", "inf", "-inf", "1e400", "1e308", "50%", "²"]

cells = st.sampled_from(WORDS + NUMBERS)
choices = st.just(Choices()) | st.builds(
    Choices,
    classes=st.sampled_from([(), ("a", "b")]),
    scale=st.sampled_from([None, *ALLOWED["scale"]]),
    first_class=st.sampled_from([None, 0, 1]),
    swap=st.booleans(),
    layout=st.sampled_from([None, None, *ALLOWED["layout"]]),
)
values = st.recursive(
    cells | st.none() | st.booleans() | st.integers(-1, 2) | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
)


@st.composite
def grids(draw):
    width, separator = draw(st.integers(1, 4)), draw(st.sampled_from(",;\t |"))
    columns = [st.sampled_from(draw(st.lists(cells, min_size=1, max_size=3))) for _ in range(width)]
    header = draw(st.lists(st.sampled_from(WORDS), max_size=width))
    rows = draw(st.lists(st.tuples(*columns), max_size=5))
    return "\n".join(separator.join(row) for row in [header, *rows])


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=2) | (cells | st.sampled_from("\n,[]{}()'")).map(str.encode))
        data = data[:start] + patch + data[start + draw(st.sampled_from([0, 1, 2, 30, 10**6])) :]
    return data


def survives(sources, chosen):
    try:
        table = read_table(*sources, choices=chosen).table
    except ReadingError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert sum(each.rows for each in metrics.by_class(table)) == len(table) > 0
        assert (metrics.mean_loss(table) or 0) >= 0


@given(st.lists(damaged(), min_size=1, max_size=2), choices)
def test_damaged_files(sources, chosen):
    survives(sources, chosen)


@given(st.lists(grids(), min_size=1, max_size=2), choices)
def test_odd_grids(sources, chosen):
    survives(sources, chosen)


@given(st.lists(values.map(repr), min_size=1, max_size=2), choices)
def test_odd_nestings(sources, chosen):
    survives(sources, chosen)


@given(st.binary() | st.text())
def test_noise(source):
    survives([source], Choices())

import pytest

from explainer.number_format import fixed, percent


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.125, "0.13"), (-1.5, "−1.50"), (-0.001, "0.00"), (1e300, "1e+300"), (float("-inf"), "−∞")],
)
def test_fixed(value, text):
    assert fixed(value) == text


@pytest.mark.parametrize(
    ("share", "text"), [(0.0625, "6.3%"), (0, "0.0%"), (1, "100.0%"), (1e-9, "<0.1%"), (0.99999, ">99.9%")]
)
def test_percent_never_claims_none_or_all_by_rounding(share, text):
    assert percent(share) == text

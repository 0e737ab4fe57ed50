"""Writing a sum so that a reader who checks it by hand gets the result on screen.

Rounded numbers need not add up: 0.14 + 0.14 = 0.28 would be written 0.1 + 0.1 = 0.3. No number is bent to
fit. The sum gets more decimals until it holds.
"""

from collections.abc import Callable, Sequence

from explainer.number_format import fixed

MOST_PLACES = 12


def as_written(value: float, places: int) -> float:
    return float(fixed(value, places).replace("−", "-").replace("∞", "inf"))


def rounds_to(by_hand: float, result: float, places: int) -> bool:
    """Whether a reader who rounds `by_hand` can arrive at `result` as it is written."""
    return abs(by_hand - as_written(result, places)) <= 0.500001 * 10**-places


def places_that_add_up(
    formula: Callable[..., float],
    operands: Sequence[float],
    result: float,
    *,
    fewest: int,
    result_places: int | None = None,
) -> int:
    """How many decimals the operands need. The result has as many, unless `result_places` is given.

    >>> places_that_add_up(lambda a, b: a + b, [0.14, 0.14], 0.28, fewest=1)
    2
    """
    for places in range(fewest, MOST_PLACES):
        by_hand = formula(*(as_written(operand, places) for operand in operands))
        if rounds_to(by_hand, result, places if result_places is None else result_places):
            return places
    return MOST_PLACES

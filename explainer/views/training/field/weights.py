"""Weights on their way in from a link or a drag, and on their way out to a link."""

from typing import Any

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.models.line import Line

LARGEST_WEIGHT = 1000


def as_line(numbers: list[Any]) -> Line:
    if not all(isinstance(number, int | float) for number in numbers):
        raise InputError("A line should be three numbers.")
    return tuple(map(float, numbers))


def check_line(name: str, line: Line) -> None:
    if len(line) != 3 or not all(abs(value) <= LARGEST_WEIGHT for value in line):
        raise InputError(
            f"“{name}” should be two weights and a bias, each from −{LARGEST_WEIGHT} to {LARGEST_WEIGHT}."
        )


def for_a_link(numbers: Floats) -> tuple[float, ...]:
    """Six decimals keep a link short, and are more than the screen shows."""
    return tuple((numbers.round(6) + 0.0).tolist())

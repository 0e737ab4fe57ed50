"""The named values that can be read off a view. A lesson's texts quote them, and its goals compare them."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.number_format import fixed, percent


class Kind(Enum):
    SHARE = auto()
    NUMBER = auto()
    COUNT = auto()
    GIVEN = auto()  # a number of the lesson's own, written without trailing zeros
    TEXT = auto()


@dataclass(frozen=True)
class Quantity:
    """Worked out only when asked for, so that checking a lesson file trains nothing."""

    kind: Kind
    value: Callable[[], Any]
    possible: Collection[str] = ()  # all that a text can be, where that is known

    def written(self, style: str = "") -> str:
        """`style` is "%" or a number of decimal places."""
        value = self.value()
        if value is None or value != value:
            return "–"
        if self.kind is Kind.TEXT:
            return str(value)
        if style.isdecimal():
            return fixed(value, int(style))
        if style == "%" or self.kind is Kind.SHARE:
            return percent(value)
        if self.kind is Kind.COUNT:
            return f"{value:,}"
        return trimmed(value) if self.kind is Kind.GIVEN else fixed(value)


Quantities = Mapping[str, Quantity]
a_share, a_number, a_count, a_text = (
    partial(Quantity, kind) for kind in (Kind.SHARE, Kind.NUMBER, Kind.COUNT, Kind.TEXT)
)


def trimmed(value: float) -> str:
    """A number that ends is written whole. Any other gets three decimals, or three digits if it is small.

    >>> [trimmed(each) for each in (0.0005, 0.1 + 0.2, -2.0, 2 / 3, 0.002 / 3)]
    ['0.0005', '0.3', '−2', '0.667', '0.000667']
    """
    value = round(float(value), 14) + 0.0
    short = float(f"{value:.9g}")
    if not math.isclose(short, value, rel_tol=1e-12, abs_tol=1e-14):
        short = round(value, 3) if abs(value) >= 0.1 else float(f"{value:.3g}")
    return np.format_float_positional(short, trim="-").replace("-", "−").replace("inf", "∞")


def prefixed(prefix: str, quantities: Quantities) -> Quantities:
    return {prefix + name: quantity for name, quantity in quantities.items()}


def named(name: str, quantities: Quantities) -> Quantity:
    if name not in quantities:
        advice = f"Choose from {', '.join(quantities)}." if quantities else "This step has no numbers."
        raise InputError(f"“{name}” is not known here. {advice}")
    return quantities[name]

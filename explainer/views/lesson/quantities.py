"""The named values that a lesson's texts quote and its goals compare."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from explainer.errors import InputError
from explainer.wording import fixed, percent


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


def trimmed(value: float) -> str:
    whole, _, decimals = fixed(value, 3).partition(".")
    return f"{whole}.{decimals.rstrip('0')}".removesuffix(".")


def prefixed(prefix: str, quantities: Quantities) -> Quantities:
    return {prefix + name: quantity for name, quantity in quantities.items()}


def named(name: str, quantities: Quantities) -> Quantity:
    if name not in quantities:
        advice = f"Choose from {', '.join(quantities)}." if quantities else "This step has no numbers."
        raise InputError(f"“{name}” is not known here. {advice}")
    return quantities[name]

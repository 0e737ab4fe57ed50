"""Comparisons such as "share < 30%", of which a challenge's goal is made."""

import math
import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from explainer.errors import InputError
from explainer.views.common.quantities import Kind, Quantities, Quantity, named

_RELATIONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_CONDITION = re.compile(rf"\s*(\w+)\s*({'|'.join(_RELATIONS)})=?\s*(\S.*?)\s*")


@dataclass(frozen=True)
class Condition:
    name: str
    relation: str
    other: str  # another quantity's name, a number or a text

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if not match:
            raise InputError(f"“{text}” should be a comparison such as “share < 30%”.")
        return cls(*match.groups())

    def check(self, quantities: Quantities) -> None:
        """Refuses a comparison that could only be a slip, as it would always or never hold."""
        quantity = named(self.name, quantities)
        if quantity.kind is Kind.TEXT and self.relation not in ("=", "!="):
            raise InputError(f"“{self.name}” is text, so compare it with = or !=.")
        if self.other not in quantities:
            self._check_literal(quantity)
        elif (quantity.kind is Kind.TEXT) != (quantities[self.other].kind is Kind.TEXT):
            raise InputError(f"only one of “{self.name}” and “{self.other}” is a number.")

    def _check_literal(self, quantity: Quantity) -> None:
        name, other = self.name, self.other
        if quantity.possible:
            if other not in quantity.possible:
                raise InputError(f"“{name}” is never “{other}”. Choose from {', '.join(quantity.possible)}.")
        elif quantity.kind is Kind.TEXT:
            if any(math.isnan(_number(part)) for part in other.split(",")):
                raise InputError(f"“{name}” is a list of numbers, so it is never “{other}”.")
        elif math.isnan(_number(other)):
            raise InputError(f"“{name}” is a number, so it cannot be compared with “{other}”.")
        # A logit over the sum of the logits is written as a percentage too, but can be any number.
        elif quantity.kind is Kind.SHARE and "plain" not in name:
            if not 0 <= _number(other) <= 1:
                raise InputError(f"“{name}” runs from 0 to 1, so it never reaches {other}. Write 0.9 or 90%.")
            if (self.relation, _number(other)) in ((">", 1), ("<", 0)):
                raise InputError(f"“{name}” runs from 0 to 1, so it never passes {other}.")

    def holds(self, quantities: Quantities) -> bool:
        """False where a value is missing, as the accuracy of an empty table is."""
        if self.name not in quantities:
            return False
        quantity = quantities[self.name]
        literal = self.other if quantity.kind is Kind.TEXT else _number(self.other)
        left = quantity.value()
        right = quantities[self.other].value() if self.other in quantities else literal
        return left is not None and right is not None and bool(_RELATIONS[self.relation](left, right))


def all_hold(conditions: Iterable[str], quantities: Quantities) -> bool:
    return all(Condition.parse(text).holds(quantities) for text in conditions)


def _number(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace("−", "-")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan

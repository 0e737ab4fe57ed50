"""A challenge's goal: comparisons such as "share < 0.3", checked on the live view."""

import math
import operator
import re
from dataclasses import dataclass
from typing import Self

from explainer.errors import InputError
from explainer.lesson.readings import Kind, Readings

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
    other: str  # another reading's name, a number or a label

    @classmethod
    def parse(cls, text: str, readings: Readings) -> Self:
        match = _CONDITION.fullmatch(text)
        if not match:
            raise InputError(f"“{text}” should be a comparison such as “share < 0.3”.")
        name, relation, other = match.groups()
        if name not in readings:
            raise InputError(f"“{name}” is not known here. Choose from {', '.join(readings)}.")
        if readings[name].kind is Kind.TEXT:
            if relation not in ("=", "!="):
                raise InputError(f"“{name}” is text, so compare it with = or !=.")
        elif readings[other].kind is Kind.TEXT if other in readings else math.isnan(_number(other)):
            raise InputError(f"“{name}” is a number, so it cannot be compared with “{other}”.")
        return cls(name, relation, other)

    def holds(self, readings: Readings) -> bool:
        """False where a reading is missing, as the accuracy of an empty table is."""
        if self.name not in readings:
            return False
        reading = readings[self.name]
        literal = self.other if reading.kind is Kind.TEXT else _number(self.other)
        left, right = reading.value(), readings[self.other].value() if self.other in readings else literal
        return left is not None and right is not None and bool(_RELATIONS[self.relation](left, right))


def _number(text: str) -> float:
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan

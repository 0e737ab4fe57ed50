"""Sums such as "w * x + b" in a lesson file. They are parsed and worked out here, and never run as code."""

import ast
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.views.common.quantities import Kind, Quantities, named

LONGEST = 200
_OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
}
_FUNCTIONS: dict[str, np.ufunc] = {"exp": np.exp, "ln": np.log, "abs": np.abs, "sqrt": np.sqrt}
_AS_IN_PYTHON = str.maketrans({"^": "**", "×": "*", "÷": "/", "−": "-"})

Calculation = Callable[[], float]


def calculation(text: str, quantities: Quantities) -> Calculation:
    """Refuses a faulty sum at once, and works out a sound one when called. 0 ÷ 0 is NaN.

    >>> calculation("2 × (1 − 3)^2", {})()
    8.0
    """
    if len(text) > LONGEST:
        raise InputError(f"a sum has at most {LONGEST} characters. Name its parts under “work”.")
    try:
        return _calculation(_parsed(text), quantities)
    except SyntaxError:
        raise InputError(
            f"“{text}” should be a sum of names and numbers, with + - * / ^ ( ) and {', '.join(_FUNCTIONS)}."
        ) from None


@cache
def _parsed(text: str) -> ast.expr:
    return ast.parse(text.strip().translate(_AS_IN_PYTHON), mode="eval").body


def _calculation(node: ast.expr, quantities: Quantities) -> Calculation:
    def applied(function: np.ufunc, *operands: ast.expr) -> Calculation:
        parts = [_calculation(operand, quantities) for operand in operands]
        return np.errstate(all="ignore")(lambda: float(function(*(part() for part in parts))))

    match node:
        case ast.Constant(int(number) | float(number)):
            return lambda: float(number)
        case ast.Name(name):
            quantity = named(name, quantities)
            if quantity.kind is Kind.TEXT:
                raise InputError(f"“{name}” is text, so it cannot be part of a sum.")
            return lambda: _as_number(quantity.value())
        case ast.UnaryOp(ast.USub(), operand):
            return applied(np.negative, operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return applied(_OPERATORS[type(sign)], left, right)
        case ast.Call(ast.Name(name), [operand], []) if name in _FUNCTIONS:
            return applied(_FUNCTIONS[name], operand)
    raise SyntaxError


def _as_number(value: Any) -> float:
    return np.nan if value is None else float(value)

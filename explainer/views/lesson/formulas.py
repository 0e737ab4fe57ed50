"""A formula as a tree of MathML, and how it is shown once its numbers are known. latex.py makes the trees."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from explainer.views.common.blocks import Block, tag

_TAKE_AN_OPERAND = {*"×⋅·+−÷"}
_END_A_LINE = {*"=≈→"}

Fill = Callable[[str], str]  # replaces each {name} in a text


@dataclass(frozen=True)
class Maths:
    """One MathML element. The tag "value" stands for a number, and holds its {name}."""

    tag: str
    attributes: dict[str, str]
    children: tuple["Maths | str", ...]

    def values(self) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, Maths):
                yield from child.values()
            elif self.tag == "value":
                yield child


def shown(formula: Maths, fill: Fill) -> Block:
    """A browser never wraps a <math>, so each side of an equation gets its own."""
    pieces: list[list[Block]] = [[]]
    for child, block in zip(formula.children, _children(formula, fill), strict=True):
        pieces[-1].append(block)
        if _sign(child) in _END_A_LINE:
            pieces.append([])
    return tag("span", *(tag("math", *piece) for piece in pieces if piece), class_="lesson-formula")


def _children(parent: Maths, fill: Fill) -> list[Block]:
    blocks: list[Block] = []
    for at, child in enumerate(parent.children):
        if isinstance(child, str):
            blocks.append(child)
        elif child.tag == "value":
            blocks.append(fill(str(child.children[0])))
        else:
            inner = _children(child, fill)
            is_negative = child.tag == "mn" and str(inner[0]).startswith("−")
            is_raised = at == 0 and parent.tag == "msup"
            if is_negative and (is_raised or (at > 0 and _sign(parent.children[at - 1]) in _TAKE_AN_OPERAND)):
                inner = ["(", *inner, ")"]
            blocks.append(tag(child.tag, *inner, **child.attributes))
    return blocks


def _sign(node: Maths | str) -> str:
    return str(node.children[0]) if isinstance(node, Maths) and node.tag == "mo" and node.children else ""


def spelled(element: Mapping[str, Any], parts: list[str]) -> str:
    """An element on one line, for a place that has no formatting. `parts` are its children, spelled."""
    inner, attributes = "".join(parts), element["attributes"]
    grouped = [part if re.fullmatch(r"[\w.,%]+", part) else f"({part})" for part in parts]
    match element["tag"]:
        case "mo" if inner == ",":
            return ", "
        case "mo":
            is_tight = "0" in (attributes.get("lspace"), attributes.get("rspace")) or inner in "()[]{}|′"
            return "" if inner == "\N{FUNCTION APPLICATION}" else inner if is_tight else f" {inner} "
        case "mspace":
            return " " if attributes.get("width", "0.1667em") != "0.1667em" else ""
        case "mfrac":
            return " ÷ ".join(grouped)
        case "msup":
            return f"{parts[0]}^{grouped[1]}"
        case "msub" | "munder":
            return f"{parts[0]}_{grouped[1]}"
        case "msubsup" | "munderover":
            return f"{parts[0]}_{grouped[1]}^{grouped[2]} "
        case "msqrt":
            return f"√({inner})"
        case "mroot":
            return f"{grouped[0]}^(1/{grouped[1]})"
        case "mtr":
            return " ".join(parts)
        case "mtable":
            return "; ".join(parts)
    return inner.replace("\N{NO-BREAK SPACE}", " ")

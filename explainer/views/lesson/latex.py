"""LaTeX to MathML, by math-core. It runs when a lesson is read, so the static site never needs it."""

import re
from dataclasses import replace
from html.parser import HTMLParser

from explainer.errors import InputError
from explainer.views.lesson.formulas import Maths

LONGEST = 1000
IN_SINGLE_QUOTES = "Put a text that has LaTeX between single quotes, as in '$\\sigma$' or '''…'''."
# Between double quotes, TOML reads the starts of \beta, \frac, \rho, \theta and \nabla as escapes.
SWALLOWED = re.compile(r"[\x08\f\r\t](?=[a-z])|\n(?=(?:abla|eq|eg|ot|otin)(?![a-zA-Z]))")
_LETTERS = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}
_VALUE = re.compile(r"\\val *\{(\w+)(?::\\?(%|\d))?\}")
_STAND_IN = "904271538"  # with three more digits, it takes a value's place while the library works
_DRAWN = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mpadded", "mphantom", "mstyle", "mfrac", "msqrt"),
    *("mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}


def compiled(latex: str) -> Maths:
    """`\\val{name}` is one of the step's numbers."""
    from math_core import LatexError, LatexToMathML

    latex = SWALLOWED.sub(lambda start: "\\" + _LETTERS[start[0]], latex)
    if re.search(r"\n[eu](?![a-zA-Z])", latex):
        raise InputError(f"a line break before e or u may have been \\ne or \\nu. {IN_SINGLE_QUOTES}")
    values: list[str] = []

    def stand_in(value: re.Match[str]) -> str:
        values.append(f"{{{':'.join(filter(None, value.groups()))}}}")
        return f"{{{_STAND_IN}{len(values) - 1:03}}}"

    prepared = _VALUE.sub(stand_in, latex)
    # In LaTeX a % would hide the rest of the line, and a decimal comma would part 2,72 into two numbers.
    prepared = re.sub(r"(?<!\\)%", r"\\%", prepared).replace("{,}", ",")
    prepared = re.sub(r"[\d.]+(?:,[\d.]*\d)+", r"{\\text{\g<0>}}", prepared)
    try:
        parser = _Parser(values)
        parser.feed(LatexToMathML(fancy_error=False).convert_with_local_state(prepared, displaystyle=True))
    except LatexError as error:
        raise InputError(re.sub(r"^\d+: ", "", str(error))) from None
    (formula,) = parser.open[0].children
    assert isinstance(formula, Maths)
    if set(formula.values()) != set(values):
        raise InputError("a \\val cannot be set in another typeface.")
    return formula


class _Parser(HTMLParser):
    def __init__(self, values: list[str]) -> None:
        super().__init__()
        self.values = values
        self.open = [Maths("", {}, ())]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _DRAWN or len(self.open) > 40:
            raise InputError("boxes, struck-out terms, references and very deep nesting are not drawn.")
        kept = {name: value or "" for name, value in attrs if name not in ("id", "class", "href")}
        self.open.append(Maths(tag, kept, ()))

    def handle_endtag(self, tag: str) -> None:
        element = self.open.pop()
        # A browser would put a letter from a maths typeface in its place, and many phones have none.
        if tag == "mi" and not element.attributes and re.fullmatch("[a-zA-Z]", str(*element.children[:1])):
            element = replace(element, attributes={"class": "letter"})
        self._add(element)

    def handle_data(self, data: str) -> None:
        for at, piece in enumerate(re.split(rf"{_STAND_IN}(\d{{3}})", data)):
            if piece:
                self._add(Maths("value", {}, (self.values[int(piece)],)) if at % 2 else piece)

    def _add(self, child: Maths | str) -> None:
        self.open[-1] = replace(self.open[-1], children=(*self.open[-1].children, child))

"""Turns the formulas of format 2, which had a notation of their own such as $(a + b)/c$, into LaTeX."""

import re

from explainer.errors import InputError
from explainer.views.lesson.latex import SWALLOWED
from explainer.views.lesson.markup import PLACEHOLDER

_TOKEN = re.compile(rf'{PLACEHOLDER.pattern}|"[^"]*"|[^\W\d_]+|\d+(?:[.,]\d+)*%?|\s+|.')
_SIGNS = {"*": r"\times ", "-": "-", "−": "-", "~": r"\approx ", "'": "{}'"}
_SPACE = r"\ "
_SPACED_ALREADY = re.compile(r"[-+=<>×÷≈→,]|\\times |\\approx ")


def as_latex(formula: str) -> str:
    """
    >>> print(as_latex('"share" = e^z/(1 + {sum:2})'))
    \\text{share} = \\frac{{e}^{z}}{1 + \\val{sum:2}}
    """
    # That notation had no use for a backslash, or for braces around a power, so these are LaTeX as it is.
    unnamed = re.sub(r"\{[^\W\d]\w*(:[%\d])?\}", "", formula)
    if re.search(r"\\|[_^]\{|\{,\}", unnamed) or SWALLOWED.search(formula):
        return formula
    return _sequence([token[0] for token in _TOKEN.finditer(formula.strip())])


def _sequence(tokens: list[str], depth: int = 0) -> str:
    """Uses up the tokens as far as the bracket that closes this depth."""
    terms = []
    while tokens and tokens[0] != ")":
        term = _term(tokens, depth)
        if tokens[:1] == ["/"] and term != _SPACE:  # with spaces around it, a slash stays a slash
            tokens.pop(0)
            term = rf"\frac{_group(term)}{_group(_minus(tokens) + _term(tokens, depth))}"
        terms.append(term)
    if bool(tokens) != bool(depth):
        raise InputError("its brackets do not pair up.")
    for at, term in enumerate(terms):
        if term == _SPACE and any(map(_SPACED_ALREADY.fullmatch, terms[max(at - 1, 0) : at + 2])):
            terms[at] = " "
    return "".join(terms)


def _term(tokens: list[str], depth: int) -> str:
    """What a fraction bar takes as a whole: a value or a function's, with any powers and subscripts."""
    is_function = tokens[1:2] == ["("] and tokens[0].isalpha()
    term = _atom(tokens, depth) + (_atom(tokens, depth) if is_function else "")
    while tokens[:1] in (["^"], ["_"]):
        term = f"{{{term}}}{tokens.pop(0)}{_group(_minus(tokens) + _atom(tokens, depth))}"
    return term


def _minus(tokens: list[str]) -> str:
    """That of e^-z or 1/-z, which belongs with what follows it."""
    return _SIGNS[tokens.pop(0)] if tokens[:1] in (["-"], ["−"]) else ""


def _atom(tokens: list[str], depth: int) -> str:
    if not tokens or depth > 20:
        raise InputError("it ends too soon, or has too many brackets.")
    token = tokens.pop(0)
    if token == "(":
        return f"({_sequence(tokens, depth + 1)}{tokens.pop(0)}"
    if token.isspace():
        return _SPACE
    if token in _SIGNS:
        return _SIGNS[token]
    if PLACEHOLDER.fullmatch(token):
        return rf"\val{token}"
    if token[0].isdigit() or (len(token) == 1 and token not in '"#&{}^_'):
        return token
    return rf"\text{{{_escaped(token if len(token) == 1 else token.strip(chr(34)))}}}"


def _escaped(text: str) -> str:
    signs = {"^": r"\textasciicircum{}", "~": r"\textasciitilde{}", **{sign: "\\" + sign for sign in "#&{}_"}}
    pieces = re.split(r"(\{\w+(?::[%\d])?\})", text)
    return "".join(
        rf"\val{piece}" if at % 2 else piece.translate(str.maketrans(signs))
        for at, piece in enumerate(pieces)
    )


def _group(term: str) -> str:
    """In braces, which take the place of any brackets around the whole."""
    return f"{{{term[1:-1] if term[0] + term[-1] == '()' else term}}}"

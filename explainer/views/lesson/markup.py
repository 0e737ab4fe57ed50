"""A lesson's texts: {numbers}, **bold**, [links](https://…) and $formulas$, turned into blocks.

Numbers are filled in after the marks have been read, so a class name can never become markup.
"""

import re
from collections.abc import Callable, Sequence

from explainer.errors import InputError
from explainer.views.common.blocks import Block, go, tag
from explainer.views.common.host import host
from explainer.views.pages import MENU

PLACEHOLDER = re.compile(r"\{(\w+)(?::(%|\d))?\}")
_MARKS = re.compile(
    r"\\(?P<escaped>[$*\[])|\$(?P<formula>[^$\\]+)\$|\*\*(?P<bold>.+?)\*\*"
    r"|\[(?P<words>[^\]]+)\]\((?P<address>(?:[^()\s]|\([^()\s]*\))+)\)|(?P<unclosed>\$|\*\*)",
    re.DOTALL,
)
_PAGE_ADDRESS = re.compile(r"\./([a-z]*)(?:\?(.*))?")
_FULL_APP_ADDRESSES = tuple(f"./{entry.path}" for entry in MENU.values() if entry.needs_full_app)
_FORMULA_TOKEN = re.compile(rf'{PLACEHOLDER.pattern}|"[^"]*"|[^\W\d_]+|\d+(?:\.\d+)?%?|\s+|.')
# TOML turns the \b, \f, \r and \t of \beta, \frac, \rho and \theta into control characters.
_LATEX = re.compile(r"(?<!\\)\$(?:\$[^$]+\$\$|(?=[^$]*\$)[^$]*(?:\\[A-Za-z]|[\x08\f\r\t]))")
_SIGNS = {"*": "×", "-": "−", "−": "−", "~": "≈"}

Fill = Callable[[str], str]


def paragraphs(text: str, fill: Fill) -> list[Block]:
    """A blank line parts paragraphs. One that is only a formula is set apart."""
    parts = [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]
    return [
        tag("p", *_marked(part, fill), class_="equation" if re.fullmatch(r"\$[^$]+\$", part) else None)
        for part in parts
    ]


def page_links(text: str) -> list[tuple[str, str]]:
    """The path and the query of each link to one of our own pages."""
    found = []
    for mark in _MARKS.finditer(text):
        if page := _PAGE_ADDRESS.fullmatch(mark["address"] or ""):
            found.append((page[1], page[2] or ""))
        found += page_links(mark["bold"]) if mark["bold"] else []
    return found


def plain(blocks: Sequence[Block]) -> str:
    """The same words for a place that has no formatting."""
    return "".join(map(_plain, blocks)).strip()


def _plain(block: Block) -> str:
    if block is None or isinstance(block, str):
        return block or ""
    inner = "".join(map(_plain, block["children"]))
    grouped = inner if re.fullmatch(r"[\w.]+", inner) else f"({inner})"
    if block["attributes"].get("class") in ("above", "below"):
        return grouped
    return {"p": f"{inner} ", "sup": f"^{grouped}", "sub": f"_{grouped}"}.get(block["tag"], inner)


def _marked(text: str, fill: Fill) -> list[Block]:
    blocks: list[Block] = []
    done = 0
    for mark in _MARKS.finditer(text):
        blocks += [fill(text[done : mark.start()]), _mark(mark, fill)]
        done = mark.end()
    return [*blocks, fill(text[done:])]


def _mark(mark: re.Match[str], fill: Fill) -> Block:
    if _LATEX.match(mark.string, mark.start()):
        raise InputError(
            "formulas are not LaTeX. Type a sign such as β as it is, and a fraction as $(a + b)/c$."
        )
    if mark["unclosed"]:
        raise InputError(f"a {mark[0]} is never closed. For the sign itself, put \\ before it.")
    if mark["formula"]:
        tokens = [token[0] for token in _FORMULA_TOKEN.finditer(mark["formula"].strip())]
        return tag("span", *_formula(tokens, fill), class_="lesson-formula")
    if mark["bold"]:
        return tag("b", *_marked(mark["bold"], fill))
    return _link(mark["address"], fill(mark["words"])) if mark["address"] else mark["escaped"]


def _link(address: str, words: str) -> Block:
    if address.startswith(_FULL_APP_ADDRESSES) and not host().is_full_app:
        return f"{words} (in the full app)"
    if _PAGE_ADDRESS.fullmatch(address):
        return go(address, words)
    if not address.startswith(("https://", "http://")):
        raise InputError(f"the link “{address}” should begin with https://, or be a page such as ./training.")
    return tag("a", words, href=address, target="_blank", rel="noopener noreferrer")


def _formula(tokens: list[str], fill: Fill, depth: int = 0) -> list[Block]:
    """Uses up the tokens as far as the bracket that closes this depth."""
    blocks: list[Block] = []
    while tokens and tokens[0] != ")":
        term = _term(tokens, fill, depth)
        if tokens[:1] == ["/"] and term != [" "]:  # with spaces around it, a slash stays a slash
            tokens.pop(0)
            above = tag("span", *_unbracketed(term), class_="above")
            below = tag("span", *_unbracketed(_sign(tokens) + _term(tokens, fill, depth)), class_="below")
            spoken = tag("span", " ÷ ", class_="screen-reader-only")
            term = [tag("span", above, spoken, below, class_="over")]
        follows_a_sign = plain(blocks).endswith(("×", "+", "−", "÷"))
        blocks += ["(", *term, ")"] if _is_negative(term) and follows_a_sign else term
    if bool(tokens) != bool(depth):
        raise InputError("the brackets of a formula do not pair up.")
    return blocks


def _term(tokens: list[str], fill: Fill, depth: int) -> list[Block]:
    """What a fraction bar takes as a whole: a value or a function's, with any powers and subscripts."""
    is_function = tokens[1:2] == ["("] and tokens[0].isalpha()
    term = _atom(tokens, fill, depth) + (_atom(tokens, fill, depth) if is_function else [])
    if tokens[:1] == ["^"] and _is_negative(term):
        term = ["(", *term, ")"]
    while tokens[:1] in (["^"], ["_"]):
        level = "sup" if tokens.pop(0) == "^" else "sub"
        term.append(tag(level, *_unbracketed(_sign(tokens) + _atom(tokens, fill, depth))))
    return term


def _sign(tokens: list[str]) -> list[Block]:
    """Takes the minus of e^-z or 1/-z, which belongs with what follows it."""
    return [_SIGNS[tokens.pop(0)]] if tokens[:1] in (["-"], ["−"]) else []


def _is_negative(term: list[Block]) -> bool:
    return isinstance(term[0], str) and bool(re.match(r"−\d", term[0]))


def _atom(tokens: list[str], fill: Fill, depth: int) -> list[Block]:
    if not tokens or depth > 20:
        raise InputError("a formula ends too soon, or has too many brackets.")
    token = tokens.pop(0)
    if token == "(":
        inner = _formula(tokens, fill, depth + 1)
        return [tag("span", "(", *inner, tokens.pop(0), class_="bracketed")]
    if len(token) == 1 and token.isalpha():
        return [tag("i", token)]
    return [" " if token.isspace() else _SIGNS.get(token) or fill(token.strip('"'))]


def _unbracketed(term: list[Block]) -> list[Block]:
    match term:
        case [{"attributes": {"class": "bracketed"}, "children": [_, *inner, _]}]:
            return inner
    return term

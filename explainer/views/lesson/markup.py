"""A lesson's texts: {numbers}, **bold**, [links](https://…) and $formulas$, turned into blocks.

Numbers are filled in after the marks have been read, so a class name can never become markup.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from explainer.errors import InputError
from explainer.views.common.blocks import Block, go, tag
from explainer.views.lesson.formulas import Fill, Maths, shown, spelled

PLACEHOLDER = re.compile(r"\{(\w+)(?::(%|\d))?\}")
_FORMULA = re.compile(r"(?P<fence>\$\$?)(?P<formula>(?:\\.|[^$\\])+)(?P=fence)", re.DOTALL)
_MARKS = re.compile(
    rf"\\(?P<escaped>[$*\[])|{_FORMULA.pattern}|\*\*(?P<bold>.+?)\*\*"
    r"|\[(?P<words>[^\]]+)\]\((?P<address>(?:[^()\s]|\([^()\s]*\))+)\)|(?P<unclosed>\$|\*\*)",
    re.DOTALL,
)
_PAGE_ADDRESS = re.compile(r"\./([a-z]*)(?:\?(.*))?")

Formulas = Mapping[str, Maths]  # by what stands between the $ signs


def paragraphs(text: str, fill: Fill, formulas: Formulas) -> list[Block]:
    """A blank line parts paragraphs. One that is only a formula is set apart."""
    return [
        tag("p", *_marked(part, fill, formulas), class_="equation" if _FORMULA.fullmatch(part) else None)
        for part in _paragraphs(text)
    ]


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]


def _marks(text: str) -> Iterator[re.Match[str]]:
    for part in _paragraphs(text):
        for mark in _MARKS.finditer(part):
            yield from _marks(mark["bold"]) if mark["bold"] else [mark]


def formulas_in(text: str) -> list[str]:
    return [mark["formula"] for mark in _marks(text) if mark["formula"]]


def without_formulas(text: str) -> str:
    def words(mark: re.Match[str]) -> str:
        return without_formulas(mark["bold"]) if mark["bold"] else "…" if mark["formula"] else mark[0]

    return _MARKS.sub(words, text)


def page_links(text: str) -> list[tuple[str, str]]:
    """The path and the query of each link to one of our own pages."""
    pages = (_PAGE_ADDRESS.fullmatch(mark["address"] or "") for mark in _marks(text))
    return [(page[1], page[2] or "") for page in pages if page]


def plain(blocks: Sequence[Block]) -> str:
    """The same words for a place that has no formatting."""
    return " ".join("".join(map(_plain, blocks)).split())


def _plain(block: Block) -> str:
    if block is None or isinstance(block, str):
        return block or ""
    return spelled(block, [_plain(child) for child in block["children"]]) + " " * (block["tag"] == "p")


def _marked(text: str, fill: Fill, formulas: Formulas) -> list[Block]:
    blocks: list[Block] = []
    done = 0
    for mark in _MARKS.finditer(text):
        blocks += [fill(text[done : mark.start()]), _mark(mark, fill, formulas)]
        done = mark.end()
    return [*blocks, fill(text[done:])]


def _mark(mark: re.Match[str], fill: Fill, formulas: Formulas) -> Block:
    if mark["unclosed"]:
        raise InputError(f"a {mark[0]} is never closed. For the sign itself, put \\ before it.")
    if mark["formula"]:
        return shown(formulas[mark["formula"]], fill)
    if mark["bold"]:
        return tag("b", *_marked(mark["bold"], fill, formulas))
    return _link(mark["address"], fill(mark["words"])) if mark["address"] else mark["escaped"]


def _link(address: str, words: str) -> Block:
    if _PAGE_ADDRESS.fullmatch(address):
        return go(address, words)
    if not address.startswith(("https://", "http://")):
        raise InputError(f"the link “{address}” should begin with https://, or be a page such as ./training.")
    return tag("a", words, href=address, target="_blank", rel="noopener noreferrer")

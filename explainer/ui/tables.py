"""Small tables of numbers, as plain HTML in which every cell stays text."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st


def number_table(name: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first cell of a row names it. `name` is for screen readers."""
    first, *others = map(escape, headings)
    head = f'<th scope="col" class="words">{first}</th>' + "".join(
        f'<th scope="col">{h}</th>' for h in others
    )
    body = "".join(_row(*cells) for cells in rows)
    st.html(
        f'<div class="scrolls" role="region" tabindex="0" aria-label="{escape(name)}">'
        f'<table class="numbers"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def _row(title: str, *cells: str) -> str:
    numbers = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
    return f'<tr><th scope="row">{escape(title)}</th>{numbers}</tr>'

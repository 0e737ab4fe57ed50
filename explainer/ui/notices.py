"""Messages and links. Their text is escaped, so a user's words never become Markdown or HTML."""

from html import escape

import streamlit as st


def problem(text: str) -> None:
    st.html(f'<p class="notice problem" role="alert">{escape(text)}</p>')


def notice(text: str) -> None:
    st.html(f'<p class="notice">{escape(text)}</p>')


def prose(text: str) -> None:
    """A quiet line of explanation, which presenter mode hides."""
    st.html(f'<p class="prose">{escape(text)}</p>')


def lead(instruction: str, rest: str) -> None:
    """The line that opens a page."""
    st.html(f'<p class="lead prose"><b>{escape(instruction)}</b> {escape(rest)}</p>')


def anchor(text: str, href: str) -> str:
    """HTML for a link from `links.href`. Following it keeps the visitor's uploads and models."""
    return f'<a class="go" href="{escape(href)}">{escape(text)}</a>'

"""The code behind the board, and what it prints."""

import streamlit as st

from explainer.scores import code
from explainer.scores.board import EXAMPLES, Board


def code_view(board: Board) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        choices = ["These scores", "All four examples"]
        scope = st.segmented_control(
            "Code for", choices, default=choices[0], required=True, label_visibility="collapsed"
        )
        examples = {name: Board(example.logits) for name, example in EXAMPLES.items()}
        boards = {board.example or "scores": board} if scope == choices[0] else examples
        script = code.script(boards)
        st.download_button(
            "Download script", script, "logits_to_labels.py", "text/x-python", on_click="ignore"
        )
        st.download_button(
            "Download notebook",
            code.notebook(boards),
            "logits_to_labels.ipynb",
            "application/x-ipynb+json",
            on_click="ignore",
        )
    source, output = st.columns([5, 3])
    source.caption("Python, standard library only")
    source.code(script, language="python")
    output.caption("What it prints")
    output.code(code.report(boards), language="json")

"""Taking the table away: as a program that prints its accuracy, or as a file."""

from functools import partial

import streamlit as st

from explainer.evaluation import export, metrics, programs
from explainer.evaluation.table import PredictionTable
from explainer.ui.accuracy.memo import once
from explainer.ui.notices import prose


def code_view(table: PredictionTable) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        library = st.segmented_control(
            "Library", programs.LIBRARIES, default="NumPy", required=True, label_visibility="collapsed"
        )
        program = once(table, programs.program, library)
        st.download_button("Download script", program, "accuracy.py", "text/x-python", on_click="ignore")
        writers = {"csv": export.to_csv, "xlsx": export.to_xlsx, "npz": export.to_npz}
        for extension, write in writers.items():
            if extension != "npz" or programs.needs_file(table):
                fits = export.fits(table, extension)
                st.download_button(
                    f"Download {'CSV' if extension == 'csv' else extension}",
                    partial(write, table),  # run only on a click
                    f"predictions.{extension}",
                    on_click="ignore",
                    disabled=not fits,
                    help=None if fits else "The table is too large for this format. Take the npz.",
                )
    if programs.needs_file(table):
        prose(f"This table is too long to spell out, so put {programs.DATA_FILE} beside the script.")
    source, output = st.columns([5, 2])
    source.caption("This table, as Python")
    source.code(program, language="python")
    output.caption("What it prints")
    output.code(
        f"{table.correct} / {len(table)} = {metrics.as_decimal(table.correct, len(table))}", language=None
    )

"""The entry point: `streamlit run app.py`."""

import streamlit as st

from explainer.ui import shell
from explainer.ui.live import static_routes


def main() -> None:
    shell.show_page()


# With st.App, a deep link to a cold server goes through main() and not straight to a file in pages/.
app = st.App(main, routes=static_routes(), on_script_error=shell.explain_failure)

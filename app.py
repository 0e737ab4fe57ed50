"""The entry point: `streamlit run app.py`."""

import streamlit as st

from explainer.ui import routes, shell


def main() -> None:
    shell.show_menu_and_page()


# With st.App, a deep link to a cold server goes through main() and not straight to a file in pages/.
app = st.App(main, routes=routes.routes(), lifespan=routes.lifespan, on_script_error=shell.explain_failure)

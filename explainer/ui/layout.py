"""The tabs under a page's first screen."""

from collections.abc import Callable, Mapping

import streamlit as st

from explainer.ui.state import presenting


def tabs_below(tabs: Mapping[str, Callable[[], object]], key: str) -> None:
    """Only the open tab is computed. Presenter mode hides them all."""
    if presenting.value:
        return
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()

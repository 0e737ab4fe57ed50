"""What one page hands to another. Each visitor has their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

import streamlit as st

from explainer.hosting import is_loopback
from explainer.ui.state import Held

if TYPE_CHECKING:
    from explainer.evaluation.table import PredictionTable
    from explainer.models.model import Model

# Set by Training, and opened by /pictures?model=mine and /accuracy?example=mine.
trained_model: Held[Model | None] = Held("trained-model", None)
trained_results: Held[PredictionTable | None] = Held("trained-results", None)

# Set by Own classes, and opened by /accuracy?example=own.
own_results: Held[PredictionTable | None] = Held("own-results", None)


def is_at_the_server() -> bool:
    """Whether the visitor sits at the machine that serves the app, and may name its folders."""
    proxied = "X-Forwarded-For" in st.context.headers or "Forwarded" in st.context.headers
    return not proxied and is_loopback(st.context.ip_address or "localhost")

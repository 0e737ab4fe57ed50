"""Taking files out of an upload widget."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def take_files(key: str) -> list[UploadedFile]:
    """The widget's files, for its `on_change`. Give the widget a new key afterwards, which empties it."""
    chosen = st.session_state.get(key)
    # While slow work runs, the browser still names files that have been taken already.
    files = [
        file for file in (chosen if isinstance(chosen, list) else [chosen]) if isinstance(file, UploadedFile)
    ]
    # Streamlit would otherwise keep every file in memory until the visitor leaves.
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return files

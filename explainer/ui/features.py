"""The panel that offers the pretrained network, wherever a page needs it and it is not here yet."""

import streamlit as st

from explainer.errors import InputError
from explainer.models import features
from explainer.ui.downloading import Download
from explainer.ui.notices import problem
from explainer.ui.visitor import is_at_the_server

_download = Download("network", features.download)


def offer_features(key: str) -> bool:
    """Whether learned features can be used. If not, show how to get them."""
    if features.is_ready():
        return True
    panel = st.empty()
    with panel.container(border=True, gap="xsmall"):
        st.markdown(
            "Learned features come from **ResNet-18**, a network trained on a million photographs. "
            "Get it once, and it works offline."
        )
        _download.offer(f"Download it ({features.DOWNLOAD_MB} MB)", key=f"{key}.download")
        if is_at_the_server() and (folder := _ask_for_folder(key)):
            try:
                features.import_from(folder)
            except InputError as error:
                problem(str(error))
    if ready := features.is_ready():
        panel.empty()
    return ready


def _ask_for_folder(key: str) -> str:
    with st.expander("Or use a copy"), st.form(f"{key}.copy", border=False):
        folder = st.text_input(
            "The folder with `model.safetensors` of `timm/resnet18.a1_in1k`", key=f"{key}.folder"
        )
        # A file manager's "copy as path" adds the quotes.
        return folder.strip().strip("\"'") if st.form_submit_button("Import") else ""

"""What the data set is, and the button that downloads it."""

import streamlit as st

from explainer.inspection.names import opening_place
from explainer.inspection.state import Inspection
from explainer.pictures import dataset
from explainer.pictures.sets import default_set_name
from explainer.ui.downloading import Download
from explainer.ui.notices import prose
from explainer.ui.state import Held

_download = Download("data-set", dataset.download)


def data_set_view(state: Held[Inspection]) -> None:
    prose(
        "The built-in models learned from Horses or Humans, by Laurence Moroney: 1,027 training and 256 test "
        "pictures, all computer-rendered. The training pictures have scenery and the test pictures are on "
        "white. The sketches are drawn by this app, and those models never saw one."
    )
    if default_set_name() == "real":
        st.button(
            "It is here: show the real pictures", on_click=lambda: state.update(picture=str(opening_place()))
        )
    else:
        _download.offer("Download the data set (154 MiB)", key="pictures.download")

"""What the data set is, and the button that downloads it."""

import streamlit as st

from explainer.errors import InputError
from explainer.inspection.names import opening_place
from explainer.inspection.state import Inspection
from explainer.pictures import dataset
from explainer.pictures.sets import default_set_name
from explainer.ui.notices import problem, prose
from explainer.ui.state import Held
from explainer.ui.work import progress_bar


def data_set_view(state: Held[Inspection]) -> None:
    prose(
        "The built-in models learned from Horses or Humans, by Laurence Moroney: 1,027 training and 256 test "
        "pictures, all computer-rendered. The training pictures have scenery and the test pictures are on "
        "white. The sketches are drawn by this app, and those models never saw one."
    )
    if default_set_name() == "real":
        prose("The data set is here: choose its pictures in the menu beside the thumbnails.")
    elif st.button("Download the data set (154 MiB)", type="primary"):
        try:
            with progress_bar("Downloading") as progress:
                dataset.download(progress)
        except InputError as error:
            problem(str(error))
        else:
            state.update(picture=str(opening_place()))
            st.rerun()

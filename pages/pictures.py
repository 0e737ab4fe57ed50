"""Pictures: a picture shrinks to numbers, and the numbers add up to one logit."""

import streamlit as st

from explainer.inspection.names import UPLOAD
from explainer.inspection.state import Inspection
from explainer.ui.address import link_leaves_out, page_state
from explainer.ui.features import offer_features
from explainer.ui.layout import tabs_below
from explainer.ui.notices import lead, notice
from explainer.ui.pictures.arithmetic import sigmoid_view, whole_sum_view
from explainer.ui.pictures.data_set import data_set_view
from explainer.ui.pictures.flow import flow_view
from explainer.ui.pictures.gallery import picture_chooser
from explainer.ui.pictures.influence import influence_view
from explainer.ui.pictures.subject import replace_what_is_missing

state = page_state("pictures", Inspection.from_link, Inspection.to_link)
with st.empty():
    if replacements := replace_what_is_missing(state):
        notice(" ".join(replacements))

lead(
    "Pick a picture, then point at a pixel.",
    "Each is multiplied by a learned weight, and the products add up to one logit.",
)
picture_chooser(state)
with st.container():
    if state.value.model == "features":
        offer_features("pictures.features")
flow_view(state)
tabs_below(
    {
        "The sigmoid is a softmax": lambda: sigmoid_view(state.value),
        "The whole sum": lambda: whole_sum_view(state),
        "Which training pictures pushed": lambda: influence_view(state.value),
        "The data set": lambda: data_set_view(state),
    },
    key="pictures.tabs",
)

if state.value.picture == UPLOAD:
    link_leaves_out("your uploaded picture")
if state.value.model == "mine":
    link_leaves_out("your trained model")

"""The baseline: the least that a Streamlit app can be."""

import streamlit as st

st.write(st.slider("logit", -5.0, 5.0, 0.0))

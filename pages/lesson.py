"""Lesson: a guided route through the other pages."""

from functools import partial

import streamlit as st

from explainer.lesson.progress import Progress
from explainer.lesson.reading import current_lesson
from explainer.ui.address import page_state
from explainer.ui.lesson.guide import guide_view
from explainer.ui.lesson.stage import prepare_ahead, stage_view

lesson = current_lesson()
progress = page_state(
    "lesson",
    read=partial(Progress.from_link, lesson=lesson),
    write=Progress.to_link,
    write_for_others=lambda progress: progress.for_others(lesson).to_link(),
)
with st.container(key="lesson-layout"):
    guide, stage = st.container(), st.container(key="lesson-stage")
# The stage goes first: slow work shows its progress there, and the guide finds it done.
if step := progress.value.current(lesson):
    with stage:
        stage_view(progress, lesson, step)
with guide:
    guide_view(progress, lesson)
prepare_ahead()

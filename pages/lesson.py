"""Lesson: a guided route through the other pages."""

from explainer.ui.shell import show_view

show_view("lesson")

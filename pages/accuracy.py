"""Accuracy: labels become one-hot rows, and matching rows become a fraction."""

from explainer.ui.shell import show_view

show_view("accuracy")

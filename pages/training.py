"""Training: where the weights come from."""

from explainer.ui.shell import show_view

show_view("training")

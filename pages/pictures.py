"""Pictures: a picture shrinks to numbers, and the numbers add up to one logit."""

from explainer.ui.shell import show_view

show_view("pictures")

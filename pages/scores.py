"""Scores: drag a logit, and watch the shares, the winner, ties and mistakes."""

from explainer.ui.shell import show_view

show_view("scores")

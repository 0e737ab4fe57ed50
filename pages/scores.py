"""Scores: drag a logit, and watch the shares, the winner, ties and mistakes."""

from explainer.scores.board import Board
from explainer.ui.address import page_state
from explainer.ui.layout import tabs_below
from explainer.ui.scores.board import board_view
from explainer.ui.scores.code import code_view
from explainer.ui.scores.working import shortcuts_view, working_view

board = page_state("scores", Board.from_link, Board.to_link)
board_view(board)
tabs_below(
    {
        "The working": lambda: working_view(board.value),
        "Two shortcuts that fail": lambda: shortcuts_view(board.value),
        "The code": lambda: code_view(board.value),
    },
    key="scores.tabs",
)

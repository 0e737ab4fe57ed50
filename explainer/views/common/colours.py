"""Colours for charts, each readable on light and on dark. base.css has the same for markup."""

HORSE = "#d9771a"
HUMAN = "#2f80d0"
RIGHT = "#1f9467"
WRONG = "#d9475a"
TIED = "#8f68d8"
NEUTRAL = "#7c879b"

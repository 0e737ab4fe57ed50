"""Colours for charts, each readable on light and on dark. base.css has the same for markup."""

RIGHT = "#1f9467"
WRONG = "#d9475a"
NEUTRAL = "#7c879b"

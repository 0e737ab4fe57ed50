"""Scores: logits set by hand, the working behind them, and code that repeats it."""

"""Accuracy: true classes become one-hot rows, and matching rows become a fraction."""

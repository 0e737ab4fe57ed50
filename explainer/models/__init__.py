"""Applying a model (NumPy alone) and training one (Objax, or the fast engine)."""

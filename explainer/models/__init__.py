"""The one-layer model: applying it (NumPy alone), training it (Objax or the fast engine), and its file."""

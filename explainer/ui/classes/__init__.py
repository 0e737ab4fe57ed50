"""The views of the Own classes page."""

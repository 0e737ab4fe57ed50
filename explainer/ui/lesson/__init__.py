"""The views of the Lesson page."""

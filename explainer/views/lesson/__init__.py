"""Lesson: a guided route through the other pages' views."""

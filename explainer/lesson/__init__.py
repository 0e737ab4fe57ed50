"""The guided lesson: its file, the numbers it may quote, its challenges and a learner's progress."""

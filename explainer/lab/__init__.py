"""What the lab's notebook imports. Its text is assets/lab.md, and `explainer lab` writes it out."""

from explainer.lab.checking import NotYet
from explainer.lab.data import Pictures, pictures
from explainer.lab.exercises import check

__all__ = ["NotYet", "Pictures", "check", "pictures"]

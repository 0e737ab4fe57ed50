"""For the static site's builder, which records each array that is asked for."""

from explainer.views.training.field.pictures import twenty_pictures
from explainer.views.training.hidden.pictures import before_moves
from explainer.views.training.slope.state import placed
from explainer.views.training.step.state import inputs


def ask_for_training_arrays() -> None:
    """Past their caches, which checking a lesson has already filled."""
    for cached in (twenty_pictures, placed, before_moves, inputs):
        cached.__wrapped__()

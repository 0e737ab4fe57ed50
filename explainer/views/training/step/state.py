"""The pictures that a model of 30,000 weights has learned from, one step each, starting from zero."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.models.model import Model
from explainer.models.step import Step, take_step
from explainer.pictures.preparing import Inputs
from explainer.pictures.sets import LABELS, Split, picture_set
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work

# The first six training sketches. A human leads, as its positive error makes the weights a copy of it and
# not a negative. A second human is then confidently right, and the horse after it confidently wrong.
SKETCHES = (1, 3, 0, 2, 5, 4)
# Large enough that one step takes the first picture from 50% to about 99%.
RATE = 0.0005
DOWNSCALE, SIDE = 3, 100
MOST_STEPS = 200
FIRST_PIXEL = (40, 56)  # on the first picture's shirt


@cache
def inputs() -> Inputs:
    """[pictures, 30,000]. Only these few sketches are drawn."""
    sketches = picture_set("sketches").train
    # As a split of their own, they are one file on the static site.
    chosen = Split("one-step", sketches.labels[list(SKETCHES)], lambda at: sketches.picture(SKETCHES[at]))
    return chosen.inputs(DOWNSCALE)


def true_classes() -> list[int]:
    return picture_set("sketches").train.labels[list(SKETCHES)].tolist()


@dataclass(frozen=True)
class StepState(PageState):
    """A picture is known by its place in SKETCHES."""

    taken: tuple[int, ...] = ()  # the picture of each step so far
    picked: int | None = None  # for the next step; None is the one after the last
    pixel: tuple[int, int] = FIRST_PIXEL  # the row and column whose red weight is traced

    def __post_init__(self) -> None:
        if len(self.taken) > MOST_STEPS:
            raise InputError(f"This view holds {MOST_STEPS} steps. Start again, or let it run for more.")
        if not all(picture in range(len(SKETCHES)) for picture in (*self.taken, self.picked or 0)):
            raise InputError(f"“steps” and “next” take picture numbers from 0 to {len(SKETCHES) - 1}.")
        if len(self.pixel) != 2 or not all(place in range(SIDE) for place in self.pixel):
            raise InputError(f"“pixel” should be a row and a column, each from 0 to {SIDE - 1}.")
        object.__setattr__(self, "taken", tuple(map(int, self.taken)))
        object.__setattr__(self, "pixel", tuple(map(int, self.pixel)))

    @property
    def next_picture(self) -> int:
        if self.picked is not None:
            return self.picked
        return (self.taken[-1] + 1) % len(SKETCHES) if self.taken else 0

    @cached_property
    def last(self) -> Step | None:
        """The latest step. A link holds only the pictures, so all the steps are taken again."""
        model, step = _zero_model(), None
        for picture in self.taken:
            step = _step_on(model, picture)
            model = step.after
        return step

    @property
    def model(self) -> Model:
        return self.last.after if self.last else _zero_model()

    def upcoming(self) -> Step:
        return _step_on(self.model, self.next_picture)

    def stepped(self) -> Self:
        return replace(self, taken=(*self.taken, self.next_picture), picked=None)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        picked = link.integer("next", 0, 0, len(SKETCHES) - 1) if "next" in link else None
        # __post_init__ checks that these are whole numbers.
        return cls(link.numbers("steps"), picked, link.numbers("pixel") or FIRST_PIXEL)  # type: ignore[arg-type]

    def to_link(self) -> Parameters:
        return without_empty(
            steps=numbers_text(self.taken),
            next=self.picked is not None and str(self.picked),
            pixel=self.pixel != FIRST_PIXEL and numbers_text(self.pixel),
        )


def _zero_model() -> Model:
    return Model(LABELS, "pixels", DOWNSCALE, np.zeros((SIDE * SIDE * 3, 1), "f"), np.zeros(1, "f"))


def _step_on(model: Model, picture: int) -> Step:
    return take_step(model, inputs()[[picture]], [true_classes()[picture]], RATE)

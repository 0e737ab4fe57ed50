"""Two weights and a bias, which are a line on the plane of width and height."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explainer.decision import binary_winner
from explainer.errors import InputError
from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.models.model import Model
from explainer.models.step import Step, take_step
from explainer.pictures.sets import LABELS
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.plane.figures import SKETCHES, figures

# "Anything large is a human": a poor guess, so that there is something to mend.
FIRST_LINE = (1.0, 2.0, 0.0)
# On these pictures every step lowers the loss, from any line, while the rate is under 7.7.
RATE = 5
LARGEST = 1000


@dataclass(frozen=True)
class PlaneState(PageState):
    line: tuple[float, ...] = FIRST_LINE  # the weight of width, the weight of height, and the bias
    point: int = 0  # the picture whose arithmetic is on show

    def __post_init__(self) -> None:
        if len(self.line) != 3 or not all(abs(value) <= LARGEST for value in self.line):
            raise InputError(f"“line” should be two weights and a bias, each from −{LARGEST} to {LARGEST}.")
        if self.point not in range(len(SKETCHES)):
            raise InputError(f"Choose a picture from 0 to {len(SKETCHES) - 1}.")

    @property
    def weights(self) -> tuple[float, ...]:
        return self.line[:2]

    @property
    def bias(self) -> float:
        return self.line[2]

    @property
    def count(self) -> int:
        return len(SKETCHES)

    def upcoming(self) -> Step:
        """The next step, which learns from all the pictures at once."""
        model = Model(LABELS, "features", None, np.array([self.weights], "f").T, np.array([self.bias], "f"))
        return step_from(model)

    def are_right(self) -> list[bool]:
        # Rounding takes away float32's noise, so that a picture exactly on the line is a tie.
        return (binary_winner(self.upcoming().logits[:, 0].round(6)) == _true_classes()).tolist()

    def mistakes(self) -> int:
        return self.are_right().count(False)

    def loss(self) -> float:
        return float(self.upcoming().losses.mean())

    def stepped(self) -> Self:
        model = self.upcoming().after
        # str() gives the shortest decimals that read back as the same float32, which keeps links short.
        return replace(self, line=tuple(float(str(value)) for value in (*model.weights.flat, *model.bias)))

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        return cls(link.numbers("line") or FIRST_LINE, link.integer("point", 0, 0, len(SKETCHES) - 1))

    def to_link(self) -> Parameters:
        return without_empty(line=self.line != FIRST_LINE and numbers_text(self.line), point=self.point)


def step_from(model: Model) -> Step:
    return take_step(model, [figure.inputs for figure in figures()], _true_classes(), RATE)


def _true_classes() -> list[int]:
    return [figure.true_class for figure in figures()]

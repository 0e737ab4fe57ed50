"""A line on its way downhill: where it began, the rate, and the steps so far."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.links import Link, Parameters, number_text, numbers_text, without_empty
from explainer.models.line import Line, Points, descend, line_logits, slopes
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.field import pictures
from explainer.views.training.field.pictures import Placed
from explainer.views.training.field.weights import check_line
from explainer.views.training.plane.state import FIRST_LINE, RATE

WEIGHTS = ("width", "height", "bias")
RATES = {0.2: "low", RATE: "medium", 50: "high"}
STEPS_A_PLAY, MOST_STEPS = 30, 300
# While a line can get every picture right, larger weights always lower the loss, and no step is too long.
# A human lying among the horses, and a foal on the humans' side, give the loss a bottom.
_LYING_HUMAN, _FOAL = {53: (278, 108)}, {164: (90, 120)}


@cache
def placed() -> tuple[Placed, ...]:
    return (*pictures.twenty_pictures(), *pictures.placed_at("odd", _LYING_HUMAN | _FOAL, lying=_LYING_HUMAN))


def points() -> Points:
    return pictures.points_of(placed())


@dataclass(frozen=True)
class SlopeState(PageState):
    start: Line = FIRST_LINE
    rate: float = RATE
    steps: int = 0
    weight: str = "width"  # the one that the loss is drawn against

    def __post_init__(self) -> None:
        check_line("slope-line", self.start)
        if self.steps not in range(MOST_STEPS + 1):
            raise InputError(f"This view holds {MOST_STEPS} steps. Start again to take more.")

    @property
    def which(self) -> int:
        return WEIGHTS.index(self.weight)

    @property
    def line(self) -> Line:
        return tuple(self.lines()[self.steps].tolist())

    @property
    def last_step(self) -> int:
        """Where Play ends."""
        return STEPS_A_PLAY * max(1, math.ceil(self.steps / STEPS_A_PLAY))

    def lines(self) -> Floats:
        """At every step, and at one more, where the last would land."""
        return _descent(self.start, self.rate, self.last_step + 1)

    def losses(self) -> Floats:
        return points().loss(line_logits(self.lines(), points()))

    def slope(self) -> float:
        return float(slopes(self.line, points())[self.which])

    def rises(self) -> Floats:
        """At each step, how many of the steps before it raised the loss by enough to see."""
        return np.append(0, np.cumsum(np.diff(self.losses()) > 0.0005))

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        return cls(
            link.numbers("slope-line") or FIRST_LINE,
            float(link.choice("slope-rate", [number_text(rate) for rate in RATES], str(RATE))),
            link.integer("slope-steps", 0, 0, MOST_STEPS),
            link.choice("slope-weight", WEIGHTS, "width"),
        )

    def to_link(self) -> Parameters:
        changed = without_empty(
            line=self.start != FIRST_LINE and numbers_text(self.start),
            rate=self.rate != RATE and number_text(self.rate),
            steps=self.steps,
            weight=self.weight != "width" and self.weight,
        )
        return {f"slope-{name}": value for name, value in changed.items()}


@lru_cache(maxsize=64)
def _descent(start: Line, rate: float, steps: int) -> Floats:
    return descend(start, points(), rate, steps)

"""How many hidden units there are, where they began, and how far they have been trained."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.models.hidden_layer import MOST_UNITS, Network, random_start
from explainer.models.line import Line, Points, best_line, line_logits
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.field import pictures
from explainer.views.training.field.pictures import Moves, Placed
from explainer.views.training.field.weights import LARGEST_WEIGHT, check_line, for_a_link
from explainer.views.training.hidden.pictures import COUNT, FIELD, before_moves
from explainer.views.training.hidden.run import MOST_STEPS, STEPS_A_ROUND, HiddenRun, train

MOST_STARTS = 99
# The starts are seeds in a row. The first is easy to read: unit 1 finds the wide humans, and 2 the tall.
_FIRST_SEED = 9
_STEEPNESS = 4  # of the best line. It changes the shading, and no prediction


@dataclass(frozen=True)
class HiddenState(PageState):
    units: int = 0  # with none, the model is one line
    start: int = 1  # which random weights it begins with
    steps: int = 0
    moves: Moves = ()
    # When a picture is moved, training goes on from the weights of that moment, and not from the start.
    resumed: tuple[float, ...] = ()
    own_line: Line = ()  # in place of the best one
    point: int = 0  # the picture whose numbers are on show
    traced: int = 0  # which weight in: unit 1's of width, then its weight of height, then unit 2's, and so on

    def __post_init__(self) -> None:
        if self.own_line:
            check_line("hidden-line", self.own_line)
        if self.units not in range(MOST_UNITS + 1):
            raise InputError(f"There can be from 0 to {MOST_UNITS} hidden units.")
        if self.steps not in range(MOST_STEPS + 1):
            raise InputError(
                f"A run ends after {MOST_STEPS:,} steps. Drag the step slider back to see it again."
            )
        if self.point not in range(COUNT) or self.traced not in range(max(2 * self.units, 1)):
            raise InputError("“hidden-point” and “hidden-traced” should name a picture and a weight on show.")
        fits = len(self.resumed) == 4 * self.units + 1 and np.abs(self.resumed).max() <= LARGEST_WEIGHT
        if self.resumed and not fits:
            raise InputError(
                "“hidden-weights” should be four numbers for each unit and then a bias, "
                f"each from −{LARGEST_WEIGHT} to {LARGEST_WEIGHT}."
            )

    @property
    def placed(self) -> tuple[Placed, ...]:
        return pictures.after_moves(before_moves(), self.moves)

    @property
    def points(self) -> Points:
        return pictures.points_of(self.placed)

    @property
    def line(self) -> Line:
        return self.own_line or _best_line(self.points)

    def run(self) -> HiddenRun:
        network = random_start(self.units, seed=_FIRST_SEED + self.start - 1)
        first = self.resumed or tuple(network.to_row().tolist())
        return train(first, self.points, rounds=max(1, math.ceil(self.steps / STEPS_A_ROUND)))

    def network(self) -> Network:
        return self.run().network(self.steps)

    def logits(self) -> Floats:
        return (
            self.network().logits(self.points.inputs) if self.units else line_logits(self.line, self.points)
        )

    def mistakes(self) -> int:
        return self.points.mistakes(self.logits())

    def fewest_mistakes(self) -> int:
        """Of any straight line."""
        return self.points.mistakes(line_logits(_best_line(self.points), self.points))

    def loss(self) -> float:
        return float(self.points.loss(self.logits()))

    def is_stuck(self) -> bool:
        return self.units > 0 and self.run().ends_wrong and self.steps == self.run().last_step

    def untrained(self) -> Self:
        return replace(self, steps=0, resumed=(), own_line=())

    def with_move(self, picture: int, width: int, height: int) -> Self:
        moves = FIELD.with_move(self.moves, picture, width, height, COUNT)
        resumed = for_a_link(self.network().to_row()) if self.units and self.steps else self.resumed
        return replace(self, moves=moves, resumed=resumed, steps=0, own_line=(), point=picture)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        return cls(
            link.integer("units", 0, 0, MOST_UNITS),
            link.integer("hidden-start", 1, 1, MOST_STARTS),
            link.integer("hidden-steps", 0, 0, MOST_STEPS),
            FIELD.read_moves(link, "hidden-moved", COUNT),
            link.numbers("hidden-weights"),
            link.numbers("hidden-line"),
            link.integer("hidden-point", 0, 0, COUNT - 1),
            link.integer("hidden-traced", 0, 0, 2 * MOST_UNITS - 1),
        )

    def to_link(self) -> Parameters:
        changed = without_empty(
            start=self.start != 1 and self.start,
            steps=self.steps,
            moved=pictures.moves_text(self.moves),
            weights=numbers_text(self.resumed),
            line=numbers_text(self.own_line),
            point=self.point,
            traced=self.traced,
        )
        return without_empty(units=self.units) | {f"hidden-{name}": text for name, text in changed.items()}


@lru_cache(maxsize=64)
def _best_line(points: Points) -> Line:
    return tuple(_STEEPNESS * value for value in best_line(points))

"""Two weights and a bias, which are a line on the plane of width and height."""

from dataclasses import dataclass, replace
from typing import Self

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.models.line import Line, Points, descend, line_logits
from explainer.pictures.figures import SKETCHES
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.field import pictures
from explainer.views.training.field.pictures import Field, Moves, Placed
from explainer.views.training.field.weights import check_line, for_a_link

FIELD = Field(widths=range(55, 291), heights=range(95, 281))
COUNT = len(SKETCHES)
# "Anything large is a human": a poor guess, so that there is something to mend.
FIRST_LINE = (1.0, 2.0, 0.0)
# Until a picture is moved, every step lowers the loss, from any line, while the rate is under 7.7.
RATE = 5
STEPS_A_PLAY = 30


@dataclass(frozen=True)
class PlaneState(PageState):
    line: Line = FIRST_LINE  # the weight of width, the weight of height, and the bias
    point: int = 0  # the picture whose arithmetic is on show
    moves: Moves = ()

    def __post_init__(self) -> None:
        check_line("line", self.line)
        if self.point not in range(COUNT):
            raise InputError(f"Choose a picture from 0 to {COUNT - 1}.")

    @property
    def weights(self) -> tuple[float, ...]:
        return self.line[:2]

    @property
    def bias(self) -> float:
        return self.line[2]

    @property
    def placed(self) -> tuple[Placed, ...]:
        return pictures.after_moves(pictures.twenty_pictures(), self.moves)

    @property
    def points(self) -> Points:
        return pictures.points_of(self.placed)

    def logits(self) -> Floats:
        return line_logits(self.line, self.points)

    def mistakes(self) -> int:
        return self.points.mistakes(self.logits())

    def loss(self) -> float:
        return float(self.points.loss(self.logits()))

    def lines_to_come(self, steps: int) -> Floats:
        """[steps + 1, 3], starting with this one. Each step learns from all the pictures at once."""
        return descend(self.line, self.points, RATE, steps)

    def stepped(self, steps: int = 1) -> Self:
        return replace(self, line=for_a_link(self.lines_to_come(steps)[-1]))

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        point = link.integer("point", 0, 0, COUNT - 1)
        return cls(link.numbers("line") or FIRST_LINE, point, FIELD.read_moves(link, "moved", COUNT))

    def to_link(self) -> Parameters:
        return without_empty(
            line=self.line != FIRST_LINE and numbers_text(self.line),
            point=self.point,
            moved=pictures.moves_text(self.moves),
        )

"""Pictures at their places on the plane. Moving one stretches its figure to the size of its new place."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from explainer.errors import InputError
from explainer.links import Link, numbers_text
from explainer.models.line import Points
from explainer.pictures.figures import MIDDLE, SKETCHES, UNIT, as_inputs
from explainer.pictures.preparing import FULL_SIDE
from explainer.pictures.sets import LABELS
from explainer.views.common.page import Data
from explainer.views.training.field.sketches import Sketch, sketches_named

# Each is a picture's number, and the width and height in pixels that the visitor gave it.
Moves = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Placed:
    sketch: Sketch
    size: tuple[int, ...]  # width and height, in pixels


@dataclass(frozen=True)
class Field:
    """The lengths that its axes cover, in pixels."""

    widths: range
    heights: range

    def with_move(self, moves: Moves, picture: int, width: int, height: int, count: int) -> Moves:
        if picture not in range(count) or width not in self.widths or height not in self.heights:
            raise InputError(
                f"Move a picture from 0 to {count - 1} to a width from {self.widths[0]} to {self.widths[-1]} "
                f"and a height from {self.heights[0]} to {self.heights[-1]}."
            )
        others = (move for move in moves if move[0] != picture)
        return tuple(sorted([*others, (int(picture), int(width), int(height))]))

    def read_moves(self, link: Link, name: str, count: int) -> Moves:
        numbers = link.numbers(name)
        moves: Moves = ()
        try:
            for picture, width, height in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
                moves = self.with_move(moves, picture, width, height, count)  # type: ignore[arg-type]
        except (InputError, ValueError):
            raise link.refusal(name, "a number, width and height for each picture, on the plane") from None
        return moves

    def show(self, pictures: tuple[Placed, ...]) -> Data:
        left, right, bottom, top = as_inputs(
            [self.widths[0], self.widths[-1], self.heights[0], self.heights[-1]]
        )
        return {
            "bounds": {"left": left, "right": right, "bottom": bottom, "top": top},
            "scale": {"middle": MIDDLE, "unit": UNIT, "side": FULL_SIDE},
            "figures": [_show_picture(picture) for picture in pictures],
        }


@cache
def twenty_pictures() -> tuple[Placed, ...]:
    return tuple(Placed(sketch, sketch.size) for sketch in sketches_named("twenty", SKETCHES))


def placed_at(name: str, sizes: Mapping[int, tuple[int, int]], lying: Collection[int]) -> tuple[Placed, ...]:
    """The sketches with these numbers, each stretched to its width and height."""
    return tuple(Placed(sketch, sizes[sketch.number]) for sketch in sketches_named(name, sizes, lying))


def after_moves(pictures: tuple[Placed, ...], moves: Moves) -> tuple[Placed, ...]:
    sizes = {move[0]: move[1:] for move in moves}
    return tuple(replace(each, size=sizes.get(at, each.size)) for at, each in enumerate(pictures))


def moves_text(moves: Moves) -> str:
    return numbers_text(number for move in moves for number in move)


@lru_cache(maxsize=64)
def points_of(pictures: tuple[Placed, ...]) -> Points:
    true_classes = np.array([picture.sketch.true_class for picture in pictures])
    return Points(as_inputs([picture.size for picture in pictures]), true_classes)


def _show_picture(picture: Placed) -> Data:
    sketch = picture.sketch
    return {
        "file": sketch.thumbnail,
        "name": LABELS[sketch.true_class],
        "trueClass": sketch.true_class,
        "isLying": sketch.is_lying,
        "size": picture.size,
        "sizeInFile": sketch.size,
        "inputs": as_inputs(picture.size),
    }

"""The built-in pictures: horses, people and mugs, each drawn from a seed."""

import random

import numpy as np

from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.sketches.backgrounds import BACKGROUNDS, draw_background
from explainer.pictures.sketches.horse import draw_horse
from explainer.pictures.sketches.human import draw_human
from explainer.pictures.sketches.mug import draw_mug
from explainer.pictures.sketches.pen import Pen, Shape, render
from explainer.precomputed import precomputed

_FIGURES = {"horse": draw_horse, "human": draw_human, "mug": draw_mug}
KINDS = tuple(_FIGURES)

_MARGIN = 10
_LONGEST_SIDE = {"horse": (185, 270), "human": (190, 265), "mug": (170, 230)}


def draw_sketch(kind: str, seed: int, background: str | None = None) -> Picture:
    """Draw one of KINDS as uint8 [300, 300, 3], on one of BACKGROUNDS or else on any.

    The figure depends only on the kind and the seed, and the background never depends on the kind.
    """
    if kind not in KINDS:
        raise InputError(f"There is no sketch of {kind!r}. Choose from {', '.join(KINDS)}.")
    if background is not None and background not in BACKGROUNDS:
        raise InputError(
            f"There is no background called {background!r}. Choose from {', '.join(BACKGROUNDS)}."
        )
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"A sketch's seed must be a whole number, 0 or more, not {seed!r}.")
    return precomputed(f"sketches/{kind}-{seed}-{background}", lambda: draw_afresh(kind, seed, background))


def draw_afresh(kind: str, seed: int, background: str | None = None) -> Picture:
    """With Pillow, and never from the static site's files."""
    scene, figure = Pen(), Pen()
    draw_background(scene, random.Random(f"background {seed}"), background)
    chance = random.Random(f"{kind} {seed}")
    _FIGURES[kind](figure, chance)
    _stand(figure.shapes, scene, chance.uniform(*_LONGEST_SIDE[kind]), chance)
    return render(scene.shapes)


def _stand(figure: list[Shape], scene: Pen, size: float, chance: random.Random) -> None:
    """Put a figure somewhere on the ground, facing either way, wholly in view and over its shadow."""
    points = np.concatenate([shape.outline for shape in figure])
    width, height = np.ptp(points.real), np.ptp(points.imag)
    scale = size / max(width, height)
    sole = complex(points.real.min() + width / 2, points.imag.max())
    room = (FULL_SIDE - width * scale) / 2 - _MARGIN
    x = FULL_SIDE / 2 + chance.uniform(-1, 1) * min(room, 70)
    y = chance.uniform(max(240, _MARGIN + height * scale), 282)
    facing = chance.choice((1, -1))

    def placed(outline: np.ndarray) -> np.ndarray:
        moved = (outline - sole) * scale
        return x + facing * moved.real + 1j * (y + moved.imag)

    feet = placed(points[points.imag > sole.imag - 0.2 * height]).real
    for spread in np.linspace(0, 1, 6):  # Faint layers add up to a soft edge.
        across = np.ptp(feet) / 2 + 6 + 16 * spread
        scene.oval((feet.min() + feet.max()) / 2, y - 1, across, 4 + 4.5 * spread, "#28304008")
    scene.shapes += [Shape(placed(shape.outline), shape.colour) for shape in figure]

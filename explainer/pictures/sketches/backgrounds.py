"""What is behind a figure, drawn in pixels."""

from random import Random

import numpy as np

from explainer.pictures.preparing import FULL_SIDE
from explainer.pictures.sketches.pen import Pen, mix

# Half of the sketches have no scenery, like the real test pictures.
_HOW_OFTEN = {"white": 3, "pale": 3, "grass": 1, "sand": 1, "meadow": 1, "beach": 1, "evening": 1, "snow": 1}
BACKGROUNDS = tuple(_HOW_OFTEN)

_TINTS = ("#d3ecec", "#d7e6f6", "#d9ecdc", "#f7e9bd", "#e6def4", "#f9e2ea")
_ACROSS = np.linspace(0, FULL_SIDE, 41)


def draw_background(pen: Pen, chance: Random, name: str | None) -> None:
    any_name = chance.choices(BACKGROUNDS, list(_HOW_OFTEN.values()))[0]
    name = name or any_name
    if name == "pale":
        tint, radius = chance.choice(_TINTS), chance.uniform(95, 120)
        _fill_below(pen, 0, mix(tint, "#ffffff", 0.65))
        pen.oval(chance.uniform(130, 170), chance.uniform(130, 150), radius, radius, tint)
    elif name in ("grass", "sand"):
        _open_ground(pen, chance, grassy=name == "grass")
    elif name != "white":
        {"meadow": _meadow, "beach": _beach, "evening": _evening, "snow": _snow}[name](pen, chance)


def _open_ground(pen: Pen, chance: Random, grassy: bool) -> None:
    """Grass and sand share a sky and a high horizon, so that only the ground tells them apart."""
    _sky(pen, chance, "#cfe7f5", "#fff6d6")
    horizon = chance.uniform(78, 100)
    colours = ("#a5d08a", "#92c677", "#82bb69") if grassy else ("#faebc6", "#f7e0b0", "#f3d69f")
    for step, colour in enumerate(colours):
        _hill(pen, chance, horizon + 52 * step, 9, colour)
    for _ in range(9):
        spot = pen.at(complex(chance.uniform(10, 290), chance.uniform(170, 294)))
        if grassy:
            _tuft(spot, "#66a455")
        else:
            spot.stroke((-9, -3 - 1.2j, 3 + 0.6j, 9 - 0.5j), (0.3, 1, 1, 0.3), "#e0bd80")


def _meadow(pen: Pen, chance: Random) -> None:
    _sky(pen, chance, "#dceef7", "#fff3c9")
    _hill(pen, chance, chance.uniform(150, 175), 16, "#c3dfc8")
    for _ in range(3):
        tree = pen.at(complex(chance.uniform(10, 290), 208), scale=chance.uniform(0.75, 1.2))
        tree.oval(0, -38, 15, 23, chance.choice(("#9cc9a0", "#aad1a2")))
        tree.stroke((8j, -34j), (1.8, 0.6), "#7fa98a")
    _hill(pen, chance, 204, 6, "#c5e0a0")
    for _ in range(6):
        _tuft(pen.at(complex(chance.uniform(10, 290), chance.uniform(230, 294))), "#9fc67e")


def _beach(pen: Pen, chance: Random) -> None:
    _sky(pen, chance, "#e0f1f7", "#ffeab8")
    horizon = chance.uniform(145, 170)
    _fill_below(pen, horizon, "#9fd3de")
    for _ in range(5):
        wave = complex(chance.uniform(0, 280), chance.uniform(horizon + 6, 198))
        pen.stroke((wave, wave + chance.uniform(12, 28)), 0.9, "#d3edf1")
    _hill(pen, chance, 206, 4, "#f4fbfb")
    _hill(pen, chance, 216, 5, "#f6e6c3")


def _evening(pen: Pen, chance: Random) -> None:
    _fill_below(pen, 0, "#fef0e2")
    pen.oval(chance.uniform(50, 250), chance.uniform(105, 145), 42, 42, "#fddfae")
    for level, sway, colour in ((160, 18, "#ebd3dc"), (188, 12, "#d6c2d8"), (216, 5, "#eee0dc")):
        _hill(pen, chance, level, sway, colour)


def _snow(pen: Pen, chance: Random) -> None:
    _sky(pen, chance, "#dde6f4", "#fbfaf2")
    for x in (chance.uniform(30, 120), chance.uniform(180, 270)):
        peak = pen.at(complex(x, chance.uniform(85, 125)))
        peak.polygon((0, 130 + 140j, -130 + 140j), "#ccd7eb")
        peak.polygon((0, 28 + 30j, 12 + 25j, 2 + 36j, -10 + 25j, -28 + 30j), "#f8fafd")
    _hill(pen, chance, 196, 10, "#e6edf7")
    _hill(pen, chance, 218, 6, "#f5f8fc")


def _sky(pen: Pen, chance: Random, colour: str, sun: str) -> None:
    _fill_below(pen, 0, colour)
    pen.oval(chance.uniform(30, 270), chance.uniform(30, 48), 17, 17, sun)
    for x in (chance.uniform(20, 120), chance.uniform(180, 280)):
        cloud = pen.at(complex(x, chance.uniform(28, 62)), scale=chance.uniform(0.7, 1.15))
        cloud.stroke((-22, 22), 6, "#fbfdff")
        cloud.oval(-7, -7, 12, 12, "#fbfdff")
        cloud.oval(9, -4, 9, 9, "#fbfdff")


def _hill(pen: Pen, chance: Random, level: float, sway: float, colour: str) -> None:
    _fill_below(pen, level + sway * np.sin(_ACROSS / chance.uniform(45, 80) + chance.uniform(0, 7)), colour)


def _fill_below(pen: Pen, level: float | np.ndarray, colour: str) -> None:
    pen.polygon(np.append(_ACROSS + 1j * level, [FULL_SIDE * (1 + 1j), FULL_SIDE * 1j]), colour)


def _tuft(pen: Pen, colour: str) -> None:
    pen.polygon((-3, -6 - 7j, -1.2 - 2.5j, -10j, 1.2 - 2.5j, 6 - 7j, 3), colour)

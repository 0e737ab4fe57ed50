"""A steaming mug, which is neither a horse nor a human, standing on the origin."""

from random import Random

from explainer.pictures.sketches.pen import Pen, heading, mix, shade

_GLAZES = ("#e0594b", "#ee9440", "#3f9c82", "#3a8fc0", "#4760c4", "#8660b8", "#36415e")
_CREAM = "#f7f1e6"
_RADIUS = 42


def draw_mug(pen: Pen, chance: Random) -> None:
    glaze, height = chance.choice(_GLAZES), chance.uniform(78, 98)
    middle = complex(_RADIUS, -height / 2 + 2)
    handle = [middle + 28 * heading(angle) for angle in range(-100, 101, 25)]
    pen.stroke(handle, 6.5, shade(glaze, 0.14))
    _band(pen, -height, 0, glaze)
    pattern = chance.choice(("band", "stripes", "dots"))
    if pattern == "band":
        _band(pen, -0.64 * height, -0.36 * height, _CREAM)
    elif pattern == "stripes":
        for level in (0.26, 0.5, 0.74):
            _band(pen, -level * height - 3, -level * height + 3, _CREAM)
    else:
        for row, level in enumerate((0.25, 0.5, 0.75)):
            for angle in range(30 + 20 * (row % 2), 160, 40):
                around = heading(angle)
                pen.oval(_RADIUS * around.real, 10 * around.imag - level * height, 5 * around.imag, 5, _CREAM)
    _band(pen, -height, 0, "#241a3320", until=50)
    pen.oval(0, -height, _RADIUS, 10, mix(glaze, _CREAM, 0.75))
    pen.oval(0, -height + 0.5, _RADIUS - 4.5, 7.4, "#5a3626")
    for x, length in ((-17, 9), (0, 12), (17, 9)):
        wisp = [complex(x + sway, -height - 18 - step * length) for step, sway in enumerate((0, 3.5, -3, 1))]
        pen.stroke(wisp, (0.8, 2.4, 2.2, 0.6), "#b4bcc9")


def _band(pen: Pen, top: float, bottom: float, colour: str, until: int = 180) -> None:
    """A strip round the front of the mug, from its right edge to `until` degrees."""
    arc = [complex(_RADIUS * heading(a).real, 10 * heading(a).imag) for a in range(0, until + 1, 5)]
    pen.polygon([point + top * 1j for point in arc] + [point + bottom * 1j for point in arc[::-1]], colour)

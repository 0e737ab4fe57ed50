"""Small changes to a picture that would fool no person, to see whether they fool the model."""

from dataclasses import dataclass

import numpy as np

from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, Picture

MID_GREY = 128  # prepares to 0.004, so a blanked pixel adds next to no evidence


@dataclass(frozen=True)
class Alteration:
    """Applied in the order mirror, shift, brightness, blank, so each means what it shows on screen."""

    shift_x: int = 0  # original pixels to the right; the edge is repeated into the gap
    shift_y: int = 0  # downwards
    mirror: bool = False
    brightness: int = 0  # added to red, green and blue
    blank: tuple[int, int, int, int] | None = None  # left, top, right, bottom; right and bottom excluded

    def __post_init__(self) -> None:
        _check("shift_x", self.shift_x, -FULL_SIDE, FULL_SIDE)
        _check("shift_y", self.shift_y, -FULL_SIDE, FULL_SIDE)
        _check("brightness", self.brightness, -255, 255)
        if self.blank is None:
            return
        if not isinstance(self.blank, tuple | list) or len(self.blank) != 4:
            raise InputError(f"blank must be (left, top, right, bottom), not {self.blank!r}.")
        left, top, right, bottom = self.blank
        _check("The blank's left", left, 0, FULL_SIDE)
        _check("The blank's top", top, 0, FULL_SIDE)
        _check("The blank's right", right, left, FULL_SIDE)
        _check("The blank's bottom", bottom, top, FULL_SIDE)
        object.__setattr__(self, "blank", tuple(self.blank))  # A list would not do as a cache's key.


def alter(picture: Picture, alteration: Alteration) -> Picture:
    """An altered copy of a picture [300, 300, 3]."""
    if np.shape(picture) != (FULL_SIDE, FULL_SIDE, 3):
        raise InputError(f"A picture must have shape [300, 300, 3], not {list(np.shape(picture))}.")
    source = picture[:, ::-1] if alteration.mirror else picture
    places = np.arange(FULL_SIDE)
    shifted = source.take(places - alteration.shift_y, axis=0, mode="clip")
    shifted = shifted.take(places - alteration.shift_x, axis=1, mode="clip")
    altered = (shifted.astype(np.int16) + alteration.brightness).clip(0, 255).astype(np.uint8)
    if alteration.blank:
        left, top, right, bottom = alteration.blank
        altered[top:bottom, left:right] = MID_GREY
    return altered


def _check(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")

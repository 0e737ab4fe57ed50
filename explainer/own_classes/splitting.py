"""Which pictures to hold out from training, so that there is something fair to test on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32

HOLD_OUT_ONE_IN = 4
# Saving a picture again, or at another size, moves its 30×30 pixels by less than this (root mean square, on
# a scale of 0 to 255).
COPY_DISTANCE = 1.5


def held_out(pixels: Floats32, classes: NDArray[np.intp], digests: Sequence[str]) -> NDArray[np.bool_]:
    """Mark up to a quarter of each class, from pixels [pictures, inputs] and class numbers [pictures].

    Copies of a picture stay on one side. The digests give a shuffled order that depends on the pictures
    alone, so the same pictures are split the same way whatever their names or order.
    """
    groups = copy_groups(pixels)
    room = np.bincount(classes) // HOLD_OUT_ONE_IN
    chosen = np.zeros(len(classes), dtype=bool)
    for group in dict.fromkeys(groups[np.argsort(digests)]):
        members = groups == group
        needed = np.bincount(classes[members], minlength=len(room))
        if (needed <= room).all():
            room -= needed
            chosen |= members
    return chosen


def copy_groups(pixels: Floats32) -> NDArray[np.intp]:
    """A number for each picture, shared by its copies and by their copies in turn."""
    centred = pixels - pixels.mean(axis=0)  # keeps float32 precise enough for the subtraction below
    products = centred @ centred.T
    lengths = products.diagonal()
    limit = pixels.shape[1] * (COPY_DISTANCE / 127.5) ** 2
    groups = np.arange(len(pixels))
    for index, row in enumerate(products):
        near = groups[lengths[index] + lengths - 2 * row <= limit]
        if len(near) > 1:
            groups[np.isin(groups, near)] = near.min()
    return groups

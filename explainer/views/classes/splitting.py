"""Which pictures to keep out of training, so that there is something fair to test on."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32

TEST_ONE_IN = 4
# Saving a picture again, or at another size, moves its 30×30 pixels by less than this (root mean square, on
# a scale of 0 to 255).
COPY_DISTANCE = 1.5
# Two pictures are also alike when they are this many times closer than the usual pair.
CLOSER_THAN_USUAL = 6
BURST_SECONDS = 5
_ENOUGH_FOR_A_MEDIAN = 200
_INPUTS_A_SUM = 18

Numbers = NDArray[np.intp]


def alike_groups(pixels: Floats32, classes: Numbers, taken: Sequence[float | None]) -> Numbers:
    """A number for each picture [pictures, inputs], shared by its near copies and the rest of its burst.

    A burst is a class's camera frames with no long pause between them. `taken` is None for other pictures.
    """
    copy_limit = pixels.shape[1] * (COPY_DISTANCE / 127.5) ** 2
    sample = pixels[:: math.ceil(len(pixels) / _ENOUGH_FOR_A_MEDIAN)]
    limit = max(copy_limit, np.median(_squared_distances(sample)) / CLOSER_THAN_USUAL**2)
    # Sums of a few inputs are quick to compare, and are never further apart than the pictures themselves.
    sums = np.add.reduceat(pixels, range(0, pixels.shape[1], _INPUTS_A_SUM), axis=1) / _INPUTS_A_SUM**0.5
    may_be_alike = _squared_distances(sums) <= 1.01 * limit  # with room for rounding
    seconds = np.array(taken, dtype=np.float64)  # None becomes NaN, which is near nothing

    groups = np.arange(len(pixels))
    for index, candidates in enumerate(may_be_alike):
        is_near = (classes == classes[index]) & (np.abs(seconds - seconds[index]) <= BURST_SECONDS)
        undecided = candidates & ~is_near & (groups != groups[index])
        differences = pixels[undecided] - pixels[index]
        is_near[undecided] = np.vecdot(differences, differences) <= limit
        is_near[index] = True
        near = groups[is_near]
        if len(near) > 1:
            groups[np.isin(groups, near)] = near.min()
    return groups


def _squared_distances(rows: Floats32) -> Floats32:
    centred = rows - rows.mean(axis=0)  # keeps float32 precise enough for the subtraction below
    products = centred @ centred.T
    lengths = products.diagonal()
    return lengths[:, np.newaxis] + lengths - 2 * products


def choose_test(groups: Numbers, classes: Numbers) -> NDArray[np.bool_]:
    """Mark up to a quarter of each class. Groups are taken whole, in the order of their numbers."""
    sizes = np.bincount(classes)
    is_test = np.zeros(len(classes), dtype=bool)

    def counts(pictures: NDArray[np.bool_]) -> Numbers:
        return np.bincount(classes[pictures], minlength=len(sizes))

    members = [groups == group for group in np.unique(groups)]
    for group in members:
        if (counts(is_test | group) <= sizes // TEST_ONE_IN).all():
            is_test |= group
    # A class of two or three bursts has none that small. It gives its smallest, or it could not be tested.
    for group in sorted(members, key=np.count_nonzero):
        untested = (counts(is_test) == 0) & (sizes >= TEST_ONE_IN)
        if untested[classes[group]].all() and (counts(group) <= sizes // 2).all():
            is_test |= group
    return is_test

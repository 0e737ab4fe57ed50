"""A few training and test pictures, to show why the two curves part."""

import numpy as np

from explainer.models.recipe import Indices
from explainer.pictures.sets import Split
from explainer.views.common.page import Data
from explainer.views.training.state import RunState
from explainer.views.training.thumbnails import thumbnail_grid

_OF_EACH_CLASS = 3


def show_samples(state: RunState) -> Data:
    train, test = state.pictures().train, state.pictures().test
    used = state.recipe.chosen_pictures(train.labels)
    if state.pictures().name == "real":
        reason = "It learns on scenery and is tested on white: one reason for the gap."
    else:
        reason = "Both sets are drawn alike, so luck can put either curve ahead."
    if len(used) < len(train):
        reason = f"It sees only {len(used)} and can memorise them, so it may do worse on new ones."
        if state.pictures().name == "real":
            reason += " White backgrounds are new to it too."
    return {
        "train": _spread_over(train, used),
        "test": _spread_over(test, np.arange(len(test))),
        "reason": f"Test {state.picture_noun} are never trained on. {reason}",
    }


def _spread_over(split: Split, indices: Indices) -> Data:
    """Neighbours in the real set show the same figure, so take pictures that are far apart."""
    classes = (indices[split.labels[indices] == truth] for truth in (0, 1))
    groups = (group for members in classes for group in np.array_split(members, _OF_EACH_CLASS))
    return thumbnail_grid(split, tuple(int(group[len(group) // 2]) for group in groups if len(group)))

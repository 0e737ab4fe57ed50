"""Getting pictures ready while the visitor does other things, so that Train has little left to do."""

from functools import cache

import numpy as np

from explainer.models import fitting
from explainer.views.classes import class_list
from explainer.views.classes.pictures import OwnPicture
from explainer.views.classes.splitting import alike_groups
from explainer.views.classes.state import ClassesState
from explainer.views.classes.training import split
from explainer.views.common.host import host
from explainer.views.common.page import Data

# Each turn is short, so that an edit, or another visitor, never waits long behind it.
PIXELS_A_TURN = 60
FEATURES_A_TURN = 8


def without_features(state: ClassesState) -> list[OwnPicture]:
    """The pictures that Train would have to put through the network."""
    if state.chosen != "features":
        return []
    return [each for each in class_list.all_pictures(state.classes) if not state.features.has(each)]


def take_a_turn(state: ClassesState) -> Data:
    """Get a few more pictures ready, and say what is left."""
    supplies = host().supplies
    lack_pixels, lack_features = _still_to_do(state)
    with host().wait_for_turn():
        # A model of features needs the pixels too, to tell which pictures are alike.
        supplies.each("pixels", OwnPicture.pixels, lack_pixels[:PIXELS_A_TURN])
        supplies.each("features", OwnPicture.features, lack_features[:FEATURES_A_TURN])
    _warm_up()
    return {
        "left": sum(map(len, _still_to_do(state))),
        "withoutFeatures": len(without_features(state)),
        "notStored": len(state.features.not_stored(class_list.all_pictures(state.classes))),
    }


def _still_to_do(state: ClassesState) -> tuple[list[OwnPicture], list[OwnPicture]]:
    """The pictures that lack their pixels, and those that lack features which can be found now."""
    lack_pixels = [each for each in class_list.all_pictures(state.classes) if not each.has_pixels]
    lack_features = without_features(state)
    return lack_pixels, lack_features if lack_features and host().supplies.has_network() else []


@cache
def _warm_up() -> None:
    """NumPy and JAX import much of themselves only when it is first used."""
    fitting.warm_up()
    alike_groups(np.eye(2, dtype=np.float32), np.arange(2), [None, None])


def scenes(state: ClassesState, class_id: int) -> Data:
    """How Train would see one class: its pictures that are alike count as one scene."""
    is_empty = not class_list.with_id(state.classes, class_id).pictures
    if is_empty or class_list.has_only_sketches(state.classes):
        return {"scenes": 0, "isTested": False}
    with host().wait_for_turn():
        parts = split(state.classes)
    members = parts.true_classes == [each.id for each in parts.classes].index(class_id)
    return {"scenes": len(set(parts.groups[members])), "isTested": bool(parts.is_test[members].any())}

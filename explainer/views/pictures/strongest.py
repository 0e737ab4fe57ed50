"""The few features that pushed a verdict most: where each fires, and the patches that excite it most."""

import operator
from functools import lru_cache

import numpy as np

from explainer.features.favourites import KEPT, Favourite, favourites
from explainer.models.explaining import Explanation
from explainer.models.model import Floats32
from explainer.number_format import fixed
from explainer.pictures.sets import default_set_name
from explainer.views.common.files import File
from explainer.views.common.page import Data
from explainer.views.common.sums import as_written, places_that_add_up
from explainer.views.pictures.names import Place, named_picture
from explainer.views.pictures.weighing import weigh

SHOWN = 3
_GLIMPSED = 16  # of the others, to show that there are many


def strongest_features(explanation: Explanation, feature_map: Floats32, picture_name: str | None) -> Data:
    """A camera frame has no name, and gets no patches: they would change too fast to be seen."""
    pushes = explanation.model.contributions(explanation.inputs)[:, 0]
    toward_the_verdict = pushes if weigh(explanation).predicted == "human" else -pushes
    in_order = np.argsort(-toward_the_verdict, kind="stable").tolist()
    strongest, others = in_order[:SHOWN], in_order[SHOWN:]
    # What is left of the evidence as written, so that the four terms add up by hand.
    rest = as_written(pushes.sum(), 2) - sum(as_written(pushes[feature], 2) for feature in strongest)
    return {
        "shown": [
            {
                "number": feature,
                "map": feature_map[:, :, feature].ravel(),
                "patches": _patches(feature, picture_name) if picture_name else [],
                **_product(float(explanation.inputs[feature]), float(explanation.model.weights[feature, 0])),
            }
            for feature in strongest
        ],
        "others": {
            "count": len(others),
            "maps": [feature_map[:, :, feature].ravel() for feature in others[:_GLIMPSED]],
            **_push(rest),
        },
        "noun": "pictures" if default_set_name() == "real" else "sketches",
    }


def _product(average: float, weight: float) -> Data:
    push = average * weight
    places = places_that_add_up(operator.mul, [average, weight], push, fewest=3, result_places=2)
    return {"average": fixed(average, places), "weight": fixed(weight, places), **_push(push)}


def _push(push: float) -> Data:
    if as_written(push, 2) == 0:
        return {"push": fixed(0), "toward": None}
    return (
        {"push": f"+{fixed(push)}", "toward": "human"}
        if push > 0
        else {"push": fixed(push), "toward": "horse"}
    )


def _patches(feature: int, picture_name: str) -> list[Data]:
    set_name = default_set_name()
    places = {Place(set_name, "train", each.picture): each for each in favourites(set_name, feature)}
    others = [place for place in places if str(place) != picture_name][: KEPT - 1]
    return [{"file": _patch_file(place, places[place]), "title": place.title} for place in others]


@lru_cache(maxsize=256)
def _patch_file(place: Place, favourite: Favourite) -> File:
    return File.of_thumbnail(favourite.cut_from(named_picture(str(place))))

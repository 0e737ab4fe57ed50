"""One of the network's first filters, sliding over the picture: patch × filter → a map → its average."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from explainer.decision import Floats
from explainer.features import NETWORK_SIDE
from explainer.features.filters import MAP_SIDE, Filter, first_filters
from explainer.models.explaining import explain
from explainer.models.shipped import pixel_model
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import FULL_SIDE
from explainer.pictures.resizing import mixture
from explainer.views.common.files import File
from explainer.views.common.page import Data
from explainer.views.common.quantities import Quantities, a_count, a_number, a_share
from explainer.views.common.view import Part
from explainer.views.pictures.names import EMPTY, named_picture
from explainer.views.pictures.photo import read_picture
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.weighing import weigh, written_terms

PARTS = {
    "patch": Part.USUAL,
    "map": Part.USUAL,
    "average": Part.USUAL | Part.RESULT,
    "move": Part.USUAL,
    "verdict": Part.USUAL | Part.RESULT,
    "filters": Part.EXTRA,
}
_PLACES = 2  # decimals in the sum at one place
_RIM = 2  # this many places at each edge reach beyond the picture


@dataclass(frozen=True)
class Sliding:
    state: PicturesState

    @property
    def filter(self) -> Filter:
        return first_filters()[self.state.filter - 1]

    @cached_property
    def sums(self) -> Floats:
        """[112, 112]: patch × weights + bias at each place."""
        is_moved = self.state.alteration.shift_x
        reader = _sums_once_moved if is_moved else _sums
        return self.state.found_picture.file.read(reader, self.state.filter, self.state.alteration)

    @cached_property
    def unmoved(self) -> "Sliding":
        return Sliding(replace(self.state, alteration=replace(self.state.alteration, shift_x=0)))

    @cached_property
    def unmoved_place(self) -> tuple[int, int]:
        """The patch's row and column on the map. Until one is chosen, it is where the filter answers most."""
        if self.state.point:
            x, y = self.state.point
            return y * MAP_SIDE // FULL_SIDE, x * MAP_SIDE // FULL_SIDE
        inside = self.unmoved.sums[_RIM:-_RIM, _RIM:-_RIM]
        row, column = divmod(int(inside.argmax()), len(inside))
        return row + _RIM, column + _RIM

    @property
    def place(self) -> tuple[int, int]:
        """The patch moves with the picture, to show that it gives much the same number at its new place."""
        row, column = self.unmoved_place
        moved = column + round(self.state.alteration.shift_x * MAP_SIDE / FULL_SIDE)
        return row, min(max(moved, 0), MAP_SIDE - 1)

    @property
    def average(self) -> float:
        return float(np.maximum(self.sums, 0).mean())

    @property
    def human_share(self) -> float:
        """The pixel model's, to compare with."""
        return weigh(explain(pixel_model(self.state.side), self.state.altered)).human_share


def show_filter(state: PicturesState, parts: Collection[str]) -> Data:
    """The browser works out the map for itself, so that it can follow a drag and the camera."""
    sliding, resizing = Sliding(state), mixture(NETWORK_SIDE)
    total, compared = float(sliding.sums[sliding.place]), pixel_model(state.side)
    bias, products = written_terms([sliding.filter.bias, total], _PLACES)
    return {
        "parts": list(parts),
        "filters": [{"weights": File.of_array(each.weights), "bias": each.bias} for each in first_filters()],
        "number": state.filter,
        "mean": sliding.filter.mean,
        "spread": sliding.filter.spread,
        "mixture": {"sources": File.of_array(resizing.sources), "amounts": File.of_array(resizing.amounts)},
        "unmovedPlace": sliding.unmoved_place,
        "place": sliding.place,
        "atPlace": {"products": products, "bias": bias, "total": total},
        "strongest": float(sliding.unmoved.sums.max()),
        "pixelModel": {"weights": File.of_array(compared.weights), "bias": float(compared.bias[0])},
        **(_outcome(sliding) if {"average", "verdict"} & set(parts) else {}),
    }


def quantities(state: PicturesState) -> Quantities:
    now = Sliding(state)
    return {
        "weights": a_count(lambda: now.filter.weights.size),
        "places": a_count(lambda: MAP_SIDE**2),
        "response": a_number(lambda: max(float(now.sums[now.place]), 0.0)),
        "strongest": a_number(lambda: max(float(now.sums.max()), 0.0)),
        "average": a_number(lambda: now.average),
        "unmoved_average": a_number(lambda: now.unmoved.average),
        "empty_average": a_number(lambda: _empty_average(state.filter)),
        "average_change": a_share(lambda: abs(now.average / now.unmoved.average - 1)),
        "right": a_count(lambda: state.alteration.shift_x),
        "human_share": a_share(lambda: now.human_share),
        "unmoved_human_share": a_share(lambda: now.unmoved.human_share),
    }


def _outcome(sliding: Sliding) -> Data:
    return {
        "now": {"average": sliding.average, "humanShare": sliding.human_share},
        "unmoved": {"average": sliding.unmoved.average, "humanShare": sliding.unmoved.human_share},
        "emptyAverage": _empty_average(sliding.state.filter),
    }


@cache
def _empty_average(number: int) -> float:
    """Much of an average is the bias, which every picture gets. This says how much."""
    return float(first_filters()[number - 1].map(named_picture(EMPTY)).mean())


# A File remembers one result for each reader, so two readers keep the sums before and after a move.
def _sums(content: bytes, number: int, alteration: Alteration) -> Floats:
    return first_filters()[number - 1].sums(alter(read_picture(content), alteration))


def _sums_once_moved(content: bytes, number: int, alteration: Alteration) -> Floats:
    return _sums(content, number, alteration)

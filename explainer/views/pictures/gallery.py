"""Choosing a picture: a strip of thumbnails, and the sets that it can browse."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.encoding import thumbnail
from explainer.pictures.opening import MAX_MEGABYTES
from explainer.pictures.sets import default_set_name
from explainer.precomputed import precomputed
from explainer.views.common.blocks import Block, button, prose, row
from explainer.views.common.downloads import offer_dataset
from explainer.views.common.files import File
from explainer.views.common.host import host
from explainer.views.common.page import Data
from explainer.views.pictures.names import (
    EMPTY,
    MUG,
    OTHERS,
    UPLOAD,
    Place,
    browsing_order,
    named_picture,
    opening_place,
)
from explainer.views.pictures.photo import built_in_file, read_picture
from explainer.views.pictures.state import PicturesState

_SPLITS = {
    "real:test": "real test pictures",
    "real:train": "real training pictures",
    "sketches:test": "test sketches",
    "sketches:train": "training sketches",
}
_IN_A_STRIP = 6
_FIRST_SEEN = (*(f"sketches:test:{index}" for index in range(_IN_A_STRIP)), MUG)


def gallery(state: PicturesState) -> Data:
    chosen = state.found_picture.name
    place = opening_place() if chosen in OTHERS else Place.parse(chosen)
    order = browsing_order(place)
    start = order.index(place) // _IN_A_STRIP * _IN_A_STRIP
    end = start + _IN_A_STRIP
    others = [(name, OTHERS[name], thumbnail_of(name)) for name in (MUG, EMPTY)]
    if photo := state.photo:
        others.append((UPLOAD, OTHERS[UPLOAD], photo.whole or photo.pixels.read(_thumbnail)))
    return {
        "chosen": chosen,
        "strip": [
            (str(each), f"{each.title}, a {each.true_class}", thumbnail_of(str(each)))
            for each in order[start:end]
        ],
        "others": others,
        "keptOfUpload": photo and min(photo.size) / max(photo.size),
        "earlier": str(order[start - _IN_A_STRIP if start else -1]),
        "later": str(order[end if end < len(order) else 0]),
        # On the static site the network has a worker of its own, which a second camera frame keeps busy.
        "framesAtOnce": 1 if host().is_full_app else 2,
        "mostMegabytes": MAX_MEGABYTES,
    }


def data_set_tab(state: PicturesState) -> list[Block]:
    about = prose(
        "The built-in models learned from Horses or Humans, by Laurence Moroney: 1,027 training and 256 test "
        "pictures, all computer-rendered. The training pictures have scenery and the test pictures are on "
        "white. The sketches are drawn by this app, and those models never saw one."
    )
    chosen, has_real = state.subject.picture.name, default_set_name() == "real"
    choices = [
        button(title, {"do": "choose", "picture": f"{split}:0"}, chosen=chosen.startswith(split))
        for split, title in _SPLITS.items()
        if has_real or split.startswith("sketches")
    ]
    return [about, row("Browse", *choices), *(() if has_real else offer_dataset())]


@lru_cache(maxsize=512)
def thumbnail_of(name: str) -> File:
    if name in _FIRST_SEEN:
        return File.of_thumbnail(_first_thumbnails()[_FIRST_SEEN.index(name)])
    return _thumbnail(built_in_file(name).content)


@cache
def _first_thumbnails() -> NDArray[np.uint8]:
    """The static site fetches these as one small file, and not each whole picture in turn."""
    return precomputed(
        "thumbnails", lambda: np.stack([thumbnail(named_picture(name)) for name in _FIRST_SEEN])
    )


def _thumbnail(content: bytes) -> File:
    return File.of_thumbnail(thumbnail(read_picture(content)))

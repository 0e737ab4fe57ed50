"""Choosing a picture: a strip of thumbnails, an upload or the camera."""

from functools import lru_cache
from typing import Any

import numpy as np
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explainer.errors import InputError
from explainer.inspection.names import EMPTY, MUG, UPLOAD, Place, browsing_order, named_picture, opening_place
from explainer.inspection.state import Inspection
from explainer.links import Link
from explainer.pictures.opening import MAX_MEGABYTES, open_with_crop
from explainer.pictures.sets import default_set_name
from explainer.ui.live import live
from explainer.ui.media import jpeg, served, thumbnail
from explainer.ui.notices import problem
from explainer.ui.pictures.subject import upload
from explainer.ui.state import Held
from explainer.ui.uploads import take_files
from explainer.ui.work import heavy_work

_SHELVES = {
    "real:test": "real test pictures",
    "real:train": "real training pictures",
    "sketches:test": "test sketches",
    "sketches:train": "training sketches",
}
_PER_PAGE = 8

_files_taken = Held("pictures.files-taken", 0)
_unopened: Held[UploadedFile | None] = Held("pictures.unopened", None)


def picture_chooser(state: Held[Inspection]) -> None:
    with st.container():
        _open_waiting_file(state)
    with st.container(horizontal=True, vertical_alignment="center", key="picture-chooser"):
        gallery_view(state)
        _offer_upload_and_camera()


def gallery_view(state: Held[Inspection]) -> None:
    browsed: Held[Place | None] = Held(f"{state.key}.browsed", None)
    place = state.value.place or browsed.value or opening_place()
    browsed.set(place)
    order = browsing_order(place)
    start = order.index(place) // _PER_PAGE * _PER_PAGE
    shown = {str(each): f"{each.title}, a {each.label}" for each in order[start : start + _PER_PAGE]}
    shown |= {MUG: "a sketch of a mug", EMPTY: "an empty picture"}
    shelf = f"{place.set_name}:{place.split_name}"
    here = {
        name: title for name, title in _SHELVES.items() if name.startswith(("sketches", default_set_name()))
    }
    own = upload.value
    data = {
        "pictures": list(shown.items()),
        "sheet": served(_contact_sheet(tuple(shown)), f"{state.key}.sheet", "image/jpeg"),
        "upload": own and served(jpeg(thumbnail(own.picture)), f"{state.key}.own", "image/jpeg"),
        "chosen": state.value.picture,
        "earlier": str(order[start - _PER_PAGE]),
        "later": str(order[start + _PER_PAGE if start + _PER_PAGE < len(order) else 0]),
        "shelf": shelf,
        "shelves": list(({shelf: "shortcut sketches"} | here if shelf not in here else here).items()),
    }

    def choose(name: str) -> None:
        state.update(picture=Inspection.from_link(Link({"picture": name})).picture)

    live("gallery", data, key=f"{state.key}.gallery", on_edit=choose)


def _offer_upload_and_camera() -> None:
    taken = _files_taken.value

    def receiving(name: str) -> dict[str, Any]:
        key = f"pictures.{name}.{taken}"

        def receive() -> None:
            for file in take_files(key):
                _unopened.set(file)
                _files_taken.set(taken + 1)

        return {"key": key, "on_change": receive}

    with st.popover("Upload", key=f"pictures.upload-panel.{taken}"):
        label = "A picture: PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF or HEIC. It stays in memory, for you alone."
        st.file_uploader(label, max_upload_size=MAX_MEGABYTES, **receiving("file"))
    camera = st.popover("Camera", key=f"pictures.camera-panel.{taken}", on_change="rerun")
    if camera.open:
        camera.camera_input("Take a picture", width=400, **receiving("photo"))


def _open_waiting_file(state: Held[Inspection]) -> None:
    if file := _unopened.value:
        try:
            with heavy_work("Opening the picture"):
                upload.set(open_with_crop(file))
            state.update(picture=UPLOAD)
        except InputError as error:
            problem(str(error))
        _unopened.set(None)


@lru_cache(maxsize=256)
def _contact_sheet(names: tuple[str, ...]) -> bytes:
    return jpeg(np.hstack([thumbnail(named_picture(name)) for name in names]))

"""What each of the page's messages does to its state."""

from dataclasses import replace

from explainer.links import Link, numbers_text
from explainer.pictures.alterations import Alteration
from explainer.views.common.host import heavy_work
from explainer.views.common.page import ONLY_THE_VIEW, Message, unknown_message
from explainer.views.pictures.names import UPLOAD
from explainer.views.pictures.photo import Photo
from explainer.views.pictures.state import PicturesState

UNDO_NAMES = {
    "choose": "choosing a picture",
    "model": "changing the model",
    "alter": "changing the picture",
    "upload": "uploading a picture",
    "pixels": "uploading a picture",  # only the browser's first store holds this message
    "freeze": "freezing the camera",
    "open": ONLY_THE_VIEW,
    "point": ONLY_THE_VIEW,
    "filter": ONLY_THE_VIEW,
}


def edit(state: PicturesState, message: Message) -> PicturesState:
    match message:
        case {"do": "choose", "picture": str(name)}:
            chosen = _checked(picture=name).picture
            return state if chosen == state.picture else _with_picture(state, chosen)
        case {"do": "model", "model": str(model), "side": int(side)}:
            checked = _checked(model=model, side=str(side))
            return replace(state, model=checked.model, side=checked.side, run="")
        case {"do": "alter", "alteration": dict(fields)}:
            return replace(state, alteration=Alteration(**fields))
        case {"do": "upload", "files": [file, *_]}:
            with heavy_work("Opening the picture"):
                return _with_picture(replace(state, photo=Photo.open(file)), UPLOAD)
        case {"do": "pixels", "pixels": pixels, "whole": whole, "size": [int(width), int(height)]}:
            photo = replace(Photo.of_bytes(pixels.file), whole=whole.file, size=(width, height))
            return _with_picture(replace(state, photo=photo), UPLOAD)
        case {"do": "freeze" | "pixels", "pixels": pixels}:
            # The alteration stays, as it was made while the camera was on.
            return replace(state, picture=UPLOAD, photo=Photo.of_bytes(pixels.file))
        case {"do": "open", "drawer": str(drawer)}:
            return replace(state, drawer=_checked(open=drawer).drawer, point=None)
        case {"do": "point", "at": [int(x), int(y)]}:
            return replace(state, point=_checked(at=numbers_text([x, y])).point)
        case {"do": "filter", "number": int(number)}:
            return replace(state, filter=_checked(filter=str(number)).filter, point=None)
    raise unknown_message(message)


def _with_picture(state: PicturesState, name: str) -> PicturesState:
    """Another picture starts as it is. A traced pixel stays, and a filter goes to its strongest place."""
    point = None if state.drawer == "filter" else state.point
    return replace(state, picture=name, alteration=Alteration(), point=point)


def _checked(**parameters: str) -> PicturesState:
    """A message may hold only what a link may."""
    return PicturesState.from_link(Link({"picture": UPLOAD, **parameters}))

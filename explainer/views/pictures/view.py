"""The first screen: picture → pixels × weights = evidence → logit → predicted class."""

import io
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from explainer import features
from explainer.errors import InputError
from explainer.links import Link
from explainer.models.explaining import Explanation, explain
from explainer.models.shipped import features_model, pixel_model
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import SIDES
from explainer.views.common.blocks import Block, notice
from explainer.views.common.downloads import offer_network
from explainer.views.common.files import File
from explainer.views.common.host import heavy_work, host
from explainer.views.common.page import Data, Message, Page, unknown_message
from explainer.views.common.view import Part, View
from explainer.views.common.work import NO_WORK
from explainer.views.pictures.arithmetic import sigmoid_tab, whole_sum_tab
from explainer.views.pictures.gallery import data_set_tab, gallery
from explainer.views.pictures.influence import influence_tab
from explainer.views.pictures.names import UPLOAD
from explainer.views.pictures.photo import Photo, read_picture
from explainer.views.pictures.quantities import quantities
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.subject import FoundModel, Subject
from explainer.views.pictures.weighing import weigh

PARTS = {
    "gallery": Part.PAGE_ONLY,
    "models": Part.PAGE_ONLY,
    "sizes": Part.USUAL,
    "tested": Part.RESULT,
    "pixels": Part.USUAL,
    "trace": Part.EXTRA,
    "weights": Part.USUAL,
    "share": Part.USUAL | Part.RESULT,
    "verdict": Part.USUAL | Part.RESULT,
    "alter": Part.USUAL,
}


def show(state: PicturesState, parts: Collection[str] = PARTS) -> Data:
    """The picture always shows. A lesson leaves out parts that it has not come to."""
    subject = state.subject
    picture = subject.picture
    return {
        "parts": list(parts),
        "isWholePage": set(parts) >= set(PARTS),
        "notices": _notices(state),
        "gallery": gallery(state) if "gallery" in parts else None,
        "picture": {
            "pixels": picture.file.read(_deflated),
            "title": picture.title,
            "trueClass": picture.true_class if "verdict" in parts else None,
        },
        "alteration": state.alteration,
        "choices": _choices(state, "tested" in parts),
        "side": subject.model.side or state.side,
        **(_outcome(subject, state.side) if {"weights", "share", "verdict"} & set(parts) else {}),
    }


def edit(state: PicturesState, message: Message) -> PicturesState:
    match message:
        case {"do": "choose", "picture": str(name)}:
            return replace(state, picture=PicturesState.from_link(Link({"picture": name})).picture)
        case {"do": "model", "model": str(model), "side": int(side)}:
            checked = PicturesState.from_link(Link({"picture": UPLOAD, "model": model, "side": str(side)}))
            return replace(state, model=checked.model, side=checked.side)
        case {"do": "alter", "alteration": dict(fields)}:
            return replace(state, alteration=Alteration(**fields))
        case {"do": "upload", "files": [file, *_]}:
            with heavy_work("Opening the picture"):
                return replace(state, picture=UPLOAD, photo=Photo.open(file))
        case {"do": "pixels", "pixels": pixels, "whole": whole, "size": [int(width), int(height)]}:
            photo = replace(Photo.of_bytes(pixels.file), whole=whole.file, size=(width, height))
            return replace(state, picture=UPLOAD, photo=photo)
        case {"do": "pixels", "pixels": pixels}:
            return replace(state, picture=UPLOAD, photo=Photo.of_bytes(pixels.file))
    raise unknown_message(message)


def ask(state: PicturesState, message: Message) -> Data:
    match message:
        case {"do": "warm up"}:
            features.warm_up()
            return {}
        case {"do": "frame", "frame": frame}:
            # A frame from the live camera, which is not kept. Each queues anew, so it cannot starve the room.
            with host().wait_for_turn():
                seen = alter(open_picture(io.BytesIO(frame.file.content)), state.alteration)
                of_pixels = explain(pixel_model(state.side), seen)
                return _features_result(explain(features_model(), seen), of_pixels)
    raise unknown_message(message)


def _notices(state: PicturesState) -> list[Block]:
    picture, chosen = state.subject.picture, state.subject.chosen
    reasons = [notice(each.fallback_reason) for each in (picture, chosen) if each.fallback_reason]
    lacks_network = state.model == "features" and chosen.choice != "features"
    return [*reasons, *(offer_network() if lacks_network else ())]


def _choices(state: PicturesState, with_accuracy: bool) -> Data:
    chosen = state.subject.chosen
    offered = {
        "pixels": True,
        "features": host().is_full_app,
        "mine": state.work.elsewhere("training")[1] is not NO_WORK,
    }
    accuracies = [pixel_model(side).about["test_accuracy"] if with_accuracy else None for side in SIDES]
    return {
        "models": [choice for choice, is_offered in offered.items() if is_offered],
        "model": chosen.choice,
        "sides": list(zip(SIDES, accuracies, strict=True)),
        "tested": _tested(chosen) if with_accuracy else "",
    }


def _tested(chosen: FoundModel) -> str:
    """How the model did on its test pictures. A loaded file may not say."""
    about = chosen.model.about
    correct, count = about.get("test_correct"), about.get("test_count")
    if not (isinstance(correct, int) and isinstance(count, int) and count > 0):
        return ""
    kind = "real test pictures" if about.get("trained_on") == "real" else "test sketches"
    return f"right on {correct} of {count} {kind}" + (" at the threshold 0" if chosen.threshold else "")


def _outcome(subject: Subject, side: int) -> Data:
    chosen = subject.chosen
    return {
        "model": {
            "title": chosen.title,
            "threshold": chosen.threshold,
            "weights": File.of_array(chosen.model.weights),
            "bias": float(chosen.model.bias[0]),
        },
        "now": _result(subject, side),
        "before": _result(subject.unaltered, side),
    }


def _result(subject: Subject, side: int) -> dict[str, Any]:
    """The browser works out a pixel model's maps for itself, but has to be told the features."""
    if subject.model.kind == "pixels":
        return {"answer": subject.answer}
    return _features_result(subject.explanation, explain(pixel_model(side), subject.altered))


def _features_result(of_features: Explanation, of_pixels: Explanation) -> dict[str, Any]:
    return {
        "answer": weigh(of_features),
        "features": of_features.inputs.astype(float).round(3),
        "places": of_features.maps.ravel(),
        "pixelAnswer": weigh(of_pixels),
    }


def _deflated(content: bytes) -> File:
    # Plain bytes, not a PNG: some browsers add noise to what is read back from a canvas.
    return File(zlib.compress(read_picture(content).tobytes(), level=1), "application/octet-stream")


TABS = {
    "The sigmoid is a softmax": sigmoid_tab,
    "The whole sum": whole_sum_tab,
    "Which training pictures pushed": influence_tab,
    "The data set": data_set_tab,
}


def _offline_picture(link: Link) -> PicturesState:
    link.parameters.setdefault("picture", ["sketches:test:2"])
    state = PicturesState.from_link(link)
    if state.picture == UPLOAD or state.picture.startswith("real:") or state.model != "pixels":
        raise InputError("a lesson needs no download, so use a sketch, mug or empty, and the pixel model.")
    return state


VIEW = View("pictures/view", _offline_picture, show, quantities, edit, PARTS)
PAGE = Page(PicturesState, show, edit, tabs=TABS, ask=ask, views={"pictures": VIEW})

"""The first screen: picture → pixels × weights = evidence → logit → predicted class."""

import zlib
from collections.abc import Collection

from explainer.errors import InputError
from explainer.links import Link
from explainer.models.explaining import explain, explain_features
from explainer.models.model import Floats32
from explainer.models.shipped import features_model, pixel_model
from explainer.pictures.alterations import alter
from explainer.pictures.preparing import SIDES, Picture
from explainer.views.common.blocks import Block, notice, part
from explainer.views.common.downloads import offer_network
from explainer.views.common.files import File
from explainer.views.common.host import host
from explainer.views.common.page import Data, Message, Page, unknown_message
from explainer.views.common.view import Part, View
from explainer.views.pictures import sliding
from explainer.views.pictures.arithmetic import sigmoid_tab, whole_sum_tab
from explainer.views.pictures.editing import UNDO_NAMES, edit
from explainer.views.pictures.gallery import data_set_tab, gallery
from explainer.views.pictures.influence import influence_tab
from explainer.views.pictures.layers import show_layers
from explainer.views.pictures.models import FoundModel, run_on_training
from explainer.views.pictures.names import UPLOAD
from explainer.views.pictures.photo import picture_of_bytes, read_picture
from explainer.views.pictures.quantities import quantities
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.strongest import strongest_features
from explainer.views.pictures.subject import Subject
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
    is_whole_page = set(parts) >= set(PARTS)
    has_outcome = {"weights", "share", "verdict"} & set(parts)
    slides = is_whole_page and state.drawer == "filter"
    looks_inside = slides or (is_whole_page and state.subject.model.kind == "features")
    return {
        **_picture(state, "verdict" in parts),
        **_notices(state),
        "parts": list(parts),
        "isWholePage": is_whole_page,
        "drawer": state.drawer,
        "gallery": gallery(state) if "gallery" in parts else None,
        "choices": _choices(state, "tested" in parts),
        "side": state.subject.model.side or state.side,
        "sliding": sliding.show_filter(state, sliding.PARTS) if slides else None,
        "layers": [part("pictures/layers", show_layers())] if looks_inside else [],
        **(_outcome(state.subject, state.side) if has_outcome and not slides else {}),
    }


def show_filter_alone(state: PicturesState, parts: Collection[str] = sliding.PARTS) -> Data:
    return {**_picture(state, False), "parts": [], "sliding": sliding.show_filter(state, parts)}


def ask(state: PicturesState, message: Message) -> Data:
    match message:
        case {"do": "warm up"}:
            host().supplies.warm_up()
            return {}
        case {"do": "frame", "frame": frame}:
            # A frame from the live camera, which is not kept. Each queues anew, so it cannot starve the room.
            with host().wait_for_turn():
                seen = alter(picture_of_bytes(frame.file.content), state.alteration)
                return _features_result(seen, host().supplies.feature_map(seen), state.side)
    raise unknown_message(message)


def _picture(state: PicturesState, with_true_class: bool) -> Data:
    picture = state.found_picture
    return {
        "picture": {
            "pixels": picture.file.read(_deflated),
            "title": picture.title,
            "trueClass": picture.true_class if with_true_class else None,
        },
        "alteration": state.alteration,
        "point": state.point,
    }


def _notices(state: PicturesState) -> dict[str, list[Block]]:
    """While the choice of model is open, the network is offered beside it, where a phone can show it."""
    picture, chosen = state.subject.picture, state.subject.chosen
    lacks_network = state.model == "features" and chosen.choice != "features"
    of_picture, of_model = (
        [notice(each.fallback_reason)] if each.fallback_reason else [] for each in (picture, chosen)
    )
    of_model += offer_network() if lacks_network else []
    if state.drawer == "model":
        return {"notices": of_picture, "modelNotices": of_model}
    return {"notices": of_picture if state.drawer == "filter" else of_picture + of_model, "modelNotices": []}


def _choices(state: PicturesState, with_accuracy: bool) -> Data:
    chosen = state.subject.chosen
    offered = {
        "pixels": True,
        "features": True,
        "mine": run_on_training(state.work),
        "linked": chosen.choice == "linked",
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
        "before": {"answer": subject.unaltered.answer, **_places(subject.unaltered)},
    }


def _result(subject: Subject, side: int) -> Data:
    if subject.model.kind == "pixels":
        return {"answer": subject.answer}
    return _features_result(subject.altered, subject.feature_map, side, subject.picture.name)


def _places(subject: Subject) -> Data:
    """The browser works out a pixel model's evidence for itself, but has to be told that of features."""
    return {} if subject.model.kind == "pixels" else {"places": subject.explanation.maps.ravel()}


def _features_result(picture: Picture, feature_map: Floats32, side: int, name: str | None = None) -> Data:
    explanation = explain_features(features_model(), feature_map)
    return {
        "answer": weigh(explanation),
        "places": explanation.maps.ravel(),
        "features": strongest_features(explanation, feature_map, name),
        "pixelAnswer": weigh(explain(pixel_model(side), picture)),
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
FILTER = View(
    "pictures/view",
    _offline_picture,
    show_filter_alone,
    sliding.quantities,
    edit,
    sliding.PARTS,
    main_action="Play",
)
PAGE = Page(
    PicturesState,
    show,
    edit,
    tabs=TABS,
    ask=ask,
    views={"pictures": VIEW, "filter": FILTER},
    undo_names=UNDO_NAMES,
)

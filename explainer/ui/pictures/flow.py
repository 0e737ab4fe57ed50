"""The live flow: picture → pixels × weights = evidence → logit → label."""

import zlib
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from explainer.inspection.names import EMPTY, MUG, UPLOAD, named_picture
from explainer.inspection.state import Inspection
from explainer.inspection.weighing import weigh, weigh_pixels
from explainer.links import Link
from explainer.models import features
from explainer.models.model import Model
from explainer.models.shipped import pixel_model
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES, Picture
from explainer.ui.live import live
from explainer.ui.media import jpeg, served
from explainer.ui.pictures.feature_maps import feature_maps, shows_features
from explainer.ui.pictures.subject import Subject, subject_of, upload, visitors_model
from explainer.ui.state import Held

_TITLES = {MUG: "a sketch of a mug", EMPTY: "an empty picture", UPLOAD: "your picture"}


def flow_view(state: Held[Inspection], *, compact: bool = False) -> None:
    """`compact` leaves out the choice of model."""
    inspection = state.value
    subject, place = subject_of(inspection), inspection.place
    model, is_altered = subject.model, inspection.alteration != Alteration()
    pixels = (
        _deflated(subject.original) if inspection.picture == UPLOAD else _deflated_by_name(inspection.picture)
    )
    wants_features = shows_features(inspection)
    data = {
        "settings": {
            "side": inspection.side,
            "model": inspection.model,
            "alteration": asdict(inspection.alteration),
        },
        "title": place.title if place else _TITLES[inspection.picture],
        "truth": place.label if place else None,
        "pixels": served(pixels, f"{state.key}.pixels"),
        "weights": served(model.weights.tobytes(), f"{state.key}.weights"),
        "side": model.side,
        "answer": asdict(weigh_pixels(model, subject.altered)),
        "before": asdict(weigh_pixels(model, subject.original)) if is_altered else None,
        "features": _features(subject) if wants_features else None,
        "tested": _tested(features.head() if wants_features else model),
        "trainedOn": "computer-rendered pictures" if model.about.get("trained_on") == "real" else "sketches",
        "sides": _sides(),
        "hasOwnModel": visitors_model() is not None,
        "crop": _crop(state.key) if inspection.picture == UPLOAD else None,
        "compact": compact,
    }

    def change(edit: dict[str, Any]) -> None:
        checked = Inspection.from_link(Link({"side": str(edit["side"]), "model": str(edit["model"])}))
        state.update(side=checked.side, model=checked.model, alteration=Alteration(**edit["alteration"]))

    live("flow", data, key=f"{state.key}.flow", on_edit=change)


def _features(subject: Subject) -> dict[str, Any]:
    head = features.head()
    before, after = feature_maps(subject)
    places, places_before = features.evidence_map(head, after), features.evidence_map(head, before)
    return {
        "pooled": features.pool(after).astype(float).round(3).tolist(),
        "weights": head.weights[:, 0].astype(float).round(4).tolist(),
        "places": places.ravel().tolist(),
        "placesBefore": places_before.ravel().tolist(),
        "answer": asdict(weigh(head, places)),
        "before": asdict(weigh(head, places_before)),
    }


def _tested(model: Model) -> dict[str, Any] | None:
    """How the model did on its test pictures. A loaded file may not say."""
    correct, count = model.about.get("test_correct"), model.about.get("test_count")
    if not (isinstance(correct, int) and isinstance(count, int) and count > 0):
        return None
    kind = "real test pictures" if model.about.get("trained_on") == "real" else "test sketches"
    return {"correct": correct, "count": count, "kind": kind}


def _crop(key: str) -> dict[str, Any] | None:
    own = upload.value
    if own is None:
        return None
    return {
        "preview": served(jpeg(own.preview), f"{key}.crop", "image/jpeg"),
        "box": own.crop,
        "size": own.size,
    }


@cache
def _sides() -> list[dict[str, float]]:
    return [{"side": side, "accuracy": pixel_model(side).about["test_accuracy"]} for side in SIDES]


def _deflated(picture: Picture) -> bytes:
    # Plain bytes, not a PNG: some browsers add noise to what is read back from a canvas.
    return zlib.compress(picture.tobytes(), level=1)


@lru_cache(maxsize=128)
def _deflated_by_name(name: str) -> bytes:
    return _deflated(named_picture(name))

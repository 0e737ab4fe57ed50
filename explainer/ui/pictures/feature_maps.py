"""The learned features of the picture on screen, found once however often it is drawn."""

import hashlib

from explainer.inspection.state import Inspection
from explainer.inspection.weighing import Weighing, weigh
from explainer.models import features
from explainer.models.model import Floats32
from explainer.ui.pictures.subject import Subject
from explainer.ui.state import Held
from explainer.ui.work import heavy_work

# By a digest of the pixels.
_recent: Held[dict[bytes, Floats32]] = Held("pictures.features", {})


def shows_features(inspection: Inspection) -> bool:
    return inspection.model == "features" and features.is_ready()


def feature_maps(subject: Subject) -> list[Floats32]:
    """Of the picture before its alteration, and after it."""
    pictures = subject.original, subject.altered
    digests = [hashlib.sha256(picture.tobytes()).digest() for picture in pictures]
    known = dict(_recent.value)
    for digest, picture in zip(digests, pictures, strict=True):
        if digest not in known:
            with heavy_work("Finding features"):
                known[digest] = features.feature_map(picture)
    _recent.set({digest: known[digest] for digest in digests})
    return [known[digest] for digest in digests]


def weigh_features(subject: Subject) -> Weighing:
    _, altered = feature_maps(subject)
    return weigh(features.head(), features.evidence_map(features.head(), altered))

"""The picture and the model that a visitor's state refers to."""

from dataclasses import dataclass, replace

from explainer.inspection.names import UPLOAD, named_picture, opening_place
from explainer.inspection.state import Inspection
from explainer.models.model import Model
from explainer.models.shipped import pixel_model
from explainer.pictures.alterations import alter
from explainer.pictures.opening import OpenedPicture
from explainer.pictures.preparing import Picture
from explainer.ui import visitor
from explainer.ui.state import Held

upload: Held[OpenedPicture | None] = Held("pictures.upload", None)


@dataclass(frozen=True)
class Subject:
    original: Picture
    altered: Picture
    model: Model  # of pixels, also when the features' verdict is shown beside it


def subject_of(inspection: Inspection) -> Subject:
    uploaded = upload.value if inspection.picture == UPLOAD else None
    original = uploaded.picture if uploaded else named_picture(inspection.picture)
    mine = visitors_model() if inspection.model == "mine" else None
    return Subject(original, alter(original, inspection.alteration), mine or pixel_model(inspection.side))


def visitors_model() -> Model | None:
    model = visitor.trained_model.value
    return model if model and model.kind == "pixels" and model.units == 1 else None


def replace_what_is_missing(state: Held[Inspection]) -> list[str]:
    """A link may name things that did not come with it. Returns a sentence for each replacement."""
    inspection, sentences = state.value, []
    if inspection.needs_data_set:
        sentences.append("This link shows a real picture, and the data set is not here. Here is a sketch.")
    elif inspection.picture == UPLOAD and upload.value is None:
        sentences.append("A link cannot carry an uploaded picture. Upload it again to see it.")
    if sentences:
        inspection = replace(inspection, picture=str(opening_place()))
    if inspection.model == "mine" and visitors_model() is None:
        sentences.append("A link cannot carry a trained model, so this is the built-in one.")
        inspection = replace(inspection, model="pixels")
    if sentences:
        state.set(inspection)
    return sentences

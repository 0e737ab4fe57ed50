"""The picture and the model that a state names, or what stands in when a link came without them."""

from dataclasses import dataclass, replace
from functools import cached_property

from explainer import features
from explainer.models.explaining import Explanation, explain, explain_features
from explainer.models.model import Floats32, Model
from explainer.models.shipped import features_model, pixel_model
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import Picture
from explainer.views.common.files import File
from explainer.views.common.host import heavy_work, host
from explainer.views.common.work import Work
from explainer.views.pictures.names import OTHERS, UPLOAD, Place, opening_place
from explainer.views.pictures.photo import Photo, built_in_file, read_picture
from explainer.views.pictures.weighing import Weighing, weigh


@dataclass(frozen=True)
class FoundPicture:
    name: str
    file: File
    title: str
    true_class: str | None = None
    fallback_reason: str = ""  # why this is not the one that was asked for


@dataclass(frozen=True)
class FoundModel:
    choice: str
    model: Model
    title: str
    threshold: float = 0.0
    fallback_reason: str = ""


@dataclass(frozen=True)
class Subject:
    picture: FoundPicture
    chosen: FoundModel
    alteration: Alteration

    @property
    def model(self) -> Model:
        return self.chosen.model

    @cached_property
    def altered(self) -> Picture:
        return alter(self.picture.file.read(read_picture), self.alteration)

    @cached_property
    def explanation(self) -> Explanation:
        if self.model.kind == "pixels":
            return explain(self.model, self.altered)
        if self.alteration == Alteration():
            return explain_features(self.model, self.picture.file.read(_features_as_it_is))
        return explain_features(self.model, self.picture.file.read(_features_once_altered, self.alteration))

    @property
    def answer(self) -> Weighing:
        return weigh(self.explanation, self.chosen.threshold)

    @cached_property
    def unaltered(self) -> "Subject":
        return self if self.alteration == Alteration() else replace(self, alteration=Alteration())


def find_picture(name: str, photo: Photo | None) -> FoundPicture:
    if name == UPLOAD:
        if photo:
            return FoundPicture(name, photo.pixels, photo.title)
        fallback_reason = "A link cannot carry an uploaded picture. Upload it again to see it."
    elif name in OTHERS:
        return FoundPicture(name, built_in_file(name), OTHERS[name])
    elif (place := Place.parse(name)).is_here:
        return FoundPicture(str(place), built_in_file(name), place.title, place.true_class)
    else:
        fallback_reason = "This link shows a real picture, and the data set is not here. Here is a sketch."
    return replace(find_picture(str(opening_place()), None), fallback_reason=fallback_reason)


def find_model(choice: str, side: int, work: Work) -> FoundModel:
    fallback_reason = ""
    if choice == "features":
        if host().is_full_app and features.is_available():
            return FoundModel(choice, features_model(), "The model of learned features")
        fallback_reason = "Learned features are not here, so this is the pixel model."
    elif choice == "mine":
        from explainer.views.training.state import RunState  # most visits never need Training's code

        training = RunState.from_link(*work.elsewhere("training"))
        if model := training.its_model():
            return FoundModel(choice, model, f"Your model ({training.model_title})", training.threshold)
        fallback_reason = "You have no model from Training in this tab, so this is the built-in one."
    return FoundModel(
        "pixels", pixel_model(side), f"The {side}×{side} pixel model", fallback_reason=fallback_reason
    )


# A File remembers one result for each reader, so two readers keep the features before and after.
def _features_as_it_is(content: bytes) -> Floats32:
    return _features_once_altered(content, Alteration())


def _features_once_altered(content: bytes, alteration: Alteration) -> Floats32:
    with heavy_work("Finding features"):
        return features.feature_map(alter(read_picture(content), alteration))

"""The picture that a state names, or what stands in for it, and what the model makes of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from explainer.models.explaining import Explanation, explain, explain_features
from explainer.models.model import Floats32, Model
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import Picture
from explainer.views.common.files import File
from explainer.views.common.host import heavy_work, host
from explainer.views.pictures.models import FoundModel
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

    @property
    def feature_map(self) -> Floats32:
        if self.alteration == Alteration():
            return self.picture.file.read(_features_as_it_is)
        return self.picture.file.read(_features_once_altered, self.alteration)

    @cached_property
    def explanation(self) -> Explanation:
        if self.model.kind == "pixels":
            return explain(self.model, self.altered)
        return explain_features(self.model, self.feature_map)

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


# A File remembers one result for each reader, so two readers keep the features before and after.
def _features_as_it_is(content: bytes) -> Floats32:
    return _features_once_altered(content, Alteration())


def _features_once_altered(content: bytes, alteration: Alteration) -> Floats32:
    with heavy_work("Finding features"):
        return host().supplies.feature_map(alter(read_picture(content), alteration))

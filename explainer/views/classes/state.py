"""Everything that a visitor has on Own classes: classes, models and the picture being tried."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from explainer.evaluation.table import PredictionTable
from explainer.links import Link, Parameters, without_empty
from explainer.models.model import Model
from explainer.views.classes import storing
from explainer.views.classes.adding import Added
from explainer.views.classes.class_list import (
    MOST_CLASSES,
    MOST_PICTURES,
    Classes,
    OwnClass,
    all_pictures,
    has_given_name,
)
from explainer.views.classes.known_features import KnownFeatures
from explainer.views.classes.sketches import sketch_classes
from explainer.views.classes.training import Trained, fingerprint, read_model
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work

KINDS = ("pixels", "features")
MODEL_NAMES = {
    "pixels": "your model of pixels",
    "features": "your model of learned features",
    "file": "the loaded model",
}
LOADED_PATH = "models/loaded.safetensors"
TRIED_PATH = "tried.png"


@dataclass(frozen=True)
class Results:
    """What Accuracy shows of this page."""

    table: PredictionTable
    model_name: str
    is_stale: bool
    untested: Sequence[str]  # classes with no test picture, of which the accuracy says nothing


@dataclass(frozen=True)
class ClassesState(PageState):
    own: Classes | None = None  # None until the sample sketches are changed or trained on
    trained: Mapping[str, Trained] = field(default_factory=dict)  # by kind
    features: KnownFeatures = field(default_factory=KnownFeatures)
    loaded: File | None = None  # a model from a file
    chosen: str = "pixels"  # one of MODEL_NAMES
    tried: File | None = None  # the visitor's picture to try the model on
    shown: int | None = 0  # the number of the test picture on show, or None for the tried one
    class_number: int = 1  # of the class whose tools are on show, from 1
    shows_gallery: bool = False  # whether all that class's pictures are on show
    added: Added | None = field(default=None, compare=False)  # said once, after an upload

    @property
    def classes(self) -> Classes:
        return self.own or sketch_classes()

    @property
    def chosen_class(self) -> OwnClass:
        return self.classes[min(self.class_number, len(self.classes)) - 1]

    @property
    def own_picture_count(self) -> int:
        return sum(not picture.is_sketch for picture in all_pictures(self.own or ()))

    @property
    def result(self) -> Trained | None:
        return self.trained.get(self.chosen)

    @property
    def model_file(self) -> File | None:
        """The model that is shown as chosen, once there is one."""
        if self.chosen == "file":
            return self.loaded
        return self.result.model_file if self.result else None

    @property
    def model(self) -> Model | None:
        return self.model_file.read(read_model) if self.model_file else None

    def is_stale(self, trained: Trained) -> bool:
        return trained.fingerprint != fingerprint(self.classes)

    def its_results(self) -> Results | None:
        """Those of the chosen model, or else of the other one, if that was tested."""
        for kind in sorted(self.trained, key=lambda kind: kind != self.chosen):
            trained = self.trained[kind]
            if (table := trained.table()) is not None:
                return Results(table, MODEL_NAMES[kind], self.is_stale(trained), trained.untested())
        return None

    def why_no_results(self) -> str:
        if self.trained:
            return "Your classifier is trained, but it had too few different pictures to keep any for a test."
        if self.loaded:
            return "A loaded model has no test pictures, and you have not trained one of your own."
        return "You have not trained a classifier on Own classes yet."

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        loaded, tried = work.files.get(LOADED_PATH), work.files.get(TRIED_PATH)
        if loaded:
            loaded.read(read_model)  # refuses a damaged one
        kind = link.choice("inputs", KINDS, "pixels")
        wants_file = link.choice("model", ("file",), "") == "file"
        shown = None if link.text("try") == "mine" else link.integer("try", 0, 0, MOST_PICTURES)
        return cls(
            own=storing.classes_from_files(work.files),
            trained={
                each: found for each in KINDS if (found := storing.trained_from_files(each, work.files))
            },
            features=KnownFeatures.from_files(work.files),
            loaded=loaded,
            chosen="file" if wants_file and loaded else kind,
            tried=tried,
            shown=shown if tried else shown or 0,
            class_number=link.integer("class", 1, 1, MOST_CLASSES),
            shows_gallery="pictures" in link.choices("open", ["pictures"]),
        )

    def to_link(self) -> Parameters:
        link = dict(self.link_for_others())
        if self.chosen == "file":
            link["model"] = "file"
        if self.shown is None:
            link["try"] = "mine"
        return link

    def to_files(self) -> Mapping[str, File]:
        files = storing.classes_to_files(self.own) if self.own else {}
        for kind, trained in self.trained.items():
            files |= storing.trained_to_files(kind, trained)
        files |= self.features.to_files()
        others = {LOADED_PATH: self.loaded, TRIED_PATH: self.tried}
        return files | {path: file for path, file in others.items() if file}

    def place(self) -> str:
        return self.chosen

    def link_for_others(self) -> Parameters:
        link = {
            "inputs": "features" if self.chosen == "features" else "",
            "class": self.class_number if self.class_number > 1 else None,
            "open": "pictures" if self.shows_gallery else "",
            "try": self.shown,
        }
        return without_empty(**link)

    def link_leaves_out(self) -> Sequence[str]:
        return ("your classes, their pictures or your model",) if self.own or self.loaded else ()

    def work_made(self) -> Sequence[str]:
        count = self.own_picture_count + bool(self.tried)
        if count:
            return ("1 picture" if count == 1 else f"{count:,} pictures",)
        return ("your classes' names",) if not all(has_given_name(each) for each in self.own or ()) else ()

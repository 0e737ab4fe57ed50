"""Everything that a visitor has on Own classes: classes, models and the picture being tried."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from explainer.evaluation.table import PredictionTable
from explainer.links import Link, Parameters
from explainer.models.model import Model
from explainer.views.classes import storing
from explainer.views.classes.adding import Added
from explainer.views.classes.class_list import MOST_PICTURES, Classes, sketch_classes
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


@dataclass(frozen=True)
class ClassesState(PageState):
    own: Classes | None = None  # None until the sample sketches are changed or trained on
    trained: Mapping[str, Trained] = field(default_factory=dict)  # by kind
    loaded: File | None = None  # a model from a file
    chosen: str = "pixels"  # one of MODEL_NAMES
    tried: File | None = None  # the visitor's picture to try the model on
    shown: int | None = 0  # the number of the test picture on show, or None for the tried one
    added: Added | None = field(default=None, compare=False)  # said once, after an upload

    @property
    def classes(self) -> Classes:
        return self.own or sketch_classes()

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
        if self.result is None or (table := self.result.table()) is None:
            return None
        return Results(table, MODEL_NAMES[self.chosen], self.is_stale(self.result))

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
            loaded=loaded,
            chosen="file" if wants_file and loaded else kind,
            tried=tried,
            shown=shown if tried else shown or 0,
        )

    def to_link(self) -> Parameters:
        link = dict(self.link_for_others())
        if self.chosen == "file":
            link["model"] = "file"
        if self.shown != 0:
            link["try"] = "mine" if self.shown is None else str(self.shown)
        return link

    def to_files(self) -> Mapping[str, File]:
        files = storing.classes_to_files(self.own) if self.own else {}
        for kind, trained in self.trained.items():
            files |= storing.trained_to_files(kind, trained)
        others = {LOADED_PATH: self.loaded, TRIED_PATH: self.tried}
        return files | {path: file for path, file in others.items() if file}

    def place(self) -> str:
        return self.chosen

    def link_for_others(self) -> Parameters:
        return {"inputs": "features"} if self.chosen == "features" else {}

    def link_leaves_out(self) -> Sequence[str]:
        return ("your classes, their pictures or your model",) if self.own or self.loaded else ()

"""Everything that one visitor has on the Own classes page: classes, models and the picture being tried."""

import threading
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Self

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.links import Link, Parameters
from explainer.models.features import FEATURE_COUNT
from explainer.models.files import load_model
from explainer.models.model import Model
from explainer.models.resnet_weights import Progress
from explainer.own_classes.collection import MAX_CLASSES, Added, Collection, OwnClass
from explainer.own_classes.examples import SKETCH_KINDS, unseen_sketch
from explainer.own_classes.training import INPUT_COUNTS, Kind, Trained, train_classes, untrained
from explainer.own_classes.uploads import Upload, read_zip
from explainer.scores.board import LONGEST_LABEL


@dataclass(frozen=True)
class Settings:
    """The part of the page that a link can carry."""

    inputs: Kind = "pixels"

    @classmethod
    def from_link(cls, link: Link) -> Self:
        return cls("features" if link.choice("inputs", INPUT_COUNTS, "pixels") == "features" else "pixels")

    def to_link(self) -> Parameters:
        return {} if self.inputs == "pixels" else {"inputs": self.inputs}


@dataclass(frozen=True, eq=False)
class Trial:
    """A picture to try the model on."""

    picture: NDArray[np.uint8]
    name: str
    reference: str | None = None

    @classmethod
    def of_sketch(cls, number: int) -> Self:
        kind = SKETCH_KINDS[number % len(SKETCH_KINDS)]
        return cls(unseen_sketch(kind, number), f"a new sketch of a {kind}", kind)


@dataclass(frozen=True)
class Undo:
    what: str
    collection: Collection
    trained: dict[Kind, Trained]


@dataclass(eq=False)
class Workbench:
    collection: Collection = field(default_factory=Collection.of_sketches)
    trained: dict[Kind, Trained] = field(default_factory=dict)
    loaded: Model | None = None  # from a file; it is the model in use until the next training
    trial: Trial = field(default_factory=lambda: Trial.of_sketch(0))
    sketches_tried: int = 0
    selected_key: str = ""
    undo: Undo | None = None
    # A rerun can begin while the one before it is still finishing.
    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def selected(self) -> OwnClass:
        """The class that new pictures go into."""
        return self.class_with(self.selected_key) or self.collection.classes[0]

    def class_with(self, key: str) -> OwnClass | None:
        return next((each for each in self.collection.classes if each.key == key), None)

    def result(self, kind: Kind) -> Trained | None:
        """The latest training on these inputs, under the classes' present names."""
        if kind in self.trained:
            self.trained[kind] = self.trained[kind].renamed(self.collection)
        return self.trained.get(kind)

    def model(self, kind: Kind) -> Model:
        if self.loaded:
            return self.loaded
        result = self.result(kind)
        return result.model if result else untrained(tuple(each.name for each in self.collection.classes))

    def train(self, kind: Kind, progress: Progress | None = None) -> None:
        self.trained[kind] = train_classes(self.collection, kind, progress)
        self.loaded = None

    def load(self, file: IO[bytes]) -> None:
        model = load_model(file)
        unusable = any(not label.strip() or len(label) > LONGEST_LABEL for label in model.labels)
        if unusable or len(model.labels) > MAX_CLASSES:
            raise InputError(
                f"This page takes up to {MAX_CLASSES} classes with short names. Choose another model."
            )
        if model.kind == "features" and len(model.weights) != FEATURE_COUNT:
            raise InputError(
                f"That model is not for this app's {FEATURE_COUNT} features. Choose another model."
            )
        self.loaded = model

    def try_another_sketch(self) -> None:
        self.sketches_tried += 1
        self.trial = Trial.of_sketch(self.sketches_tried)

    def add(self, to: OwnClass, uploads: list[Upload], progress: Progress | None = None) -> Added:
        """Add loose pictures to one class, and each zip's folders to theirs. A refusal stops no other."""
        zips = [upload for upload in uploads if upload.name.lower().endswith(".zip")]
        loose = [upload for upload in uploads if upload not in zips]

        def add_zip(upload: Upload, progress: Progress | None) -> Added:
            return self.collection.add_folders(read_zip(upload.open()), progress)

        total = Added()
        for step in [partial(self.collection.add_pictures, to, loose), *(partial(add_zip, z) for z in zips)]:
            try:
                added = step(progress)
            except InputError as error:
                total.refusals.append(str(error))
                continue
            total.kept += added.kept
            total.left_out += added.left_out
        if total.kept:
            self.undo = None  # going back would now lose these
        return total

    def remove_class(self, unwanted: OwnClass) -> None:
        undo = self._undo_for(f"Removed {unwanted.name}.")
        self.collection.remove_class(unwanted)
        self.undo = undo

    def remove_picture(self, digest: str) -> None:
        self.undo = self._undo_for("Removed a picture.")
        self.collection.remove_picture(digest)

    def start_again(self, *, with_sketches: bool) -> None:
        self.undo = self._undo_for("Went back to the sketches." if with_sketches else "Started empty.")
        self.collection = Collection.of_sketches() if with_sketches else Collection.empty()
        self.trained = {}

    def go_back(self) -> None:
        if self.undo:
            self.collection, self.trained, self.undo = self.undo.collection, self.undo.trained, None

    def _undo_for(self, what: str) -> Undo:
        return Undo(what, self.collection.copy(), dict(self.trained))

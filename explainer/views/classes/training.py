"""Train a softmax classifier on a visitor's classes, and test it on the pictures that were kept out."""

import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable
from explainer.features import FEATURE_COUNT
from explainer.models.files import load_model, model_to_bytes
from explainer.models.fitting import Examples, fit_classes
from explainer.models.model import Floats32, Model
from explainer.models.predictions import predictions
from explainer.progress import Progress, no_progress
from explainer.views.classes.class_list import FEWEST_CLASSES, MOST_CLASSES, Classes
from explainer.views.classes.known_features import KnownFeatures
from explainer.views.classes.pictures import DOWNSCALE, OwnPicture
from explainer.views.classes.splitting import Numbers, alike_groups, choose_test
from explainer.views.common.files import File
from explainer.views.common.host import host

LONGEST_MODEL_CLASS = 200  # what Scores takes
ENOUGH_TESTED = 5  # in each class; with fewer, one picture moves its accuracy by 25 points or more


@dataclass(frozen=True)
class Tested:
    """One test picture, and the model's answer."""

    name: str
    digest: str
    group: int  # shared by pictures that are alike
    true_class: int
    logits: tuple[float, ...]


@dataclass(frozen=True)
class Trained:
    model_file: File
    fingerprint: str  # of the pictures that the classes held at the time
    tested: tuple[Tested, ...]

    @property
    def model(self) -> Model:
        return self.model_file.read(read_model)

    def table(self) -> PredictionTable | None:
        if not self.tested:
            return None
        true_classes = [each.true_class for each in self.tested]
        logits, names = [each.logits for each in self.tested], [each.name for each in self.tested]
        return predictions(self.model.labels, true_classes, logits, names)

    def untested(self) -> list[str]:
        """The classes with no test picture, of which the score says nothing."""
        tested = {each.true_class for each in self.tested}
        return [name for number, name in enumerate(self.model.labels) if number not in tested]

    def too_few(self) -> list[str]:
        """The classes with too few different test pictures to tell how well the model knows them."""
        different = [true_class for true_class, _ in {(each.true_class, each.group) for each in self.tested}]
        names = enumerate(self.model.labels)
        return [name for number, name in names if different.count(number) < ENOUGH_TESTED]

    def renamed(self, old: str, new: str) -> Self:
        """The same model with one class renamed. A name is no part of what was learned."""
        if new in self.model.labels:  # the name of a class that was removed since
            return self
        labels = tuple(new if name == old else name for name in self.model.labels)
        return replace(self, model_file=File(model_to_bytes(replace(self.model, labels=labels))))


def fingerprint(classes: Classes) -> str:
    """Changes with the pictures that each class holds, but not with names or the pictures' order."""
    digests = [sorted(picture.file.digest for picture in each.pictures) for each in classes if each.pictures]
    return hashlib.sha256("/".join(map("".join, digests)).encode()).hexdigest()[:32]


@dataclass(frozen=True, eq=False)
class Split:
    """Every picture, and the side that it is on. Each array has a row for each picture."""

    classes: Classes  # those that have pictures
    pictures: list[OwnPicture]
    true_classes: Numbers
    pixels: Floats32
    groups: Numbers  # shared by pictures that are alike
    is_test: NDArray[np.bool_]


def split(classes: Classes, progress: Progress = no_progress) -> Split:
    filled = tuple(each for each in classes if each.pictures)
    numbered = [(picture, number) for number, each in enumerate(filled) for picture in each.pictures]
    # The digests give a shuffled order that depends on the pictures alone.
    numbered.sort(key=lambda pair: pair[0].file.digest)
    pictures = [picture for picture, _ in numbered]
    true_classes = np.array([number for _, number in numbered])
    pixels = _inputs("pixels", OwnPicture.pixels, pictures, progress)
    taken = [picture.taken for picture in pictures]
    groups = host().supplies.once("groups", lambda: alike_groups(pixels, true_classes, taken))
    return Split(filled, pictures, true_classes, pixels, groups, choose_test(groups, true_classes))


def train(classes: Classes, kind: str, features: KnownFeatures, progress: Progress) -> Trained:
    """Train on "pixels" or "features". Empty classes are left out. The same pictures give the same model."""
    if sum(bool(each.pictures) for each in classes) < FEWEST_CLASSES:
        raise InputError(f"Add pictures to at least {FEWEST_CLASSES} classes, so that there is a choice.")
    parts = split(classes, progress)
    inputs = parts.pixels if kind == "pixels" else _inputs(kind, features.of, parts.pictures, progress)
    true_classes, is_test = parts.true_classes, parts.is_test
    model = fit_classes(
        [each.name for each in parts.classes],
        DOWNSCALE if kind == "pixels" else None,
        train=Examples(inputs[~is_test], true_classes[~is_test]),
        test=Examples(inputs[is_test], true_classes[is_test]),
        progress=progress,
    )

    def tested(row: int, logits: list[float]) -> Tested:
        picture, group = parts.pictures[row], int(parts.groups[row])
        return Tested(picture.name, picture.file.digest, group, int(true_classes[row]), tuple(logits))

    answers = map(tested, np.flatnonzero(is_test).tolist(), model.logits(inputs[is_test]).tolist())
    return Trained(File(model_to_bytes(model)), fingerprint(classes), tuple(answers))


def _inputs(
    kind: str, find: Callable[[OwnPicture], Floats32], pictures: list[OwnPicture], progress: Progress
) -> Floats32:
    def row(done: int) -> Floats32:
        progress(done / len(pictures), f"Finding {kind}: picture {done + 1:,} of {len(pictures):,}")
        return find(pictures[done])

    return np.stack(host().supplies.each(kind, row, range(len(pictures))))


def read_model(content: bytes) -> Model:
    """A model file that this page can show."""
    model = load_model(io.BytesIO(content))
    unusable = any(not name.strip() or len(name) > LONGEST_MODEL_CLASS for name in model.labels)
    if unusable or len(model.labels) > MOST_CLASSES:
        raise InputError(f"This page takes up to {MOST_CLASSES} short class names. Choose another model.")
    if model.kind == "features" and len(model.weights) != FEATURE_COUNT:
        raise InputError(f"That model is not for this app's {FEATURE_COUNT} features. Choose another model.")
    return model

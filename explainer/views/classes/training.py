"""Train a softmax classifier on a visitor's classes, and test it on the pictures that were kept out."""

import hashlib
import io
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable
from explainer.features import FEATURE_COUNT
from explainer.models.files import load_model, model_to_bytes
from explainer.models.fitting import Examples, fit_classes
from explainer.models.model import Model
from explainer.models.predictions import predictions
from explainer.progress import Progress
from explainer.views.classes.class_list import FEWEST_CLASSES, MOST_CLASSES, Classes
from explainer.views.classes.pictures import DOWNSCALE
from explainer.views.classes.splitting import alike_groups, choose_test
from explainer.views.common.files import File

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


def train(classes: Classes, kind: str, progress: Progress) -> Trained:
    """Train on "pixels" or "features". Empty classes are left out. The same pictures give the same model."""
    filled = [each for each in classes if each.pictures]
    if len(filled) < FEWEST_CLASSES:
        raise InputError(f"Add pictures to at least {FEWEST_CLASSES} classes, so that there is a choice.")
    numbered = [(picture, number) for number, each in enumerate(filled) for picture in each.pictures]
    # The digests give a shuffled order that depends on the pictures alone.
    numbered.sort(key=lambda pair: pair[0].file.digest)
    pictures = [picture for picture, _ in numbered]
    true_classes = np.array([number for _, number in numbered])

    rows = []
    for done, picture in enumerate(pictures):
        progress(done / len(pictures), f"Finding {kind}: picture {done + 1:,} of {len(pictures):,}")
        rows.append((picture.pixels(), picture.pixels() if kind == "pixels" else picture.features()))
    pixels, inputs = (np.stack(column) for column in zip(*rows, strict=True))
    groups = alike_groups(pixels, true_classes, [picture.taken for picture in pictures])
    is_test = choose_test(groups, true_classes)

    model = fit_classes(
        [each.name for each in filled],
        DOWNSCALE if kind == "pixels" else None,
        train=Examples(inputs[~is_test], true_classes[~is_test]),
        test=Examples(inputs[is_test], true_classes[is_test]),
        progress=progress,
    )
    logits = model.logits(inputs).tolist()
    tested = tuple(
        Tested(picture.name, picture.file.digest, int(groups[index]), true_class, tuple(logits[index]))
        for index, (picture, true_class) in enumerate(numbered)
        if is_test[index]
    )
    return Trained(File(model_to_bytes(model)), fingerprint(classes), tested)


def read_model(content: bytes) -> Model:
    """A model file that this page can show."""
    model = load_model(io.BytesIO(content))
    unusable = any(not name.strip() or len(name) > LONGEST_MODEL_CLASS for name in model.labels)
    if unusable or len(model.labels) > MOST_CLASSES:
        raise InputError(f"This page takes up to {MOST_CLASSES} short class names. Choose another model.")
    if model.kind == "features" and len(model.weights) != FEATURE_COUNT:
        raise InputError(f"That model is not for this app's {FEATURE_COUNT} features. Choose another model.")
    return model

"""Train a softmax classifier on a visitor's classes, and test it on the pictures that were held out."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explainer.decision import Floats, winner
from explainer.errors import InputError
from explainer.models.features import FEATURE_COUNT
from explainer.models.features_head import safe_rate
from explainer.models.model import PICTURE_SIDE, Floats32, Model
from explainer.models.recipe import Recipe
from explainer.models.resnet_weights import Progress
from explainer.own_classes.collection import MIN_CLASSES, Collection
from explainer.own_classes.examples import DOWNSCALE, Example
from explainer.own_classes.splitting import held_out

Kind = Literal["pixels", "features"]

INPUT_COUNTS: dict[Kind, int] = {"pixels": (PICTURE_SIDE // DOWNSCALE) ** 2 * 3, "features": FEATURE_COUNT}
BATCH_SIZE = 32
STEPS = 600  # the same for few pictures as for many, so that training always takes about as long
ENOUGH_HELD_OUT = 5  # in each class; with fewer, one picture moves its accuracy by 25 points or more


@dataclass(frozen=True, eq=False)
class Trained:
    """A model, the classes as they were when it was trained, and its answers for the held-out pictures."""

    model: Model
    contents: dict[str, frozenset[str]]
    held_out: tuple[Example, ...]
    true_classes: NDArray[np.intp]  # [held out]
    logits: Floats  # [held out, classes]

    @property
    def right(self) -> NDArray[np.bool_]:
        return winner(self.logits) == self.true_classes

    @property
    def too_few(self) -> list[str]:
        """The classes with too few held-out pictures to tell how well the model knows them."""
        counts = np.bincount(self.true_classes, minlength=self.model.units)
        return [label for label, n in zip(self.model.labels, counts, strict=True) if n < ENOUGH_HELD_OUT]

    def is_stale(self, collection: Collection) -> bool:
        return self.contents != collection.contents

    def renamed(self, collection: Collection) -> "Trained":
        """The same model under the classes' present names. A name is no part of what was learned."""
        names = {each.key: each.name for each in collection.classes}
        labels = tuple(names.get(key, old) for key, old in zip(self.contents, self.model.labels, strict=True))
        if labels == self.model.labels or len(set(labels)) < len(labels):  # a removed class's name was reused
            return self
        return replace(self, model=replace(self.model, labels=labels))


@lru_cache(maxsize=32)
def untrained(labels: tuple[str, ...]) -> Model:
    """Where training starts: every weight and bias is zero."""
    weights = np.zeros((INPUT_COUNTS["pixels"], len(labels)), dtype=np.float32)
    return Model(labels, "pixels", DOWNSCALE, weights, weights[0])


def train_classes(collection: Collection, kind: Kind, progress: Progress | None = None) -> Trained:
    """Train on three quarters of each class that has pictures. The same pictures give the same model."""
    report = progress or (lambda fraction, doing: None)
    contents = collection.contents
    if len(contents) < MIN_CLASSES:
        raise InputError(
            f"Add pictures to at least {MIN_CLASSES} classes, so that there is a choice to learn."
        )
    filled = [each for each in collection.classes if each.examples]
    labels = tuple(each.name for each in filled)
    numbered = [(example, number) for number, each in enumerate(filled) for example in each.examples]
    numbered.sort(key=lambda pair: pair[0].digest)
    examples = [example for example, _ in numbered]
    classes = np.array([number for _, number in numbered])

    inputs = np.stack([example.pixels for example in examples])
    is_test = held_out(inputs, classes, [example.digest for example in examples])
    if kind == "features":
        inputs = _features_of(examples, report)
    weights, bias, recipe = _fit(inputs[~is_test], classes[~is_test], len(labels), report)

    model = Model(labels, kind, DOWNSCALE if kind == "pixels" else None, weights, bias)
    logits = model.logits(inputs)
    right = winner(logits) == classes
    model.about.update(
        recipe={name: value for name, value in recipe.to_json().items() if name != "downscale"},
        trained_on="own classes",
        train_count=int((~is_test).sum()),
        train_accuracy=float(right[~is_test].mean()),
        test_accuracy=float(right[is_test].mean()) if is_test.any() else None,
        test_correct=int(right[is_test].sum()),
        test_count=int(is_test.sum()),
    )
    tested = sorted(np.flatnonzero(is_test), key=lambda index: classes[index])
    return Trained(model, contents, tuple(examples[i] for i in tested), classes[tested], logits[tested])


def _features_of(examples: list[Example], progress: Progress) -> Floats32:
    rows = []
    for done, example in enumerate(examples):
        progress(done / len(examples), f"Finding features: picture {done + 1:,} of {len(examples):,}")
        rows.append(example.features())
    return np.stack(rows)


def _fit(
    inputs: Floats32, classes: NDArray[np.intp], units: int, progress: Progress
) -> tuple[Floats32, Floats32, Recipe]:
    progress(0.0, "Starting Objax")
    from explainer.models.objax_training import train_by_epoch

    # What all the pictures have in common says nothing of their class, and would force tiny steps.
    average = inputs.mean(axis=0)
    centred = inputs - average
    steps_an_epoch = max(len(inputs) // BATCH_SIZE, 1)
    recipe = Recipe(safe_rate(centred, units), epochs=-(-STEPS // steps_an_epoch), batch_size=BATCH_SIZE)
    for last in train_by_epoch(centred, classes, recipe, units):
        progress(last.epoch / recipe.epochs, f"Training: epoch {last.epoch} of {recipe.epochs}")
    # (x - average) · w + b = x · w + (b - average · w), so the finished model takes its inputs as they are.
    return last.weights, last.bias - average @ last.weights, recipe

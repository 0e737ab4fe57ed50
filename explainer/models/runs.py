"""Training the horse-or-human model on a set of pictures, and reading the record of the run."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from explainer.evaluation.metrics import confusion_matrix
from explainer.models.fast_training import coefficients_by_epoch, dot_products
from explainer.models.fitting import Examples, describe_training, fit
from explainer.models.model import Floats32, Model
from explainer.models.predictions import predictions
from explainer.models.recipe import Recipe
from explainer.models.scoring import EpochResult, score_epochs
from explainer.pictures.sets import LABELS, PictureSet, Split
from explainer.precomputed import precomputed
from explainer.progress import Progress, no_progress

# For each set of pictures and each downscale, a pair of tables (5 MB). They go when their pictures do.
_tables: WeakKeyDictionary[PictureSet, dict[int, tuple[Floats32, Floats32]]] = WeakKeyDictionary()
_making_tables = threading.Lock()


@dataclass(frozen=True, eq=False)
class Run:
    """Every epoch of one run of the fast engine. It never changes, so visitors can share it."""

    pictures: PictureSet
    recipe: Recipe
    scores: tuple[EpochResult, ...]  # scores[0] is the start
    coefficients: Floats32  # [epochs + 1, training pictures]
    test_logits: Floats32  # [epochs + 1, test pictures]

    def __post_init__(self) -> None:
        self.coefficients.flags.writeable = self.test_logits.flags.writeable = False

    def model(self, epoch: int = -1) -> Model:
        """The model as it stood after an epoch, by default the last."""
        inputs = self.pictures.train.inputs(self.recipe.downscale)
        coefficients = self.coefficients[epoch, :, np.newaxis]
        return Model(
            labels=LABELS,
            kind="pixels",
            downscale=self.recipe.downscale,
            weights=self.recipe.start_weights(inputs.shape[1]) + inputs.T @ coefficients,
            bias=coefficients.sum(axis=0),
            about=describe_training(
                self.recipe, self.recipe.downscale, "fast", self.pictures.name, self.scores[epoch]
            ),
            coefficients=coefficients,
        )

    def confusion(self, epoch: int = -1, threshold: float = 0.0) -> NDArray[np.intp]:
        """Counts of test pictures [true class, predicted class]. Above the threshold is class 1."""
        table = predictions(LABELS, self.pictures.test.labels, self.test_logits[epoch], threshold=threshold)
        return confusion_matrix(table)


def train_fast(pictures: PictureSet, recipe: Recipe, progress: Progress = no_progress) -> Run:
    """Train with the fast engine, and keep every epoch."""
    progress(0.0, "Preparing the pictures")
    train_table, test_table = tables(pictures, recipe.downscale)
    train_start, test_start = _start_logits(pictures, recipe)
    classes = pictures.train.labels

    history = np.empty((recipe.epochs + 1, len(classes)), dtype=np.float32)
    for epoch, coefficients in enumerate(coefficients_by_epoch(train_table, train_start, classes, recipe)):
        history[epoch] = coefficients
        progress(epoch / recipe.epochs, f"Epoch {epoch} of {recipe.epochs}")

    chosen = recipe.chosen_pictures(classes)
    train_logits = train_start[chosen] + history @ train_table[chosen].T
    test_logits = test_start + history @ test_table.T
    scores = score_epochs(
        train_logits[..., None], classes[chosen], test_logits[..., None], pictures.test.labels
    )
    return Run(pictures, recipe, scores, history, test_logits)


def train_with_objax(
    pictures: PictureSet, recipe: Recipe, report: Callable[[EpochResult], None] = lambda score: None
) -> Model:
    """Train with Objax, reporting the start and then each epoch as it ends."""
    train, test = (
        Examples(part.inputs(recipe.downscale), part.labels) for part in (pictures.train, pictures.test)
    )
    return fit(LABELS, recipe.downscale, train, test, recipe, trained_on=pictures.name, report=report)


def tables(pictures: PictureSet, downscale: int) -> tuple[Floats32, Floats32]:
    """The dot products of the training, and of the test, pictures with the training pictures. Made once."""

    def table(split: Split) -> Floats32:
        return precomputed(
            f"products/{split.name}-{downscale}",
            lambda: dot_products(split.inputs(downscale), pictures.train.inputs(downscale)),
        )

    made = _tables.setdefault(pictures, {})
    if downscale not in made:
        with _making_tables:
            if downscale not in made:  # another visitor may have made them while this one waited
                made[downscale] = table(pictures.train), table(pictures.test)
    return made[downscale]


def _start_logits(pictures: PictureSet, recipe: Recipe) -> tuple[Floats32, Floats32]:
    if recipe.start == "zero":  # no need to read a single pixel
        return np.zeros(len(pictures.train), np.float32), np.zeros(len(pictures.test), np.float32)
    inputs = pictures.train.inputs(recipe.downscale)
    start = recipe.start_weights(inputs.shape[1])[:, 0]
    return inputs @ start, pictures.test.inputs(recipe.downscale) @ start

"""What the Training page shows: a recipe, the pictures, and the place in the run. A link holds all of it."""

import threading
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from explainer.downloads import Progress, no_progress
from explainer.links import Link, Parameters, number_text
from explainer.models.model import PICTURE_SIDE
from explainer.models.presets import PRESETS
from explainer.models.recipe import MAX_COUNT, MAX_RATE, MAX_SEED, STARTS, Recipe
from explainer.models.runs import Run, train_fast
from explainer.models.scoring import Score
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import LABELS, PictureSet, default_set_name, picture_set

MOST_EPOCHS = 500  # the browser holds every epoch
RUNS_KEPT = 24  # of at most 3 MB each
# A cell of the confusion matrix: its name in a link, and (true class, class said).
CELLS = {f"{LABELS[truth]}-as-{LABELS[said]}": (truth, said) for truth in (0, 1) for said in (0, 1)}


@dataclass(frozen=True)
class Experiment:
    recipe: Recipe = field(default_factory=PRESETS["steady"].recipe_at)
    sketches: bool = False  # use the sketches even when the real data set is here
    stop: int | None = None  # the epoch on show; None is the last
    threshold: float = 0.0
    cell: str = "mistakes"  # whose pictures are on show: that, or one of CELLS
    swapped: bool = False  # the backgrounds in the shortcut experiment

    @property
    def epoch(self) -> int:
        return self.recipe.epochs if self.stop is None else min(self.stop, self.recipe.epochs)

    @property
    def preset(self) -> str | None:
        """The preset that this recipe is, at any size and seed."""
        unseeded = replace(self.recipe, seed=0, learning_rate=self.recipe.rate)
        matches = (name for name, p in PRESETS.items() if p.recipe_at(unseeded.downscale) == unseeded)
        return next(matches, None)

    def pictures(self) -> PictureSet:
        return picture_set("sketches" if self.sketches else default_set_name())

    def run(self) -> Run:
        return shared_run(self.pictures(), self.recipe)

    def score(self) -> Score:
        """Loss and accuracy at the epoch on show, with the threshold at 0."""
        return self.run().scores[self.epoch]

    def confusion(self) -> NDArray[np.intp]:
        """Test pictures [true class, class said] at the epoch and threshold on show."""
        return self.run().confusion(self.epoch, self.threshold)

    def accuracy(self) -> float:
        """The test accuracy at the epoch and threshold on show."""
        return self.run().accuracy(self.epoch, self.threshold)

    @classmethod
    def from_link(cls, link: Link) -> Self:
        side = int(link.choice("side", [str(side) for side in SIDES], str(SIDES[0])))
        base = PRESETS[link.choice("preset", PRESETS, "steady")].recipe_at(PICTURE_SIDE // side)
        start: Any = link.choice("start", STARTS, base.start)
        pictures = link.integer("pictures", base.pictures or 0, 0, MAX_COUNT)
        recipe = replace(
            base,
            learning_rate=link.number("rate", base.rate, 0, MAX_RATE),
            epochs=link.integer("epochs", base.epochs, 1, MOST_EPOCHS),
            batch_size=link.integer("batch", base.batch_size, 1, MAX_COUNT),
            seed=link.integer("seed", 0, 0, MAX_SEED),
            start=start,
            keep_short_batch=link.flag("short", base.keep_short_batch),
            pictures=pictures or None,
        )
        epoch = link.integer("epoch", recipe.epochs, 0, recipe.epochs)
        return cls(
            recipe,
            sketches=link.choice("set", ("real", "sketches"), "real") == "sketches",
            stop=None if epoch == recipe.epochs else epoch,
            threshold=link.number("threshold", 0.0, -1e9, 1e9),
            cell=link.choice("cell", ("mistakes", *CELLS), "mistakes"),
            swapped=link.flag("swapped"),
        )

    def to_link(self) -> Parameters:
        """The preset, and only what differs from it."""
        preset = self.preset or "steady"
        implied = Experiment(PRESETS[preset].recipe_at(self.recipe.downscale))
        implied_parameters = implied._parameters() | {"side": str(SIDES[0]), "epoch": str(self.recipe.epochs)}
        changes = {
            name: text for name, text in self._parameters().items() if text != implied_parameters[name]
        }
        return changes if preset == "steady" else {"preset": preset, **changes}

    def _parameters(self) -> dict[str, str]:
        recipe = self.recipe
        return {
            "set": "sketches" if self.sketches else "real",
            "side": str(recipe.side),
            "rate": number_text(recipe.rate),
            "epochs": str(recipe.epochs),
            "batch": str(recipe.batch_size),
            "short": str(int(recipe.keep_short_batch)),
            "start": recipe.start,
            "pictures": str(recipe.pictures or 0),
            "seed": str(recipe.seed),
            "epoch": str(self.epoch),
            "threshold": number_text(self.threshold + 0.0),
            "cell": self.cell,
            "swapped": str(int(self.swapped)),
        }


_runs: LRUCache[Any, Run] = LRUCache(RUNS_KEPT)
_changing_runs = threading.Condition()


@cached(_runs, key=lambda pictures, recipe, progress=None: (pictures, recipe), condition=_changing_runs)
def shared_run(pictures: PictureSet, recipe: Recipe, progress: Progress = no_progress) -> Run:
    """The run of a recipe. A room full of visitors who ask for the same one trains it once."""
    return train_fast(pictures, recipe, progress)


def ready_run(pictures: PictureSet, recipe: Recipe) -> Run | None:
    """shared_run, if it needs no training."""
    with _changing_runs:
        return _runs.get((pictures, recipe))

"""Runs and their models, kept for all visitors: a room that asks for the same recipe trains it once."""

from functools import lru_cache

from explainer.models.model import Model
from explainer.models.recipe import Recipe
from explainer.models.runs import Run, train_fast
from explainer.pictures.sets import PictureSet
from explainer.views.common.host import heavy_work, host

RUNS_KEPT = 48  # of at most 3 MB each


@lru_cache(maxsize=RUNS_KEPT)
def shared_run(pictures: PictureSet, recipe: Recipe) -> Run:
    with heavy_work("Training"):
        return _train(pictures, recipe)


# Another visitor may have trained the run while this one waited for a turn.
@lru_cache(maxsize=RUNS_KEPT)
def _train(pictures: PictureSet, recipe: Recipe) -> Run:
    return train_fast(pictures, recipe, host().progress)


@lru_cache(maxsize=RUNS_KEPT)
def model_at(run: Run, epoch: int) -> Model:
    return run.model(epoch)

"""The models that come with the app, trained on Horses or Humans by `make weights`."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.models.files import SUFFIX, load_model
from explainer.models.model import Model
from explainer.paths import ASSETS
from explainer.pictures.preparing import SIDES

FOLDER = ASSETS / "models"
FEATURES_MODEL = FOLDER / f"features{SUFFIX}"
TEST_RESULTS = FOLDER / "pixels-100-test.json"
SEED_RESULTS = FOLDER / "pixels-100-seeds.json"


def pixel_model_path(side: int) -> Path:
    if side not in SIDES:
        raise InputError(f"No model has {side} pixels a side. Choose one of {', '.join(map(str, SIDES))}.")
    return FOLDER / f"pixels-{side}{SUFFIX}"


def pixel_model(side: int = 100) -> Model:
    """The model for pictures downscaled to side × side pixels, read once a process."""
    return _load_once(pixel_model_path(side))


def features_model() -> Model:
    """The model for learned features: 512 weights and a bias."""
    return _load_once(FEATURES_MODEL)


def test_results() -> tuple[NDArray[np.intp], Floats]:
    """The true labels [256] of the real test pictures, and the 100-pixel model's logits [256] for them."""
    results = json.loads(TEST_RESULTS.read_text(encoding="utf-8"))
    return np.array(results["labels"], dtype=np.intp), np.array(results["logits"], dtype=np.float64)


def seed_results() -> dict[str, list[int]]:
    """For a few recipes, how many real test pictures are right after training with seed 0, 1, 2 and so on."""
    return dict(json.loads(SEED_RESULTS.read_text(encoding="utf-8")))


_load_once = cache(load_model)

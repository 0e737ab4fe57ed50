"""The bulky things that the browser needs only once: a whole run, and a sheet of thumbnails."""

import base64
import math
from functools import lru_cache
from typing import Any

import numpy as np

from explainer.evaluation.metrics import wilson_interval
from explainer.models.playback import full_colour, weight_film
from explainer.models.runs import Run
from explainer.pictures.sets import Split
from explainer.ui.media import jpeg

_SHEET_COLUMNS = 16
_THUMBNAIL_DOWNSCALE = 3


@lru_cache(maxsize=8)
def run_parcel(run: Run) -> dict[str, Any]:
    """Everything needed to draw any epoch at any threshold."""
    film, scores = weight_film(run), run.scores
    count = scores[0].test_count
    return {
        "labels": run.pictures.test.labels.tolist(),
        # Every bit of each logit, so that the browser counts exactly what Python counts.
        "logits": packed(run.test_logits),
        "reach": round_up(float(np.abs(run.test_logits).max())),
        "loss": [score.loss for score in scores],
        "testLoss": [score.test_loss for score in scores],
        "highestLoss": round_up(max(max(score.loss, score.test_loss) for score in scores)),
        "accuracy": [score.train_accuracy for score in scores],
        "testAccuracy": [score.test_accuracy for score in scores],
        "intervals": [wilson_interval(correct, count) for correct in range(count + 1)],
        "side": run.recipe.side,
        "layers": packed(film.layers),
        "amounts": packed(film.amounts),
        "fullColour": full_colour(film.amounts[-1] @ film.layers),
    }


@lru_cache(maxsize=6)
def thumbnail_sheet(split: Split, first: int | None = None) -> dict[str, Any]:
    """A split's pictures, or its first few, side by side in one picture."""
    inputs = split.inputs(_THUMBNAIL_DOWNSCALE)[:first]
    side = math.isqrt(inputs.shape[1] // 3)
    columns = min(_SHEET_COLUMNS, len(inputs))
    rows = math.ceil(len(inputs) / columns)
    tiles = np.zeros((rows * columns, side, side, 3), dtype=np.uint8)
    for tile, row in zip(tiles, inputs, strict=False):
        tile[:] = np.rint((row + 1) * 127.5).reshape(tile.shape)
    sheet = tiles.reshape(rows, columns, side, side, 3).swapaxes(1, 2).reshape(rows * side, columns * side, 3)
    return {"jpeg": base64.b64encode(jpeg(sheet)).decode(), "columns": columns, "rows": rows}


def packed(array: np.ndarray) -> str:
    """What `unpack` in maps.js reads."""
    return base64.b64encode(array.tobytes()).decode()


def round_up(value: float) -> float:
    """The next round number, for the end of an axis."""
    value = max(value, 0.1)
    power = math.floor(math.log10(value))
    return next(end for step in (1, 2, 3, 4, 5, 6, 8, 10) if (end := float(f"{step}e{power}")) >= value)

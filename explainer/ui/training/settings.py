"""A recipe as the row of settings shows it, and back."""

from typing import Any

from explainer.errors import InputError
from explainer.links import number_text
from explainer.models.experiment import MOST_EPOCHS
from explainer.models.model import PICTURE_SIDE
from explainer.models.presets import PRESETS
from explainer.models.recipe import MAX_RATE, MAX_SEED, Recipe, steady_rate
from explainer.pictures.preparing import SIDES

_RATE_MULTIPLES = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


def settings_of(recipe: Recipe) -> dict[str, Any]:
    # The rate travels as a multiple of the steady one, so that it follows a change of size.
    return {
        "multiple": float(f"{recipe.rate / steady_rate(recipe.downscale):.12g}"),
        "epochs": recipe.epochs,
        "batch": recipe.batch_size,
        "short": recipe.keep_short_batch,
        "side": recipe.side,
        "start": recipe.start,
        "pictures": recipe.pictures or 0,
        "seed": recipe.seed,
    }


def recipe_from(settings: dict[str, Any]) -> Recipe:
    if settings["side"] not in SIDES or not settings["epochs"] <= MOST_EPOCHS:
        raise InputError(f"Choose one of the sizes on offer, and at most {MOST_EPOCHS} epochs.")
    downscale = PICTURE_SIDE // settings["side"]
    return Recipe(
        learning_rate=_rate(settings["multiple"], downscale),
        epochs=settings["epochs"],
        batch_size=settings["batch"],
        downscale=downscale,
        seed=settings["seed"],
        start=settings["start"],
        keep_short_batch=settings["short"],
        pictures=settings["pictures"] or None,
    )


def controls(recipe: Recipe, training_pictures: int) -> dict[str, Any]:
    """The presets, and each setting's choices. A value from a link joins the usual ones."""
    now = settings_of(recipe)

    def numbers(name: str, usual: tuple[float, ...]) -> list[float]:
        return sorted({*usual, now[name]})

    used = min(recipe.pictures or training_pictures, training_pictures)
    left_over = used % min(recipe.batch_size, used)
    choices = {
        "multiple": [
            (m, number_text(_rate(m, recipe.downscale))) for m in numbers("multiple", _RATE_MULTIPLES)
        ],
        "epochs": [(n, f"{n}") for n in numbers("epochs", (1, 5, 20, 40, 100, 200, MOST_EPOCHS))],
        "batch": [(n, f"{n:,}") for n in numbers("batch", (1, 8, 32, 64, 128, 256, 512, training_pictures))],
        "short": [(keep, f"{verb} ({left_over} left)") for keep, verb in ((False, "skip"), (True, "keep"))],
        "side": [(side, f"{side} × {side}") for side in SIDES],
        "start": [("zero", "zero"), ("random", "random")],
        "pictures": [(n, f"{n:,}") for n in numbers("pictures", (4, 10, 30, 100, 300)) if n]
        + [(0, f"all {training_pictures:,}")],
    }
    return {"choices": choices, "highestSeed": MAX_SEED, "presets": _PRESETS}


def _rate(multiple: float, downscale: int) -> float:
    return min(float(f"{multiple * steady_rate(downscale):.12g}"), MAX_RATE)


def _preset(name: str) -> dict[str, Any]:
    preset = PRESETS[name]
    # A preset leaves the size and the seed as they are.
    settings = {k: v for k, v in settings_of(preset.recipe_at()).items() if k not in ("side", "seed")}
    return {"name": name, "title": preset.title, "notice": preset.notice, "settings": settings}


_PRESETS = [_preset(name) for name in PRESETS]

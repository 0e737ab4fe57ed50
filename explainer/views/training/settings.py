"""A recipe in a link and in the row of settings, which use the same names and the same texts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from explainer.links import Link, number_text
from explainer.models.presets import PRESETS
from explainer.models.recipe import MAX_COUNT, MAX_RATE, MAX_SEED, STARTS, Recipe, steady_rate
from explainer.pictures.preparing import FULL_SIDE, SIDES
from explainer.views.common.page import Data

MOST_EPOCHS = 500  # the browser holds every epoch
_RATE_MULTIPLES = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


def recipe_from_link(link: Link) -> Recipe:
    side = int(link.choice("side", [str(side) for side in SIDES], str(SIDES[0])))
    base = PRESETS[link.choice("preset", PRESETS, "steady")].recipe_at(FULL_SIDE // side)
    start: Any = link.choice("start", STARTS, base.start)
    return replace(
        base,
        learning_rate=link.number("rate", base.rate, 0, MAX_RATE),
        epochs=link.integer("epochs", base.epochs, 1, MOST_EPOCHS),
        batch_size=link.integer("batch", base.batch_size, 1, MAX_COUNT),
        seed=link.integer("seed", 0, 0, MAX_SEED),
        start=start,
        keep_short_batch=link.flag("short", base.keep_short_batch),
        pictures=link.integer("pictures", base.pictures or 0, 0, MAX_COUNT) or None,
    )


def recipe_to_link(recipe: Recipe) -> dict[str, str]:
    """The preset, and only what differs from it."""
    preset = preset_of(recipe) or "steady"
    implied = _texts(PRESETS[preset].recipe_at(recipe.downscale)) | {"side": str(SIDES[0])}
    changes = {name: text for name, text in _texts(recipe).items() if text != implied[name]}
    return changes if preset == "steady" else {"preset": preset, **changes}


def preset_of(recipe: Recipe) -> str | None:
    """The preset that this recipe is, at any size and seed."""
    unseeded = replace(recipe, seed=0, learning_rate=recipe.rate)
    matches = (name for name, preset in PRESETS.items() if preset.recipe_at(recipe.downscale) == unseeded)
    return next(matches, None)


def with_setting(recipe: Recipe, name: str, text: str) -> Recipe:
    """A preset keeps the size and the seed. The rate follows the size, so that fewer pixels learn as fast."""
    kept = {"side": str(recipe.side), "seed": str(recipe.seed)} if name == "preset" else _texts(recipe)
    changed = recipe_from_link(Link(kept | {name: text}))
    if name == "side":
        return replace(changed, learning_rate=_rate(recipe.rate / steady_rate(recipe.downscale), changed))
    return changed


def show_settings(recipe: Recipe, available_pictures: int) -> Data:
    """Each setting's value and its choices, as (value, text) pairs. A value from a link joins them."""
    values = _texts(recipe)

    def numbers(name: str, usual: Iterable[float]) -> list[tuple[str, str]]:
        return [(number_text(n), number_text(n)) for n in sorted({*usual, float(values[name])} - {0})]

    choices = {
        "rate": numbers("rate", (_rate(multiple, recipe) for multiple in _RATE_MULTIPLES)),
        "epochs": numbers("epochs", (1, 5, 20, 40, 100, 200, MOST_EPOCHS)),
        "batch": numbers("batch", (1, 8, 32, 64, 128, 256, 512, available_pictures)),
        "side": [(str(side), f"{side} × {side}") for side in SIDES],
        "start": [(start, start) for start in STARTS],
        "pictures": [*numbers("pictures", (4, 10, 30, 100, 300)), ("0", f"all {available_pictures:,}")],
    }
    return {
        "values": values,
        "choices": choices,
        # The tutorial's preset has a tab of its own.
        "presets": {name: preset.title for name, preset in PRESETS.items() if name != "tutorial"},
        "preset": preset_of(recipe),
    }


def describe(recipe: Recipe) -> Data:
    name = preset_of(recipe)
    if name is None:
        return {"preset": None, "title": "Your own recipe", "notice": "Press Play to watch it learn."}
    return {"preset": name, "title": PRESETS[name].title, "notice": PRESETS[name].notice}


def _texts(recipe: Recipe) -> dict[str, str]:
    return {
        "side": str(recipe.side),
        "rate": number_text(recipe.rate),
        "epochs": str(recipe.epochs),
        "batch": str(recipe.batch_size),
        "short": str(int(recipe.keep_short_batch)),
        "start": recipe.start,
        "pictures": str(recipe.pictures or 0),
        "seed": str(recipe.seed),
    }


def _rate(multiple: float, recipe: Recipe) -> float:
    return min(float(f"{multiple * steady_rate(recipe.downscale):.12g}"), MAX_RATE)

"""The six pages, and where each sits on the way from a picture to an accuracy."""

import importlib
from dataclasses import dataclass
from typing import Any

from explainer.views.common.page import Page
from explainer.views.common.view import View

# Each stage, and the path of the page that explains it.
PIPELINE = {
    "picture": "pictures",
    "pixels": "pictures",
    "weights": "training",
    "logits": "",
    "shares": "",
    "predicted class": "",
    "right or wrong": "accuracy",
    "accuracy": "accuracy",
}


@dataclass(frozen=True)
class MenuEntry:
    title: str
    path: str
    stages: tuple[str, ...]


# A page's name is that of its folder here, and of its script in pages/.
MENU = {
    "scores": MenuEntry("Scores", "", ("logits", "shares", "predicted class", "right or wrong")),
    "pictures": MenuEntry("Pictures", "pictures", ("picture", "pixels", "weights", "logits")),
    "training": MenuEntry("Training", "training", ("weights",)),
    "accuracy": MenuEntry("Accuracy", "accuracy", ("predicted class", "right or wrong", "accuracy")),
    "classes": MenuEntry("Own classes", "classes", tuple(PIPELINE)),
    "lesson": MenuEntry("Lesson", "lesson", ()),
}


def page_named(name: str) -> Page[Any]:
    """Imported when first asked for, so that one page does not wait for the others."""
    if name not in MENU:
        raise KeyError(name)
    return importlib.import_module(f"explainer.views.{name}.view").PAGE


def view_names() -> list[str]:
    """Of every view that a page offers to lessons."""
    return [name for page in MENU for name in page_named(page).views]


def view_named(name: str) -> View[Any]:
    """Imports no more pages than it must."""
    for page in MENU:
        if name in page_named(page).views:
            return page_named(page).views[name]
    raise KeyError(name)

"""Live views in a notebook cell, with no server and no network. This is the third host.

    notebook.scores(…) ──→ LiveView, a widget that holds the state ⇄ widget.js ⇄ host.js, in a frame

Each function returns a view. Leave it as a cell's last line to show it, and keep it to read it back.
"""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from explainer.errors import InputError
from explainer.evaluation.export import to_npz
from explainer.notebook import inputs
from explainer.notebook.cell import Cell
from explainer.notebook.pages import AccuracyView, PictureView, ScoresView, TrainingView, live_view
from explainer.notebook.predictions import prediction_table
from explainer.notebook.widget import LiveView
from explainer.views.common.files import File, NamedFile
from explainer.views.pages import MENU

__all__ = ["AccuracyView", "LiveView", "PictureView", "ScoresView", "TrainingView"]
__all__ += ["accuracy", "picture", "scores", "view"]


def scores(
    logits: Any, labels: Sequence[str] | None = None, reference: str | int | None = None
) -> ScoresView:
    """One row of logits, to drag. `reference` is the true class, by its name or its number.

    >>> scores([2.1, 0.4, -0.6], ["melon", "egg", "mug"], "egg").verdict
    'Wrong. The predicted class is melon with 80.0%, but the true class is egg.'
    """
    cell = Cell()
    cell.keep("scores", inputs.board(logits, labels, reference))
    return ScoresView(cell, "scores")


def accuracy(y_true: Any, y_pred: Any, classes: Sequence[str] | None = None) -> AccuracyView:
    """True classes against predictions, paired by position.

    y_true: class numbers [n], names [n] or one-hot rows [n, classes].
    y_pred: scores [n, classes], one score [n] for class 1, or predicted classes [n].

    >>> accuracy([0, 1, 1], [[2.0, 1.0], [0.5, 1.5], [3.0, 0.0]], classes=["cat", "dog"]).verdict
    '2 of 3 rows are right, so the accuracy is 66.7%.'
    """
    cell = Cell()
    exported = File(to_npz(prediction_table(y_true, y_pred, classes)))  # the page keeps a table as its file
    cell.edit("accuracy", {"do": "upload", "files": [NamedFile("your arrays", exported)]})
    if attempt := cell.state("accuracy").attempt:
        raise InputError(attempt.outcome.problem)
    return AccuracyView(cell, "accuracy")


def picture(path_or_array: Any, model: Any = None) -> PictureView:
    """How the horse-or-human model adds a picture up to a logit.

    `model` is your own in its place: a pair (weights, bias), or the path of a model file.
    """
    cell = Cell()
    if model is not None:
        cell.edit("training", {"do": "load", "files": [inputs.model_file(model)]})
        cell.open("pictures", "model=mine")
    cell.edit("pictures", {"do": "upload", "files": [inputs.picture_file(path_or_array)]})
    return PictureView(cell, "pictures")


def view(address: str = "/") -> LiveView:
    """Any page, from an address such as "/training?stage=plane", or a whole link from the app or the site."""
    parts = urlsplit(str(address).strip())
    path = parts.path.removesuffix("index.html")
    pages = {name: name for name in MENU} | {entry.path: name for name, entry in MENU.items()}
    last = path.rstrip("/").rpartition("/")[2].removeprefix(".")
    is_a_sites_first_page = bool(parts.netloc) and path.endswith("/")
    page = pages.get(last, pages[""] if is_a_sites_first_page else None)
    if page is None:
        paths = ", ".join(f"/{entry.path}" for entry in MENU.values())
        raise InputError(f"There is no page at “{parts.path}”. Choose from {paths}.")
    cell = Cell()
    cell.open(page, parts.fragment or parts.query)  # the static site keeps a link after the #
    return live_view(cell, page)

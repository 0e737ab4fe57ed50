"""From what a notebook holds (lists, arrays, series, tensors) to what the pages take. The pages check it."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.decision import decide
from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.table import PredictionTable, Scale
from explainer.models.files import load_model, model_to_bytes
from explainer.models.model import Model
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import FULL_SIDE, SIDES
from explainer.pictures.sets import LABELS
from explainer.views.accuracy.rows import board_of
from explainer.views.common.files import File, NamedFile
from explainer.views.scores.state import MOST_LABELS, ScoresState


def as_array(values: Any, name: str) -> NDArray[Any]:
    """Numbers or text. It may share its memory with `values`."""
    try:
        array = np.asarray(_without_gradient(values))
    except (TypeError, ValueError):
        raise InputError(
            f"{name} should be a list, array, series or tensor, with rows of one length."
        ) from None
    if array.dtype.kind in "biufU":
        return array
    if array.dtype.kind not in "OST":
        raise InputError(f"{name} should hold real numbers or text, not {array.dtype}.")
    if array.ndim == 0:
        raise InputError(f"{name} should be a list, array, series or tensor, not {type(values).__name__}.")
    import pandas as pd

    if (is_missing := pd.isna(array)).any():
        raise InputError(f"Row {checks.first(is_missing)[0] + 1} of {name} is missing. Fill it or drop it.")
    try:
        plain = np.array(array.tolist())  # a series may hold text, or a row of scores in each cell
    except ValueError:
        raise InputError(f"The rows of {name} differ in length. Give each a score for every class.") from None
    return plain.astype(str) if plain.dtype.kind in "OS" else plain


def _without_gradient(values: Any) -> Any:
    """NumPy refuses a tensor that is part of a graph, alone or in a list."""
    if hasattr(values, "detach"):
        tensor = values.detach().cpu()
        return np.asarray(
            tensor.float() if "bfloat16" in str(tensor.dtype) else tensor
        )  # NumPy has no such type
    if isinstance(values, list | tuple) and values and hasattr(values[0], "detach"):
        return [_without_gradient(each) for each in values]
    return values


def board(logits: Any, labels: Any, reference: Any) -> ScoresState:
    row = checks.numbers(as_array(logits, "logits"), "logits")
    if row.ndim == 2 and len(row) == 1:  # a batch of one
        row = row[0]
    if row.ndim != 1:
        raise InputError(f"Give one row of logits, not an array of shape {list(row.shape)}. Try logits[0].")
    values = tuple(float(str(value)) for value in row)  # a float32's 2.1 is not 2.0999999
    names = class_names(labels, "labels") if labels is not None else [f"class {at}" for at in range(len(row))]
    true_class = _true_class(reference, names)
    if len(row) <= MOST_LABELS:
        return ScoresState(values, tuple(names), true_class)
    # A long row shows its leading classes and one line for all the others, as it does from Accuracy.
    decision = decide(values, names, true_class)
    kept = decision.index if true_class is None else names.index(true_class)
    leading = board_of(PredictionTable.from_scores(names, [kept], [values], scale=Scale.LOGITS), 0)
    assert leading
    return leading if true_class else replace(leading, reference=None)


def _true_class(reference: Any, names: list[str]) -> str | None:
    if reference is None or isinstance(reference, str):
        return reference
    number = checks.numbers(as_array(reference, "reference"), "reference")
    if number.size != 1 or number.item() not in range(len(names)):
        raise InputError(f"reference should be a label, or a class number from 0 to {len(names) - 1}.")
    return names[int(number.item())]


def class_names(names: Any, name: str) -> list[str]:
    array = as_array(
        list(names) if hasattr(names, "__iter__") and not isinstance(names, str) else names, name
    )
    if array.ndim != 1 or isinstance(names, dict | set):
        raise InputError(
            f"{name} should be a list with one name for each class, in the order of their numbers."
        )
    is_whole = array.dtype.kind == "f" and checks.is_whole(array)  # as model.classes_ may be
    return [str(each) for each in (array.astype(int) if is_whole else array)]


def picture_file(source: Any) -> NamedFile:
    from PIL import Image

    content = io.BytesIO()
    if isinstance(source, str | os.PathLike):
        open_picture(source)  # says what is wrong with the path or the file
        return NamedFile(Path(source).name, File(Path(source).read_bytes()))
    picture = source if isinstance(source, Image.Image) else Image.fromarray(_pixels(source))
    # TIFF holds every kind of picture that Pillow does, with its rotation and its colour profile.
    picture.save(content, "tiff", exif=picture.getexif())
    return NamedFile("your picture", File(content.getvalue()))


def _pixels(source: Any) -> NDArray[np.uint8]:
    pixels = checks.numbers(as_array(source, "The picture"), "The picture")
    if pixels.ndim == 4 and len(pixels) == 1:  # a batch of one
        pixels = pixels[0]
    if pixels.ndim == 3 and pixels.shape[2] > 4 and len(pixels) in (1, 3, 4):  # PyTorch has channels first
        pixels = np.moveaxis(pixels, 0, 2)
    if pixels.ndim == 3 and pixels.shape[2] == 1:
        pixels = pixels[..., 0]
    if pixels.size == 0 or not (pixels.ndim == 2 or pixels.shape[2:] in ((3,), (4,))):
        raise InputError(
            f"A picture has the shape [height, width] or [height, width, 3], not {list(pixels.shape)}."
        )
    low, high = pixels.min(), pixels.max()
    if not 0 <= low <= high <= 255:
        raise InputError(
            f"Pixels run from 0 to 255, or from 0.0 to 1.0, but these run from {low:g} to {high:g}. "
            "Give the picture as it was before it was normalised."
        )
    is_fraction = pixels.dtype.kind == "f" and high <= 1
    return np.round(pixels * 255.0 if is_fraction else pixels).astype(np.uint8)


def model_file(model: Any) -> NamedFile:
    if isinstance(model, str | os.PathLike):
        return NamedFile(Path(model).name, File(model_to_bytes(load_model(model))))
    if not isinstance(model, tuple | list) or len(model) != 2:
        raise InputError("model should be a pair (weights, bias), or the path of a model file.")
    weights, bias = (checks.numbers(as_array(each, "model"), "model").ravel() for each in model)
    sides = {3 * side**2: side for side in SIDES}
    if len(weights) not in sides or len(bias) != 1:
        counts = ", ".join(f"{count:,}" for count in sides)
        raise InputError(
            f"A model has one bias, and one of these numbers of weights: {counts}. "
            f"This one has {len(bias):,} and {len(weights):,}."
        )
    own = Model(LABELS, "pixels", FULL_SIDE // sides[len(weights)], weights[:, np.newaxis], bias)
    return NamedFile("from this notebook", File(model_to_bytes(own)))

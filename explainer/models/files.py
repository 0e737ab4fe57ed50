"""The model file: safetensors, so there is no pickle and opening one runs no code.

The tensors are `weights`, `bias` and, optionally, `coefficients`. The metadata holds a description, as JSON,
and a checksum of that and the tensors.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import IO, Any

from explainer.errors import InputError
from explainer.models.model import Floats32, Model
from explainer.models.tensors import pack, read_metadata, read_tensor

FORMAT = "logits-to-labels"
VERSION = 1
SUFFIX = ".safetensors"
MAX_BYTES = 16_000_000

_TRAIN_AGAIN = "Save or train it again."


def model_to_bytes(model: Model) -> bytes:
    """The file's content. The same model always gives the same bytes."""
    fields = {name: getattr(model, name) for name in ("labels", "kind", "downscale", "about")}
    description = json.dumps(fields | {"version": VERSION}, sort_keys=True, allow_nan=False)
    return pack(_tensors(model), {FORMAT: description, "sha256": _checksum(description, model)})


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all, so that a failure leaves an older model in place."""
    target = Path(path)
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        try:
            unfinished.write_bytes(model_to_bytes(model))
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}. Choose another place.") from None


def load_model(path_or_file: str | os.PathLike[str] | IO[bytes]) -> Model:
    """Read a model from a path or an open binary file."""
    name, content = _read(path_or_file)
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is over {MAX_BYTES // 10**6} MB, which is more than any model of this app.")
    try:
        metadata = read_metadata(content)
    except (ValueError, RecursionError):
        raise InputError(
            f"{name} is not a model file, or it is damaged. Choose a {SUFFIX} file that this app saved."
        ) from None
    if FORMAT not in metadata:
        raise InputError(f"{name} holds another program's tensors. Choose a model that this app saved.")
    description = _description(name, metadata[FORMAT])
    try:
        model = _model(description, content)
        _check_unchanged(model, metadata)
    except InputError as error:
        raise InputError(f"{name} is damaged. {error} {_TRAIN_AGAIN}") from None
    return model


def _read(source: str | os.PathLike[str] | IO[bytes]) -> tuple[str, bytes]:
    """The name for messages, and the content up to one byte past the limit."""
    if not isinstance(source, str | os.PathLike):
        source.seek(0)
        return str(getattr(source, "name", "The file")), source.read(MAX_BYTES + 1)
    try:
        with Path(source).open("rb") as file:
            return str(source), file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the model {source}: {error.strerror}. Check the path.") from None


def _description(name: str, text: str) -> dict[str, Any]:
    try:
        description = json.loads(text)
        json.dumps(description, allow_nan=False, ensure_ascii=False).encode()  # no NaN, and only real text
    except (ValueError, RecursionError):
        description = None
    match description:
        case {"version": int(version)} if version > VERSION:
            raise InputError(
                f"{name} is in format {version}, and this release reads up to {VERSION}. Upgrade the app."
            )
        case {"version": 1, "labels": list(), "about": dict(), "kind": _, "downscale": _}:
            return dict(description)
    raise InputError(f"{name} is damaged: its description cannot be read. {_TRAIN_AGAIN}")


def _model(description: dict[str, Any], content: bytes) -> Model:
    weights, bias, coefficients = (read_tensor(content, name) for name in ("weights", "bias", "coefficients"))
    if weights is None or bias is None:
        raise InputError("Its weights or its bias are missing.")
    labels, kind, downscale, about = (description[key] for key in ("labels", "kind", "downscale", "about"))
    return Model(labels, kind, downscale, weights, bias, about, coefficients)


def _check_unchanged(model: Model, metadata: dict[str, str]) -> None:
    if "sha256" in metadata:
        if metadata["sha256"] != _checksum(metadata[FORMAT], model):
            raise InputError("Its content does not match its checksum.")
        return
    # The first release wrote no checksum, but a copy that failed and left zeros can still be told.
    match model.about:
        case {"recipe": {"epochs": int(epochs)}} if epochs > 0 and not model.weights.any():
            raise InputError("It was trained, yet every weight is zero.")


def _checksum(description: str, model: Model) -> str:
    return hashlib.sha256(pack(_tensors(model), {FORMAT: description})).hexdigest()


def _tensors(model: Model) -> dict[str, Floats32]:
    tensors = {"weights": model.weights, "bias": model.bias, "coefficients": model.coefficients}
    return {name: array for name, array in tensors.items() if array is not None}

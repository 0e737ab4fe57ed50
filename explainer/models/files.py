"""The model file: safetensors, so there is no pickle and opening one runs no code.

The tensors are `weights`, `bias` and, optionally, `coefficients`. The rest is JSON in one metadata entry.
"""

import json
import os
from pathlib import Path
from typing import IO, Any

import numpy as np
import safetensors
import safetensors.numpy

from explainer.errors import InputError
from explainer.models.model import Model

FORMAT = "logits-to-labels"
VERSION = 1
SUFFIX = ".safetensors"
MAX_BYTES = 16_000_000

_TRAIN_AGAIN = "Save or train it again."


def model_to_bytes(model: Model) -> bytes:
    """The file's content. The same model always gives the same bytes."""
    tensors = {"weights": model.weights, "bias": model.bias}
    if model.coefficients is not None:
        tensors["coefficients"] = model.coefficients
    description = {
        "version": VERSION,
        "labels": model.labels,
        "kind": model.kind,
        "downscale": model.downscale,
        "about": model.about,
    }
    # One entry only: safetensors writes several in an order that changes from run to run.
    metadata = {FORMAT: json.dumps(description, sort_keys=True, allow_nan=False)}
    return safetensors.numpy.save(tensors, metadata)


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
        tensors = dict(safetensors.deserialize(content))
    except safetensors.SafetensorError:
        raise InputError(
            f"{name} is not a model file, or it is damaged. Choose a {SUFFIX} file that this app saved."
        ) from None
    description = _description(name, content)
    try:
        return Model(
            labels=tuple(description["labels"]),
            kind=description["kind"],
            downscale=description["downscale"],
            about=description["about"],
            weights=_array(tensors["weights"]),
            bias=_array(tensors["bias"]),
            coefficients=_array(tensors["coefficients"]) if "coefficients" in tensors else None,
        )
    except KeyError as missing:
        raise InputError(f"{name} is damaged: it has no {missing}. {_TRAIN_AGAIN}") from None
    except InputError as error:
        raise InputError(f"{name} is damaged. {error} {_TRAIN_AGAIN}") from None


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


def _description(name: str, content: bytes) -> dict[str, Any]:
    # safetensors has checked this header, but gives metadata only for files on disk; uploads stay in memory.
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    metadata = header.get("__metadata__") or {}
    if FORMAT not in metadata:
        raise InputError(f"{name} holds another program's tensors. Choose a model that this app saved.")
    try:
        description = json.loads(metadata[FORMAT])
        json.dumps(description, allow_nan=False, ensure_ascii=False).encode()  # no NaN, and only real text
    except (ValueError, RecursionError):
        description = None
    match description:
        case {"version": int(version)} if version > VERSION:
            raise InputError(
                f"{name} is in format {version}, and this release reads up to {VERSION}. Upgrade the app."
            )
        case {"version": 1, "labels": list(), "about": dict()}:
            return dict(description)
    raise InputError(f"{name} is damaged: its description cannot be read. {_TRAIN_AGAIN}")


def _array(tensor: dict[str, Any]) -> np.ndarray:
    if tensor["dtype"] != "F32":
        raise InputError(f"Its numbers are {tensor['dtype']}, not F32.")
    if len(tensor["shape"]) > 2 or 0 in tensor["shape"]:
        raise InputError("One of its tensors is empty or has too many dimensions.")
    return np.frombuffer(tensor["data"], dtype="<f4").reshape(tensor["shape"])

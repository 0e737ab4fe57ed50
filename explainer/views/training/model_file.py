"""A model that the visitor loaded from a file. A link cannot carry it, so it is their work."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.models.files import SUFFIX, load_model
from explainer.models.model import Floats32, Model
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import LABELS, PictureSet
from explainer.views.common.files import File, stored_json
from explainer.views.common.supplies import opened_as

_MODEL_PATH, _NAME_PATH = f"model{SUFFIX}", "model.json"
_LONGEST_NAME = 100
_LARGEST_WEIGHT = 1e30  # a sum of 30,000 of these still fits a float32


@dataclass(frozen=True)
class ModelFile:
    name: str
    file: File

    @classmethod
    def checked(cls, name: str, file: File) -> Self:
        name = name[:_LONGEST_NAME]
        file.read(_read_model, name)
        return cls(name, file)

    @classmethod
    def from_files(cls, files: Mapping[str, File]) -> Self | None:
        if _MODEL_PATH not in files:
            return None
        name = files[_NAME_PATH].read(_read_name) if _NAME_PATH in files else _MODEL_PATH
        return cls.checked(name, files[_MODEL_PATH])

    def to_files(self) -> dict[str, File]:
        return {_MODEL_PATH: self.file, _NAME_PATH: File.of_json({"name": self.name})}

    @property
    def model(self) -> Model:
        return self.file.read(_read_model, self.name)

    @property
    def set_name(self) -> str:
        """Of the pictures that it learned from, if it says."""
        return str(self.model.about.get("trained_on", ""))

    def test_logits(self, pictures: PictureSet) -> Floats32:
        return self.file.read(_test_logits, pictures)


def _read_name(content: bytes) -> str:
    match stored_json(content):
        case {"name": str(name)}:
            return name
    raise InputError(f'training/{_NAME_PATH} should hold {{"name": "…"}}. Mend or delete it.')


def _read_model(content: bytes, name: str) -> Model:
    model = load_model(opened_as(name, content))
    if model.side not in SIDES or model.labels != LABELS or model.units != 1:
        raise InputError(
            f"{name} is not a horse-or-human model of pixels, as this page makes. "
            "Use it with `explainer classify --model`, or on Own classes if it came from there."
        )
    if max(np.abs(model.weights).max(), abs(model.bias[0])) > _LARGEST_WEIGHT:
        raise InputError(f"{name} has weights too large to add up. Train it again with a lower rate.")
    return model


def _test_logits(content: bytes, pictures: PictureSet) -> Floats32:
    model = load_model(io.BytesIO(content))
    return model.logits(pictures.test.inputs(model.downscale or 1))[:, 0].astype(np.float32)

"""The arithmetic also runs in a browser, where NumPy is the only library."""

import subprocess
import sys

PROGRAM = """
import importlib, io, pkgutil, sys


class OnlyNumPy:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "explainer"}:
            raise ModuleNotFoundError(name)


sys.meta_path.insert(0, OnlyNumPy())
import numpy as np

LOADED_ON_USE = {"objax_training", "resnet", "onnx_copy", "decoding"}
for name in ("pictures", "models", "features", "downloads"):
    package = importlib.import_module(f"explainer.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if module.name.rpartition(".")[2] not in LOADED_ON_USE:
            importlib.import_module(module.name)

from explainer.models.explaining import explain
from explainer.models.files import load_model, model_to_bytes
from explainer.models.recipe import Recipe
from explainer.models.runs import train_fast
from explainer.models.shipped import pixel_model
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.sets import PictureSet, Split

greys = [np.full((300, 300, 3), grey, np.uint8) for grey in (20, 230, 40, 210)]
split = Split("made-up", np.array([0, 1, 0, 1]), greys.__getitem__)
trained = train_fast(PictureSet("greys", split, split), Recipe(epochs=5)).model()
model = load_model(io.BytesIO(model_to_bytes(trained)))
print(explain(model, alter(greys[0], Alteration(brightness=200))).decision().label)
print(explain(pixel_model(), greys[0]).maps.shape)
"""


def test_models_load_classify_and_train_with_numpy_alone():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["human", "(1, 100, 100)"], done.stderr

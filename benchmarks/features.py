"""Learned features and own classes. timm is not a dependency: the ratio to it needs `make libraries`."""

import io
import statistics
import subprocess
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from explainer.models import features
from explainer.own_classes.collection import MAX_PICTURES, Collection
from explainer.own_classes.examples import Example
from explainer.own_classes.explaining import decision_of, explain
from explainer.own_classes.training import train_classes
from explainer.pictures.sets import default_set_name, picture_set

REPEATS = 30
TARGET_SECONDS = 0.5
SAMPLE = 100
TIMM_PYTHON = Path(__file__).parents[1] / ".venv-libraries" / "bin" / "python"

# The same work as ours: resize, normalise, run the network and apply one unit.
TIMM_VERDICT = f"""
import io, statistics, sys, time, timm, torch
from PIL import Image
from torchvision.transforms import functional as F

network = timm.create_model("resnet18.a1_in1k", checkpoint_path=sys.argv[1]).eval()
network.reset_classifier(1)
settings = timm.data.resolve_model_data_config(network)
picture = Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGB")
seconds = []
with torch.inference_mode():
    for _ in range({REPEATS} + 1):
        start = time.perf_counter()
        resized = F.to_tensor(picture.resize((224, 224), Image.Resampling.BICUBIC))
        network(F.normalize(resized, settings["mean"], settings["std"])[None]).item()
        seconds.append(time.perf_counter() - start)
print(statistics.median(seconds[1:]))
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def verdicts(picture: np.ndarray) -> None:
    def verdict() -> None:
        decision_of(features.head(), explain(features.head(), picture).logits)

    print(f"First verdict, with importing JAX and compiling: {seconds(verdict):.2f} s")
    warm = statistics.median(seconds(verdict) for _ in range(REPEATS))
    print(
        f"Warm verdict: {1000 * warm:.0f} ms, {warm / TARGET_SECONDS:.2f}× the target of {TARGET_SECONDS} s"
    )
    if not TIMM_PYTHON.exists():
        print("The ratio to timm was not measured: run `make libraries` first.")
        return
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    command = [TIMM_PYTHON, "-c", TIMM_VERDICT, str(features.weights_path())]
    baseline = float(subprocess.check_output(command, input=file.getvalue()))
    print(f"timm on the same CPU: {1000 * baseline:.0f} ms; ours takes {warm / baseline:.2f}× as long")


def own_classes(pictures: list[np.ndarray], source: str) -> None:
    sketches = Collection.of_sketches()
    for kind in "pixels", "features":
        first, again = (seconds(lambda kind=kind: train_classes(sketches, kind)) for _ in range(2))
        print(f"Training the built-in sketches on {kind}: {first:.1f} s, then {again:.1f} s")

    whole = MAX_PICTURES * pictures[0].nbytes / 1e6

    def report(when: str) -> None:
        held = tracemalloc.get_traced_memory()[0] / len(pictures) * MAX_PICTURES / 1e6
        print(f"  {when}: {held:.0f} MB, {held / whole:.2f}× the {whole:.0f} MB of whole arrays")

    print(f"Memory for {MAX_PICTURES:,} pictures, scaled from {len(pictures)} of the {source} set:")
    tracemalloc.start()
    examples = [Example.of(picture, "picture") for picture in pictures]
    report("as added")
    for example in examples:
        example.features()
    report("once their features are known")


def main() -> None:
    features.download()
    source = picture_set(default_set_name())
    pictures = [source.train.picture(index * len(source.train) // SAMPLE) for index in range(SAMPLE)]
    verdicts(pictures[0])
    own_classes(pictures, source.name)


if __name__ == "__main__":
    main()

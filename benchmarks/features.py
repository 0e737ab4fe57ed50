"""Learned features. timm is not a dependency: the ratio to it needs `make libraries`."""

import io
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.servers import App
from benchmarks.session import visiting
from explainer.downloads import network
from explainer.models.explaining import explain
from explainer.models.shipped import features_model
from explainer.pictures.sets import default_set_name, picture_set

REPEATS = 30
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
        explain(features_model(), picture).decision()

    print(f"First verdict, with importing JAX and compiling: {seconds(verdict):.2f} s")
    warm = statistics.median(seconds(verdict) for _ in range(REPEATS))
    print(f"Warm verdict: {1000 * warm:.0f} ms")
    if not TIMM_PYTHON.exists():
        print("The ratio to timm was not measured: run `make libraries` first.")
        return
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    command = [TIMM_PYTHON, "-c", TIMM_VERDICT, str(network.weights_path())]
    baseline = float(subprocess.check_output(command, input=file.getvalue()))
    print(f"timm: {1000 * baseline:.0f} ms; ours takes {warm / baseline:.2f}× as long (aim: 0.5)")


def first_verdict_on_the_page(seconds_to_choose: float) -> float:
    """Opening "Change the model" starts to load the network, while the visitor reads the choices."""
    with App() as server, visiting(server.port) as session:
        session.open("pictures")
        session.request("ask", {"do": "warm up"})
        time.sleep(seconds_to_choose)
        return seconds(lambda: session.edit({"do": "model", "model": "features", "side": 100}))


def main() -> None:
    network.download()
    for pause in (0, 1, 2):
        taken = first_verdict_on_the_page(pause)
        print(f"A server's first verdict, asked {pause} s after the choices open: {taken:.2f} s (aim: 0.5)")
    verdicts(picture_set(default_set_name()).train.picture(0))


if __name__ == "__main__":
    main()

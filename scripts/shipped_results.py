"""Remake the test results that ship beside the weights. `make weights` runs this."""

import json
from dataclasses import replace
from pathlib import Path

from explainer.models import shipped
from explainer.models.files import load_model
from explainer.models.presets import PRESETS
from explainer.models.runs import train_fast
from explainer.pictures.sets import picture_set

SEEDS = range(100)
COMPARED = {
    "tutorial": PRESETS["tutorial"].recipe,
    "tutorial-200-epochs": replace(PRESETS["tutorial"].recipe, epochs=200),
    "steady": PRESETS["steady"].recipe,
}


def write_test_results() -> None:
    test = picture_set("real").test
    logits = load_model(shipped.pixel_model_path(100)).logits(test.inputs(3))[:, 0]
    _write(shipped.TEST_RESULTS, {"labels": test.labels.tolist(), "logits": logits.tolist()})


def write_seed_results() -> None:
    real = picture_set("real")
    results = {
        name: [train_fast(real, replace(recipe, seed=seed)).scores[-1].test_correct for seed in SEEDS]
        for name, recipe in COMPARED.items()
    }
    _write(shipped.SEED_RESULTS, results)


def _write(path: Path, results: object) -> None:
    path.write_text(json.dumps(results) + "\n", encoding="utf-8")
    print(f"Saved {path}")


if __name__ == "__main__":
    write_test_results()
    write_seed_results()

"""Remake everything in assets/models from the real data set: `python -m explainer.models.regenerate`."""

import json
import sys

from explainer.cli import main as explainer_command
from explainer.models import shipped
from explainer.models.files import load_model
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import picture_set


def regenerate() -> int:
    shipped.FOLDER.mkdir(parents=True, exist_ok=True)
    for side in SIDES:
        status = explainer_command(
            ["train", "--side", str(side), "--out", str(shipped.pixel_model_path(side))]
        )
        if status != 0:
            return status
    test = picture_set("real").test
    logits = load_model(shipped.pixel_model_path(100)).logits(test.inputs(3))[:, 0]
    results = {"labels": test.labels.tolist(), "logits": logits.tolist()}
    shipped.TEST_RESULTS.write_text(json.dumps(results) + "\n", encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(regenerate())

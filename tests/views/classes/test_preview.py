import json
import shutil
import subprocess

import numpy as np
import pytest

from explainer.models.explaining import explain
from explainer.models.model import Model
from explainer.paths import PACKAGE
from explainer.views.classes import trial

PROGRAM = """
import { readFileSync } from "node:fs";
import { previewAnswer } from "./classes/preview.js";
const model = JSON.parse(readFileSync("model.json"));
model.weights = { bytes: new Uint8Array(readFileSync("weights")).buffer };
const answer = previewAnswer(readFileSync("picture"), model);
console.log(JSON.stringify({ ...answer, maps: [...new Float32Array(answer.maps.bytes)] }));
"""


@pytest.mark.parametrize(("labels", "units", "side"), [("abcd", 4, 30), ("ab", 1, 10)])
def test_the_live_camera_s_preview_is_python_s_answer(labels, units, side, tmp_path):
    chance = np.random.default_rng(0)
    weights, bias = chance.normal(size=(3 * side**2, units)), chance.normal(size=units)
    model = Model(tuple(labels), "pixels", 300 // side, weights, bias)
    rgba = chance.integers(0, 256, (300, 300, 4), np.uint8)
    given = dict(trial.for_preview(model))
    shutil.copytree(PACKAGE / "views", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py*"))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "picture").write_bytes(rgba.tobytes())
    (tmp_path / "weights").write_bytes(given.pop("weights").content)
    (tmp_path / "model.json").write_text(json.dumps(given, default=np.ndarray.tolist))
    (tmp_path / "program.js").write_text(PROGRAM)
    previewed = json.loads(subprocess.check_output(["node", "program.js"], cwd=tmp_path))

    answer = trial.answer(explain(model, rgba[..., :3]))
    assert previewed["predicted"] == answer["predicted"]
    for key in "logit", "share":
        assert [row[key] for row in previewed["rows"]] == pytest.approx(
            [row[key] for row in answer["rows"]], abs=1e-6
        )
    np.testing.assert_allclose(
        previewed["maps"], np.frombuffer(answer["maps"].content, np.float32), atol=1e-5
    )

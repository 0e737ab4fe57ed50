"""What the browser previews in views/common/ must equal what Python then answers."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from explainer.decision import CONFIDENT_SHARE, binary_winner
from explainer.number_format import fixed, percent
from explainer.paths import PACKAGE
from explainer.views.scores.arithmetic import READABLE_EXPONENTS, readable_exponentials
from explainer.views.scores.state import ScoresState


def in_javascript(module, function, calls, folder):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    shutil.copytree(PACKAGE / "views" / "common", folder / "common", dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "calls.js").write_text(
        f'import {{ {function} }} from "./common/{module}.js";'
        f"console.log(JSON.stringify({json.dumps(calls)}.map((each) => {function}(...each))));"
    )
    return json.loads(subprocess.run(["node", folder / "calls.js"], capture_output=True, check=True).stdout)


def test_numbers_are_written_alike(tmp_path):
    chance = np.random.default_rng(0)
    values = [
        *chance.normal(size=3000) * 10.0 ** chance.integers(-20, 30, 3000),
        *np.arange(-400, 400) / 16,
        *np.arange(-400, 400) / 1000,
        *(1e15, 1e16, 1.005e16, 1e21, -1e300, 5e-324, -0.0, np.inf, -np.inf, np.nan),
    ]
    calls = [(float(value), int(chance.integers(0, 13))) for value in values]
    assert in_javascript("format", "fixed", calls, tmp_path) == [fixed(*call) for call in calls]

    shares = [[float(share)] for share in [*chance.random(1000) ** 8, *np.arange(2001) / 2000, 1 - 1e-12]]
    assert in_javascript("format", "percent", shares, tmp_path) == [percent(*call) for call in shares]


def test_decisions_are_previewed_alike(tmp_path):
    chance = np.random.default_rng(0)
    boards = []
    for _ in range(1000):
        count = int(chance.integers(2, 11))
        logits = (chance.normal(size=count) * chance.choice([1, 3, 500])).round(chance.integers(0, 3))
        labels = tuple("abcdefghij"[:count])
        temperature = float(chance.choice([1, 0.1, 7.5]))
        boards.append(
            ScoresState(tuple(logits.tolist()), labels, "a", temperature, others=bool(chance.random() < 0.2))
        )
    rules = {"confidentShare": CONFIDENT_SHARE, "readableExponents": READABLE_EXPONENTS}

    previews = in_javascript("decision", "preview", [(vars(board), rules) for board in boards], tmp_path)
    losses = in_javascript(
        "decision", "crossEntropy", [(each.logits, 0, each.temperature) for each in boards], tmp_path
    )
    for board, preview, loss in zip(boards, previews, losses, strict=True):
        decision, (exponentials, shifted) = board.decide(), readable_exponentials(board)
        assert (preview["tied"], preview["verdict"], preview["shifted"]) == (
            list(decision.tied),
            decision.verdict,
            shifted,
        )
        assert preview["shares"] == pytest.approx(decision.shares, rel=1e-9)
        assert preview["exponentials"] == pytest.approx(exponentials, rel=1e-9)
        assert loss == pytest.approx(board.cross_entropy().loss, abs=1e-9)


def test_a_logit_on_the_threshold_is_a_tie_in_both(tmp_path):
    calls = [(logit / 4, threshold / 4) for logit in range(-4, 5) for threshold in range(-4, 5)]
    assert in_javascript("decision", "binaryWinner", calls, tmp_path) == [
        binary_winner(*call) for call in calls
    ]

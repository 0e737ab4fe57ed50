"""What Training's scripts preview must equal what Python then answers."""

import numpy as np

from explainer.decision import sigmoid
from explainer.links import Link
from explainer.models.hidden_layer import Network
from explainer.models.line import Points
from explainer.views.training import run
from explainer.views.training.field.answer import answer_of_line
from explainer.views.training.roc import roc_curve
from explainer.views.training.state import CELLS, RunState


def some_points(chance):
    # Short decimals put many pictures exactly on the line.
    points = Points(
        chance.uniform(-1.4, 0.9, (20, 2)).round(chance.integers(1, 3)), chance.integers(0, 2, 20)
    )
    pairs = zip(points.inputs.tolist(), points.true_classes.tolist(), strict=True)
    return points, [{"inputs": inputs, "trueClass": true_class} for inputs, true_class in pairs]


def assert_alike(previews, answers):
    for preview, answer in zip(previews, answers, strict=True):
        for name, value in answer.items():
            np.testing.assert_allclose(np.array(preview[name], float), value, 1e-9, 2e-9, err_msg=name)


def test_a_line(script, chance):
    calls, answers = [], []
    for _ in range(400):
        points, figures = some_points(chance)
        line = (chance.uniform(-1, 1, 3) * chance.choice([1, 10, 1000])).round(chance.integers(0, 3)).tolist()
        rate = float(chance.choice([0.2, 5, 50]))
        calls.append([line, figures, rate])
        answers.append(answer_of_line(line, points, rate))
    assert_alike(script("field/preview", "previewOfLine", calls), answers)


def test_a_network(script, chance):
    calls, answers = [], []
    for _ in range(300):
        points, figures = some_points(chance)
        row = chance.uniform(-1, 1, 4 * chance.integers(1, 9) + 1) * chance.choice([1, 10, 1000])
        network = Network.from_row(row)
        units = [{"line": unit[:3], "weightOut": unit[3]} for unit in row[:-1].reshape(-1, 4).tolist()]
        calls.append([{"units": units, "bias": row[-1]}, figures])
        logits = network.logits(points.inputs)
        answers.append(
            {
                "features": network.features(points.inputs),
                "shares": sigmoid(logits),
                "areRight": points.are_right(logits),
                "loss": points.loss(logits),
            }
        )
    assert_alike(script("hidden/preview", "previewOfNetwork", calls), answers)


def test_the_roc_curve(script, chance):
    truth = np.arange(40) % 2
    logits = [chance.normal(size=40).round(chance.integers(0, 3)) for _ in range(200)]
    calls = [
        [[{"truth": at % 2, "logit": logit} for at, logit in enumerate(each.tolist())]] for each in logits
    ]
    assert_alike(script("roc", "rocCurve", calls), [vars(roc_curve(truth, each)) for each in logits])


def test_the_matrix_and_the_order_of_its_pictures(script, chance):
    calls, answers = [], []
    for _ in range(40):
        epoch, threshold = chance.choice([0, 1, 50]), round(chance.normal(), chance.integers(0, 3))
        cell = str(chance.choice(["mistakes", *CELLS]))
        state = RunState.from_link(Link.parse(f"side=5&epoch={epoch}&threshold={threshold}&cell={cell}"))
        rows = zip(state.pictures().test.labels.tolist(), state.test_logits().tolist(), strict=True)
        pictures = [
            {"index": index, "truth": truth, "logit": logit, "predicted": int(logit > threshold)}
            for index, (truth, logit) in enumerate(rows)
        ]
        calls.append([pictures, {"threshold": threshold, "cell": cell}])
        answers.append(run.show(state, ["matrix"])["counts"])
    assert_alike(script("counting", "count", calls), answers)

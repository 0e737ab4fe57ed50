"""What a line makes of the pictures. preview.js works out the same during a drag or Play."""

from explainer.decision import sigmoid
from explainer.models.line import Line, Points, descend, line_logits, slopes
from explainer.views.common.page import Data


def answer_of_line(line: Line, points: Points, rate: float) -> Data:
    before, after = descend(line, points, rate, steps=1)
    logits = line_logits(line, points)
    return {
        "logits": logits.round(9),
        "shares": sigmoid(logits),
        "areRight": points.are_right(logits),
        "loss": float(points.loss(logits)),
        "slopes": slopes(line, points),
        "changes": after - before,
        "lossAfter": float(points.loss(line_logits(after, points))),
    }

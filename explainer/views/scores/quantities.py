"""The quantities that can be read off the board."""

from functools import partial

import numpy as np

from explainer.decision import Verdict
from explainer.links import numbers_text
from explainer.views.common.quantities import Quantities, a_count, a_number, a_share, a_text
from explainer.views.scores import arithmetic
from explainer.views.scores.state import ScoresState


def quantities(board: ScoresState) -> Quantities:
    decision = board.decide()
    exponentials, _ = arithmetic.readable_exponentials(board)
    true = None if board.reference is None else board.labels.index(board.reference)
    return {
        "label": a_text(lambda: decision.label, board.labels),
        "lowest": a_text(lambda: board.labels[int(np.argmin(board.logits))], board.labels),
        "index": a_count(lambda: decision.index),
        "logit": a_number(lambda: board.logits[decision.index]),
        "exponential": a_number(lambda: exponentials[decision.index]),
        "exponential_sum": a_number(exponentials.sum),
        "share": a_share(lambda: decision.share),
        "plain_share": a_share(lambda: arithmetic.divided_by_sum(board)[decision.index]),
        "tied": a_count(lambda: len(decision.tied)),
        "correct": a_text(lambda: {True: "yes", False: "no", None: None}[decision.correct], ("yes", "no")),
        "verdict": a_text(lambda: decision.verdict, tuple(Verdict)),
        "reference": a_text(lambda: board.reference, board.labels),
        "true_logit": a_number(lambda: None if true is None else board.logits[true]),
        "true_share": a_share(lambda: None if true is None else decision.shares[true]),
        "loss": a_number(lambda: arithmetic.loss(board)),
        "temperature": a_number(lambda: board.temperature),
        "logits": a_text(lambda: numbers_text(board.logits)),
        **{f"logit_{at}": a_number(partial(float, logit)) for at, logit in enumerate(board.logits)},
        **{f"share_{at}": a_share(partial(float, share)) for at, share in enumerate(decision.shares)},
    }

"""The quantities that can be read off one step."""

import numpy as np

from explainer.decision import binary_winner
from explainer.views.common.quantities import Quantities, a_count, a_number, a_share
from explainer.views.training.step import state as one_step


def quantities(steps: one_step.StepState) -> Quantities:
    def mistakes() -> int:
        predicted = binary_winner(steps.model.logits(one_step.inputs())[:, 0])
        return int(np.count_nonzero(predicted != one_step.true_classes()))

    return {
        "rate": a_number(lambda: one_step.RATE),
        "steps": a_count(lambda: len(steps.taken)),
        "mistakes": a_count(mistakes),
        "human_share": a_share(lambda: steps.upcoming().shares.item()),
        "error": a_number(lambda: steps.upcoming().errors.item()),
    }

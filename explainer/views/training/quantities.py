"""The quantities that can be read off a run."""

from explainer.views.common.quantities import Quantities, a_count, a_number, a_share
from explainer.views.training.state import RunState


def quantities(experiment: RunState) -> Quantities:
    return {
        "epoch": a_count(lambda: experiment.epoch),
        "threshold": a_number(lambda: experiment.threshold),
        "loss": a_number(lambda: experiment.score().loss),
        "test_loss": a_number(lambda: experiment.score().test_loss),
        "train_count": a_count(lambda: experiment.score().train_count),
        "test_count": a_count(lambda: experiment.score().test_count),
        "train_accuracy": a_share(lambda: experiment.score().train_accuracy),
        "test_accuracy": a_share(experiment.accuracy),
        "horses_missed": a_count(lambda: int(experiment.confusion()[0, 1])),
        "humans_missed": a_count(lambda: int(experiment.confusion()[1, 0])),
    }

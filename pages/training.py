"""Training: where the weights come from."""

from explainer.models.experiment import Experiment
from explainer.ui.address import page_state
from explainer.ui.layout import tabs_below
from explainer.ui.notices import lead
from explainer.ui.training.luck import luck_view
from explainer.ui.training.player import training_view
from explainer.ui.training.shortcut import shortcut_view
from explainer.ui.training.your_model import hand_over, your_model_view

experiment = page_state("training", Experiment.from_link, Experiment.to_link)
lead(
    "Press Play, or drag the epoch.", "Training nudges the weights to lower the loss, a penalty for mistakes."
)
run = training_view(experiment)
hand_over(experiment.value, run)
tabs_below(
    {
        "The shortcut experiment": lambda: shortcut_view(experiment),
        "Why not the tutorial’s 83.6%?": luck_view,
        "Your model": lambda: your_model_view(experiment.value, run),
    },
    key="training.tabs",
)

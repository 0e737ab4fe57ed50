"""The Training page."""

from explainer.views.common import blocks
from explainer.views.common.page import Data, Message, Page
from explainer.views.training import run, shortcut, your_model
from explainer.views.training.seeds import seeds_chart, seeds_tab
from explainer.views.training.state import Experiment


def show(state: Experiment) -> Data:
    return {"screen": [blocks.part("training/run", run.show(state))]}


def edit(state: Experiment, message: Message) -> Experiment:
    match message:
        case {"do": "swap"}:
            return shortcut.edit(state, message)
        case {"do": "load" | "use" | "remove"}:
            return your_model.edit(state, message)
    return run.edit(state, message)


PAGE = Page(
    Experiment,
    show,
    edit,
    tabs={
        "The shortcut experiment": lambda state: [blocks.part("training/shortcut", shortcut.show(state))],
        "Does the seed matter?": seeds_tab,
        "Your model": your_model.your_model_tab,
    },
    ask=your_model.ask,
    charts={"seeds": seeds_chart},
)

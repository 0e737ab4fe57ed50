"""The Training page: the way through its three stages, and its tabs."""

from dataclasses import replace

from explainer.views.common import blocks
from explainer.views.common.blocks import Block
from explainer.views.common.page import Data, Message, Page
from explainer.views.training import run, shortcut, your_model
from explainer.views.training.plane import view as plane
from explainer.views.training.seeds import seeds_chart, seeds_tab
from explainer.views.training.stages import STAGES, TrainingState
from explainer.views.training.step import view as step


def show(state: TrainingState) -> Data:
    buttons = [
        blocks.button(title, {"do": "stage", "stage": name}, chosen=name == state.stage)
        for name, title in STAGES.items()
    ]
    stages = blocks.tag("div", *buttons, class_="stages", role="group", aria_label="Stages of training")
    return {"screen": [stages, _stage(state)]}


def _stage(state: TrainingState) -> Block:
    if state.stage == "step":
        return blocks.part("training/step/view", step.show(state.steps))
    if state.stage == "plane":
        return blocks.part("training/plane/view", plane.show(state.plane))
    return blocks.part("training/run", {**run.show(state.experiment), "startsPlaying": state.starts_playing})


def edit(state: TrainingState, message: Message) -> TrainingState:
    experiment = state.experiment
    match message:
        case {"part": "step"}:
            return replace(state, steps=step.edit(state.steps, message))
        case {"part": "plane"}:
            return replace(state, plane=plane.edit(state.plane, message))
        case {"do": "stage", "stage": str(stage)} if stage in STAGES:
            # A run that the visitor has paused or changed is shown as they left it.
            is_untouched = not experiment.to_link().keys() - {"set", "swapped"}
            return replace(state, stage=stage, starts_playing=is_untouched and stage != state.stage)
        case {"do": "swap"}:
            return replace(state, experiment=shortcut.edit(experiment, message))
        case {"do": "load" | "use" | "remove"}:
            return replace(state, stage="run", experiment=your_model.edit(experiment, message))
    return replace(state, experiment=run.edit(experiment, message))


def _shortcut_tab(state: TrainingState) -> list[Block]:
    return [blocks.part("training/shortcut", shortcut.show(state.experiment))]


PAGE = Page(
    TrainingState,
    show,
    edit,
    tabs={
        "The shortcut experiment": _shortcut_tab,
        "Does the seed matter?": lambda state: seeds_tab(),
        "Your model": lambda state: your_model.your_model_tab(state.experiment),
    },
    ask=lambda state, message: your_model.ask(state.experiment, message),
    charts={"seeds": seeds_chart},
    views={
        "one-step": step.VIEW,
        "plane": plane.VIEW,
        "epochs": run.EPOCHS_VIEW,
        "threshold": run.THRESHOLD_VIEW,
        "shortcut": shortcut.VIEW,
    },
)

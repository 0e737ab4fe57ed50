"""The Training page: the way through its stages, and its tabs."""

from dataclasses import replace
from typing import Any

from explainer.views.common import blocks
from explainer.views.common.blocks import Block
from explainer.views.common.page import ONLY_THE_VIEW, Data, Message, Page
from explainer.views.common.view import View
from explainer.views.training import run, shortcut, your_model
from explainer.views.training.hidden import view as hidden
from explainer.views.training.plane import view as plane
from explainer.views.training.slope import view as slope
from explainer.views.training.stages import FIELDS, PANELS, STAGES, TrainingState
from explainer.views.training.step import view as step
from explainer.views.training.tutorial import seeds_chart, tutorial_tab

_SMALL_VIEWS: dict[str, View[Any]] = {
    "step": step.VIEW,
    "plane": plane.VIEW,
    "slope": slope.VIEW,
    "hidden": hidden.VIEW,
}
_TRACE_PANELS = {"step": "pixel", "hidden": "weight"}


def show(state: TrainingState) -> Data:
    buttons = {
        name: blocks.button(title, {"do": "stage", "stage": name}, chosen=name == state.stage)
        for name, title in STAGES.items()
    }
    # The slope is a second look at the model of two numbers.
    pair = blocks.tag("div", buttons["plane"], buttons["slope"], class_="pair")
    stages = blocks.tag(
        "div",
        *(buttons["step"], pair, buttons["hidden"], buttons["run"]),
        class_="stages page-only",
        role="group",
        aria_label="Stages of training",
    )
    return {"screen": [stages, _stage(state)], "mainAction": _main_action(state)}


def _main_action(state: TrainingState) -> str:
    if state.stage == "hidden" and not state.hidden.units:
        return "Add two hidden units"  # there is nothing to play yet
    return _SMALL_VIEWS.get(state.stage, run.EPOCHS_VIEW).main_action


def _stage(state: TrainingState) -> Block:
    if state.stage == "run":
        data = run.show(state.experiment, run.parts_with(state.open_panels))
        return blocks.part("training/run", {**data, "startsPlaying": state.starts_playing})
    view = _SMALL_VIEWS[state.stage]
    is_tracing = _TRACE_PANELS.get(state.stage) in state.open_panels
    # The hidden layer's trace takes the place of its second plane.
    left_out = "features" if is_tracing else "trace"
    parts = [name for name in view.parts if name != left_out]
    return blocks.part(view.script, view.show(getattr(state, FIELDS[state.stage]), parts))


def edit(state: TrainingState, message: Message) -> TrainingState:
    match message:
        case {"do": "open", "name": str(name)} if name in PANELS:
            return state.with_open(state.open_panels ^ {name})
        case {"do": "trace", "part": "step"}:
            return _edited(state, message).with_open(state.open_panels | {"pixel"})
    edited = _edited(state, message)
    newly_needed = edited.needed_panels() - state.needed_panels()
    return edited.with_open(state.open_panels | newly_needed)


def _edited(state: TrainingState, message: Message) -> TrainingState:
    experiment = replace(state.experiment, was_visited=True)
    match message:
        case {"part": str(stage)} if stage in _SMALL_VIEWS:
            own = _SMALL_VIEWS[stage].edit(getattr(state, FIELDS[stage]), message)
            return replace(state, **{FIELDS[stage]: own})
        case {"do": "stage", "stage": "run"}:
            # A run that the visitor has paused or changed is shown as they left it.
            plays = state.stage != "run" and not experiment.to_link().keys() - {"set", "swapped"}
            return replace(
                state, stage="run", experiment=replace(experiment, is_playing=plays), starts_playing=plays
            )
        case {"do": "stage", "stage": str(stage)} if stage in STAGES:
            return replace(state, stage=stage)
        case {"do": "swap"}:
            return replace(state, experiment=shortcut.edit(state.experiment, message))
        case {"do": "load" | "use" | "remove"}:
            return replace(state, stage="run", experiment=your_model.edit(experiment, message))
        case {"do": "setting"}:
            return replace(state, stage="run", experiment=run.edit(experiment, message))
    return replace(state, experiment=run.edit(experiment, message))


def _shortcut_tab(state: TrainingState) -> list[Block]:
    return [blocks.part("training/shortcut", shortcut.show(state.experiment))]


PAGE = Page(
    TrainingState,
    show,
    edit,
    tabs={
        "The shortcut experiment": _shortcut_tab,
        "The Objax tutorial": lambda state: tutorial_tab(state.experiment, is_on_show=state.stage == "run"),
        "Your model": lambda state: your_model.your_model_tab(state.experiment),
    },
    ask=lambda state, message: your_model.ask(state.experiment, message),
    charts={"seeds": seeds_chart},
    views={
        "one-step": step.VIEW,
        "plane": plane.VIEW,
        "slope": slope.VIEW,
        "hidden": hidden.VIEW,
        "epochs": run.EPOCHS_VIEW,
        "threshold": run.THRESHOLD_VIEW,
        "shortcut": shortcut.VIEW,
    },
    undo_names={
        "step": "taking a step",
        "play": "playing the steps",
        "restart": "starting again",
        "line": "moving the line",
        "move": "moving a picture",
        "rate": "changing the rate",
        "units": "changing the hidden units",
        "another-start": "trying another start",
        "epoch": "moving to another epoch",
        "threshold": "moving the threshold",
        "setting": "changing a setting",
        "swap": "swapping the backgrounds",
        "load": "loading a model file",
        "use": "choosing a model",
        "remove": "removing the model file",
        **dict.fromkeys(("stage", "open", "pick", "trace", "cell", "look", "playing"), ONLY_THE_VIEW),
    },
)

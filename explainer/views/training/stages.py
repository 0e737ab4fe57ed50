"""The page's stages, from one step to a whole run, and which of their panels are open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from explainer.links import Link, Parameters, without_empty
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.hidden.state import HiddenState
from explainer.views.training.plane.state import PlaneState
from explainer.views.training.settings import preset_of
from explainer.views.training.slope.state import SlopeState
from explainer.views.training.state import RunState, usual_stage
from explainer.views.training.step.state import FIRST_PIXEL, StepState

STAGES = {
    "step": "One step",
    "plane": "Two numbers",
    "slope": "The slope",
    "hidden": "A hidden layer",
    "run": "Let it run",
}
# The field of TrainingState that holds each stage's own state.
FIELDS = {"step": "steps", "plane": "plane", "slope": "slope", "hidden": "hidden", "run": "experiment"}
PANELS = ("pixel", "weight", "settings", "threshold", "roc")


@dataclass(frozen=True)
class TrainingState(PageState):
    stage: str = "step"
    steps: StepState = field(default_factory=StepState)
    plane: PlaneState = field(default_factory=PlaneState)
    slope: SlopeState = field(default_factory=SlopeState)
    hidden: HiddenState = field(default_factory=HiddenState)
    experiment: RunState = field(default_factory=lambda: RunState(was_visited=False))
    chosen_panels: frozenset[str] | None = None  # None opens just the needed ones
    starts_playing: bool = field(default=False, compare=False)

    @property
    def open_panels(self) -> frozenset[str]:
        return self.needed_panels() if self.chosen_panels is None else self.chosen_panels

    def with_open(self, panels: frozenset[str]) -> Self:
        return replace(self, chosen_panels=None if panels == self.needed_panels() else panels)

    def needed_panels(self) -> frozenset[str]:
        """Those that show what the visitor has chosen. They are open unless the link says otherwise."""
        run = self.experiment
        # A moved threshold, a chosen cell, a file and a blow-up are all best seen on the dots.
        judges = (
            run.threshold or run.cell != "mistakes" or run.wants_file or preset_of(run.recipe) == "too-high"
        )
        needs = {"threshold": judges, "pixel": self.steps.pixel != FIRST_PIXEL}
        return frozenset(name for name, is_needed in needs.items() if is_needed)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        state = cls(
            link.choice("stage", STAGES, usual_stage(link)),
            StepState.from_link(link),
            PlaneState.from_link(link),
            SlopeState.from_link(link),
            HiddenState.from_link(link),
            RunState.from_link(link, work),
        )
        named = link.choices("open", (*PANELS, "none"))
        return state.with_open(named - {"none"}) if named else state

    def to_link(self) -> Parameters:
        run = self.experiment.to_link()
        # A run that was watched and left unchanged is still the visitor's model.
        is_unsaid = self.experiment.was_visited and self.stage != "run" and not run.keys() - {"swapped"}
        return {**self._link(run), **without_empty(ran=is_unsaid)}

    def link_for_others(self) -> Parameters:
        return self._link(
            self.experiment.link_for_others() if self.stage == "run" else self.experiment.to_link()
        )

    def _link(self, run: Parameters) -> Parameters:
        link = {} if self.stage == usual_stage(Link(run)) else {"stage": self.stage}
        if self.open_panels != self.needed_panels():
            link["open"] = ",".join(name for name in PANELS if name in self.open_panels) or "none"
        small = (self.steps, self.plane, self.slope, self.hidden)
        return {**link, **{name: text for each in small for name, text in each.to_link().items()}, **run}

    def to_files(self) -> Mapping[str, File]:
        return self.experiment.to_files()

    def place(self) -> str:
        return self.stage

    def arriving_after(self, earlier: Self) -> Self:
        """What was done in the stages that are not on show stays as it is."""
        others = {name: getattr(earlier, name) for stage, name in FIELDS.items() if stage != self.stage}
        state = replace(self, **{name: each for name, each in others.items() if each.to_link()})
        state = replace(state, experiment=state.experiment.arriving_after(earlier.experiment))
        newly_needed = state.needed_panels() - self.needed_panels()
        return state.with_open(self.open_panels | newly_needed)

    def link_leaves_out(self) -> Sequence[str]:
        return self.experiment.link_leaves_out()

    def work_made(self) -> Sequence[str]:
        return ["the model file that you loaded"] if self.experiment.file else []

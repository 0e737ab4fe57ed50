"""The page's three stages: one step, a model of two numbers, and a whole run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from explainer.links import Link, Parameters
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.plane.state import PlaneState
from explainer.views.training.state import RunState
from explainer.views.training.step.state import StepState

STAGES = {"step": "One step", "plane": "Two numbers", "run": "Let it run"}
_RUN_PARAMETERS = (
    *("preset", "side", "rate", "epochs", "batch", "short", "start", "pictures", "seed"),
    *("set", "epoch", "threshold", "cell", "swapped", "model"),
)


@dataclass(frozen=True)
class TrainingState(PageState):
    stage: str = "step"
    steps: StepState = field(default_factory=StepState)
    plane: PlaneState = field(default_factory=PlaneState)
    experiment: RunState = field(default_factory=RunState)
    starts_playing: bool = field(default=False, compare=False)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        names_a_run = any(name in link for name in _RUN_PARAMETERS)
        stage = link.choice("stage", STAGES, "run" if names_a_run else "step")
        return cls(
            stage, StepState.from_link(link), PlaneState.from_link(link), RunState.from_link(link, work)
        )

    def to_link(self) -> Parameters:
        return self._link(self.experiment.to_link())

    def link_for_others(self) -> Parameters:
        return self._link(self.experiment.link_for_others()) if self.stage == "run" else self.to_link()

    def _link(self, run: Parameters) -> Parameters:
        implied = "run" if run else "step"
        stage = {} if self.stage == implied else {"stage": self.stage}
        return {**stage, **self.steps.to_link(), **self.plane.to_link(), **run}

    def to_files(self) -> Mapping[str, File]:
        return self.experiment.to_files()

    def place(self) -> str:
        return self.stage

    def arriving_after(self, earlier: Self) -> Self:
        """What was done in the stages that are not on show stays as it is."""
        parts = {"step": "steps", "plane": "plane", "run": "experiment"}
        hidden = {part: getattr(earlier, part) for stage, part in parts.items() if stage != self.stage}
        return replace(self, **{part: state for part, state in hidden.items() if state.to_link()})

    def link_leaves_out(self) -> Sequence[str]:
        return self.experiment.link_leaves_out()

"""What a view declares about itself, once, for the page, the lesson, a frame and a notebook alike."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, Generic, TypeVar

from explainer.links import Link
from explainer.views.common.quantities import Quantities

# What a view's script sends, such as {"do": "rename", "index": 2, "name": "mug"}.
Message = Mapping[str, Any]
# What it is sent: JSON, dataclasses, NumPy arrays and Files.
Data = Mapping[str, Any]
State = TypeVar("State")


class Part(Flag):
    """When a part of a view is shown. They combine, as in `Part.USUAL | Part.RESULT`."""

    EXTRA = 0  # a lesson step shows it if it names it
    USUAL = auto()  # a step that names no parts shows it
    RESULT = auto()  # it would give an answer away, so a question can keep it back
    PAGE_ONLY = auto()  # it leads elsewhere, so only the view's own page has it


@dataclass(frozen=True)
class View(Generic[State]):
    script: str  # such as "scores/view", for scores/view.js and view.css
    read: Callable[[Link], State]
    # Leaves out whatever is not among the parts that it is given.
    show: Callable[[State, Collection[str]], Data]
    # What a lesson's questions and goals can ask about.
    quantities: Callable[[State], Quantities]
    edit: Callable[[State, Message], State] = lambda state, _: state
    parts: Mapping[str, Part] = field(default_factory=dict)
    main_action: str = ""  # the name of the button that a clicker presses
    trains: bool = False  # whether working out its quantities is slow

    @property
    def lesson_parts(self) -> tuple[str, ...]:
        return tuple(name for name, part in self.parts.items() if Part.PAGE_ONLY not in part)

    @property
    def usual_parts(self) -> tuple[str, ...]:
        return tuple(name for name, part in self.parts.items() if Part.USUAL in part)

    def without_results(self, parts: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in parts if Part.RESULT not in self.parts[name])

"""The shape that every page has.

link and work ⇄ State ── show(state) ──→ plain data ──→ view.js draws
                  ↑                                        │
                  └────── edit(state, message) ←───────────┘
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from explainer.errors import InputError
from explainer.links import Link, Parameters
from explainer.views.common.blocks import Block
from explainer.views.common.files import File
from explainer.views.common.view import Data, Message, View
from explainer.views.common.work import NO_WORK, Work

# In `undo_names`, for a message that changes only what is on show. It is no step, and leaves Redo alone.
ONLY_THE_VIEW = None


class PageState(ABC):
    """A frozen dataclass. Hosts keep only its link and its files, and rebuild it for every message."""

    @classmethod
    @abstractmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        """Raises InputError for a damaged parameter."""

    @abstractmethod
    def to_link(self) -> Parameters: ...

    def to_files(self) -> Mapping[str, File]:
        """All of this page's work, on screen or not. What is missing here has been deleted."""
        return {}

    def place(self) -> str:
        """Each new value, such as another step or example, adds an entry to the browser's history."""
        return ""

    def arriving_after(self, earlier: Self) -> Self:
        """This state came from a link or from Back. Copy into it the earlier work that must not be erased."""
        return self

    def after_undoing(self, undone: Sequence[Link]) -> Self:
        """Copy from these undone states what must outlast Undo, such as a lesson's first answers."""
        return self

    def link_for_others(self) -> Parameters:
        return self.to_link()

    def link_leaves_out(self) -> Sequence[str]:
        """What is on screen that a link cannot carry, such as "your uploaded picture"."""
        return ()

    def work_made(self) -> Sequence[str]:
        """What the visitor would be sorry to lose, on screen or not, such as "14 pictures"."""
        return ()


State = TypeVar("State", bound=PageState)


def unknown_message(message: Message) -> InputError:
    return InputError(f"This page cannot do “{message.get('do')}”. Reload it to get its newest version.")


def _nothing_to_ask(state: PageState, message: Message) -> Data:
    raise unknown_message(message)


@dataclass(frozen=True)
class Page(Generic[State]):
    state: type[State]
    show: Callable[[State], Data]
    # Raising InputError refuses the edit: the visitor sees the message, and the state stays.
    edit: Callable[[State, Message], State]
    # Under the first screen. Only the open one is computed.
    tabs: Mapping[str, Callable[[State], Sequence[Block]]] = field(default_factory=dict)
    # For what changes nothing, such as a download.
    ask: Callable[[State, Message], Data] = _nothing_to_ask
    # Functions that make Altair charts with no data in them. `blocks.chart` supplies the data.
    charts: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    # Its figures, by the names that lesson files call them.
    views: Mapping[str, View[Any]] = field(default_factory=dict)
    # For each message's "do", the words that follow "Undo", such as "moving a logit", or ONLY_THE_VIEW.
    undo_names: Mapping[str, str | None] = field(default_factory=dict)

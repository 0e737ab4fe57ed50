"""A visitor's work: whatever a link cannot carry, such as pictures, a large table or a model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from explainer.links import Link
from explainer.views.common.files import File


def _unvisited(page: str) -> tuple[Link, "Work"]:
    return Link({}), NO_WORK


@dataclass(frozen=True)
class Work:
    """One page's files, by their paths in the saved zip. A page may read other pages, but not change them."""

    files: Mapping[str, File] = field(default_factory=dict)
    # Gives another page's link and work as the visitor left them, ready for that page's `from_link`.
    # The work is NO_WORK itself if they have not been there.
    elsewhere: Callable[[str], tuple[Link, "Work"]] = field(default=_unvisited, compare=False, repr=False)


NO_WORK = Work()

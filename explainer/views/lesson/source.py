"""Which lesson is being taught."""

import os
from functools import cache
from pathlib import Path

from explainer.paths import ASSETS
from explainer.views.lesson.lesson import Lesson

BUILT_IN = ASSETS / "lesson.toml"

# The static site cannot check a file, so it puts a checked lesson here. `repr(lesson)` rebuilds one.
given: Lesson | None = None


def current_lesson() -> Lesson:
    """The given lesson, or else the file named in EXPLAINER_LESSON, or else the built-in one."""
    return given or _read_once(Path(os.environ.get("EXPLAINER_LESSON") or BUILT_IN))


@cache
def _read_once(path: Path) -> Lesson:
    from explainer.views.lesson.reading import read_lesson

    return read_lesson(path)

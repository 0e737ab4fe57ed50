"""Which lesson is being taught."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from explainer.paths import ASSETS
from explainer.views.lesson.formulas import Maths
from explainer.views.lesson.lesson import BUILT_IN, Answer, Belief, Challenge, FormerStep, Guess, Lesson, Step

_CHECKED = "lesson.json"
_KINDS = {kind.__name__: kind for kind in (Answer, Belief, Challenge, FormerStep, Guess, Lesson, Maths, Step)}


def current_lesson() -> Lesson:
    """The file named in EXPLAINER_LESSON, or else the built-in one."""
    if (ASSETS / _CHECKED).exists():
        return _read_checked(ASSETS / _CHECKED)
    return _read_once(Path(os.environ.get("EXPLAINER_LESSON") or BUILT_IN))


def lesson_for_the_site() -> dict[str, bytes]:
    """Files for the static site's assets. It has no msgspec, so its lesson is checked beforehand."""

    def tagged(part: Any) -> dict[str, Any]:
        return {"@": type(part).__name__, **{name: getattr(part, name) for name in part.__dataclass_fields__}}

    return {_CHECKED: json.dumps(current_lesson(), default=tagged, ensure_ascii=False).encode()}


@cache
def _read_once(path: Path) -> Lesson:
    from explainer.views.lesson.loading import read_lesson

    return read_lesson(path)


@cache
def _read_checked(path: Path) -> Lesson:
    def untagged(fields: dict[str, Any]) -> Any:
        fields = {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
        return _KINDS[fields.pop("@")](**fields) if "@" in fields else fields

    return json.loads(path.read_bytes(), object_hook=untagged)

"""Reading a lesson file. Every mistake is reported with its step and field."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from explainer.errors import InputError
from explainer.lesson.goals import Condition
from explainer.lesson.readings import VIEWS
from explainer.lesson.steps import PLACEHOLDER, Answer, Challenge, Lesson, Step
from explainer.links import Link
from explainer.paths import ASSETS
from explainer.text import encoding_of

BUILT_IN = ASSETS / "lesson.toml"
FORMAT = 1
LARGEST_FILE = 1_000_000
MOST_ANSWERS = 6

T = TypeVar("T")
_KINDS = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a list",
    dict: "a table",
}


def current_lesson() -> Lesson:
    """The lesson that this server shows: the file named in EXPLAINER_LESSON, or the built-in one."""
    return _read_once(Path(os.environ.get("EXPLAINER_LESSON") or BUILT_IN))


def read_lesson(path: Path) -> Lesson:
    with _at(path.name):
        file = _Table(_load(path), ("format", "words", "step"))
        if file.get("format", int, FORMAT) != FORMAT:
            raise InputError(f"“format” should be {FORMAT}. A newer file needs a newer release.")
        steps: list[Step] = []
        for number, fields in enumerate(file.get("step", list), start=1):
            with _at(f"step {number}"):
                steps.append(_step(fields, taken=[step.id for step in steps]))
        with _at("words"):
            usual = _load(BUILT_IN)["words"]
            words = _Table(file.get("words", dict, {}), tuple(usual))
            return Lesson(tuple(steps), {name: words.get(name, str, usual[name]) for name in usual})


_read_once = lru_cache(maxsize=1)(read_lesson)


def _load(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("it is over 1 MB, which is too large for a lesson.")
        content = path.read_bytes()
        text = content.decode(encoding_of(content) or "utf-8")
    except UnicodeError:
        raise InputError("it is not plain text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}). Check the path.") from None
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{_place_of(str(error), text)}{error}. Check the quotes and brackets there."
        ) from None


def _place_of(complaint: str, text: str) -> str:
    """The step and field around the line that the TOML parser names."""
    line = re.search(r"line (\d+)", complaint)
    above = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    steps = re.findall(r"^\s*\[\[step\]\]", above, re.MULTILINE)
    fields = re.findall(r"^\s*(\w+)\s*=", above, re.MULTILINE)
    return f"step {len(steps)}: near “{fields[-1]}”: " if steps and fields else ""


def _step(fields: object, taken: list[str]) -> Step:
    table = _Table(
        fields, ("id", "title", "text", "view", "state", "then", "hide", "question", "answer", "challenge")
    )
    name, view = table.get("id", str), table.get("view", str).strip().lower()
    if not re.fullmatch(r"[\w-]+", name) or "__" in name or name in taken:
        raise InputError(f"“id” should be a word that no other step uses, such as my-step, not “{name}”.")
    if view not in VIEWS:
        raise InputError(f"“view” should be one of {', '.join(VIEWS)}, not “{view}”.")
    with _at("“state”"):
        before = _state(view, table.get("state", str, ""))
    with _at("“then”"):
        after = _state(view, table.get("then", str)) if "then" in table else before
    asks = "question" in table or "answer" in table
    step = Step(
        id=name,
        title=table.get("title", str),
        text=table.get("text", str),
        view=view,
        before=before,
        after=after,
        hide=table.get("hide", bool, "then" not in table),
        question=table.get("question", str) if asks else "",
        answers=_answers(table.get("answer", list)) if asks else (),
        challenge=None,
    )
    if "challenge" in table:
        with _at("challenge"):
            step = replace(step, challenge=_challenge(table.get("challenge", dict), step))
    _check_placeholders(step)
    return step


def _state(view: str, query: str) -> Any:
    """A view's state is written as in its page's address, so one can be pasted whole."""
    link = Link.parse(query.rpartition("?")[2])
    state = VIEWS[view].read(link)
    if unknown := sorted(link.unread - {"present"}):
        raise InputError(f"the {view} view has no setting “{unknown[0]}”.")
    return state


def _answers(entries: list[object]) -> tuple[Answer, ...]:
    answers = []
    for number, fields in enumerate(entries, start=1):
        with _at(f"answer {number}"):
            table = _Table(fields, ("text", "reply", "right"))
            answers.append(
                Answer(table.get("text", str), table.get("reply", str), table.get("right", bool, False))
            )
    if not 2 <= len(answers) <= MOST_ANSWERS or sum(answer.right for answer in answers) != 1:
        raise InputError(f"“answer”: give 2 to {MOST_ANSWERS} answers, exactly one with right = true.")
    return tuple(answers)


def _challenge(fields: object, step: Step) -> Challenge:
    table = _Table(fields, ("task", "hint", "goal"))
    conditions = table.get("goal", list)
    with _at("“goal”"):
        goal = tuple(Condition.parse(str(text), step.comparable(step.after)) for text in conditions)
    return Challenge(table.get("task", str), table.get("hint", str), goal)


def _check_placeholders(step: Step) -> None:
    texts = {"“title”": step.title, "“text”": step.text, "“question”": step.question}
    for number, answer in enumerate(step.answers, start=1):
        texts |= {f"answer {number}: “text”": answer.text, f"answer {number}: “reply”": answer.reply}
    if step.challenge:
        texts |= {"challenge: “task”": step.challenge.task, "challenge: “hint”": step.challenge.hint}
    known = step.quotable()
    for field, text in texts.items():
        for name in PLACEHOLDER.findall(text):
            if name not in known:
                raise InputError(f"{field}: {{{name}}} is not known here. Choose from {', '.join(known)}.")


class _Table:
    """One table of the file, with only the fields that belong there, in any letter case."""

    def __init__(self, fields: object, allowed: tuple[str, ...]) -> None:
        if not isinstance(fields, dict):
            raise InputError(f"it should be a table with the fields {', '.join(allowed)}.")
        self.fields = {name.lower(): value for name, value in fields.items()}
        for name in self.fields:
            if name not in allowed:
                raise InputError(f"“{name}” is not a field here. Choose from {', '.join(allowed)}.")

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.fields.get(name, default)
        if value is None or (default is None and value in ("", [])):
            raise InputError(f"“{name}” is missing. Add it, as {_KINDS[kind]}.")
        if not isinstance(value, kind):
            raise InputError(f"“{name}” should be {_KINDS[kind]}.")
        return value


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None

"""Reading a lesson file. msgspec checks its fields against lesson.py, and checks.py their sense."""

import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from explainer.errors import InputError
from explainer.views.lesson import format_2, latex, markup
from explainer.views.lesson.checks import at, check_lesson
from explainer.views.lesson.lesson import BUILT_IN, Lesson, Step
from explainer.views.lesson.toml_file import read_toml

FORMATS = (1, 2, 3)

# A file says [[step]] before each step, where a Lesson has `steps`.
_LISTS = {"step": "steps", "answer": "answers", "belief": "beliefs"}
_SINGULAR = {plural: singular for singular, plural in _LISTS.items()}
_OWN_NAMES = ("vary", "work")
_NOT_IN_A_FILE = "formulas"
_RETIRED_WORDS = ("drag_first",)  # a stored translation may still have these
_TYPES = {
    "str": "text in quotes",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "array": "a list, in square brackets",
    "object": "a table",
}


def read_lesson(path: Path) -> Lesson:
    """Every mistake is reported with its step and field."""
    with at(path.name):
        fields = _tidied(read_toml(path))
        if fields.get("format", 1) not in FORMATS:
            raise InputError("“format” should be 1, 2 or 3. A newer file needs a newer release.")
        lesson = _converted(fields)
        usual_words = read_toml(BUILT_IN)["words"]
        words = {name: text for name, text in lesson.words.items() if name not in _RETIRED_WORDS}
        _refuse_unknown_fields(words, usual_words, "words: ")
        steps = tuple(_prepared(step, number, lesson.format) for number, step in enumerate(lesson.steps, 1))
        lesson = replace(lesson, steps=steps, words=usual_words | words)
        check_lesson(lesson)
        return lesson


def _prepared(step: Step, number: int, file_format: int) -> Step:
    step = replace(step, view=step.view.strip().lower())
    if file_format == 1:
        return step
    formulas = {}
    for field, text in step.texts.items():
        for source in markup.formulas_in(text):
            with at(f"step {number}: {field}: the formula ${' '.join(source.split())[:60]}$ cannot be shown"):
                if len(source) > latex.LONGEST:
                    raise InputError(f"it has over {latex.LONGEST:,} characters.")
                formulas[source] = latex.compiled(format_2.as_latex(source) if file_format == 2 else source)
    return replace(step, formulas=formulas)


def _tidied(value: Any) -> Any:
    """With the names of fields in lower case, and those of lists in the plural."""
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    if not isinstance(value, dict):
        return value
    fields: dict[str, Any] = {}
    for written, each in value.items():
        name = written.lower()
        name = _LISTS.get(name, name) if isinstance(each, list) else name
        if name in fields:
            place = f"step “{value['id']}”: " if "id" in value else ""
            raise InputError(f"{place}“{written}” is also written another way. Spell it the same each time.")
        fields[name] = each if name in _OWN_NAMES else _tidied(each)
    return fields


def _converted(fields: dict[str, Any]) -> Lesson:
    import msgspec

    try:
        lesson = msgspec.convert(fields, Lesson)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error))) from None
    _refuse_unknown_fields(fields, asdict(lesson), "")
    return lesson


def _in_plain_words(complaint: str) -> str:
    """Rewords msgspec's "Expected `bool`, got `str` - at `$.steps[1].answers[0].right`"."""
    what, _, path = complaint.partition(" - at ")
    places = [
        f"{_SINGULAR.get(name, name)} {int(index) + 1}" if index else name
        for name, index in re.findall(r"\.(\w+)(?:\[(\d+)\])?", path)
    ]
    if missing := re.search(r"missing required field `(\w+)`", what):
        return ": ".join([*places, f"“{_SINGULAR.get(missing[1], missing[1])}” is missing. Add it."])
    if expected := re.match(r"Expected `(\w+)", what):
        advice = f"should be {_TYPES[expected[1]]}."
    else:
        advice = f"cannot be {what.removeprefix('Invalid enum value ')}. See docs/lesson-files.md."
    subject = f"each value under “{places[-1]}”" if "[...]" in path else f"“{places[-1]}”"
    return ": ".join([*places[:-1], f"{subject} {advice}"])


def _refuse_unknown_fields(given: Any, known: Any, place: str) -> None:
    """msgspec passes over a field that a dataclass does not have, but here that is a slip."""
    if not isinstance(given, dict):
        return
    for name, value in given.items():
        if name not in known or name == _NOT_IN_A_FILE:
            allowed = ", ".join(_SINGULAR.get(each, each) for each in known if each != _NOT_IN_A_FILE)
            # In TOML, whatever follows a header such as [step.guess] belongs to that.
            is_too_low = place.startswith("step") and "id" not in known and name in Step.__dataclass_fields__
            advice = "Move it up, to just under [[step]]." if is_too_low else f"Choose from {allowed}."
            raise InputError(f"{place}“{name}” is not a field here. {advice}")
        if isinstance(value, list):
            for number, pair in enumerate(zip(value, known[name], strict=True), start=1):
                _refuse_unknown_fields(*pair, f"{place}{_SINGULAR.get(name, name)} {number}: ")
        else:
            _refuse_unknown_fields(value, known[name], f"{place}{name}: ")

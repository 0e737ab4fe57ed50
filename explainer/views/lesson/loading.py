"""Reading a lesson file. msgspec checks its fields against lesson.py, and checks.py their sense."""

import re
import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from explainer.errors import InputError
from explainer.text_encodings import encoding_of
from explainer.views.lesson import format_2, latex, markup
from explainer.views.lesson.checks import at, check_lesson
from explainer.views.lesson.lesson import BUILT_IN, Lesson, Step

FORMATS = (1, 2, 3)
LARGEST_FILE = 1_000_000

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
    "array": "a list",
    "object": "a table",
}


def read_lesson(path: Path) -> Lesson:
    """Every mistake is reported with its step and field."""
    with at(path.name):
        fields = _tidied(_load(path))
        if fields.get("format", 1) not in FORMATS:
            raise InputError("“format” should be 1, 2 or 3. A newer file needs a newer release.")
        lesson = _converted(fields)
        usual_words = _load(BUILT_IN)["words"]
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
    _refuse_mixed_headers(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        is_a_backslash = re.search(r"Unescaped|Invalid hex", str(error))
        advice = latex.IN_SINGLE_QUOTES if is_a_backslash else "Check the quotes and brackets there."
        raise InputError(f"{_near(str(error), text)}{error}. {advice}") from None


def _refuse_mixed_headers(text: str) -> None:
    """To TOML, [[Step]] begins another list than [[step]], and the order of the steps is lost."""
    headers = list(
        re.finditer(r"^[ \t]*\[\[?[ \t]*(steps?)[ \t]*(?:\.\w+)*\]", text, re.MULTILINE | re.IGNORECASE)
    )
    spellings = Counter(header[1] for header in headers)
    if len(spellings) > 1:
        usual = "step" if "step" in spellings else spellings.most_common(1)[0][0]
        odd = next(header for header in headers if header[1] != usual)
        line = text.count("\n", 0, odd.start()) + 1
        raise InputError(f"line {line}: write “{usual}” in this header, as in the others, not “{odd[1]}”.")


def _near(complaint: str, text: str) -> str:
    """The step and field around the line that the TOML parser names."""
    line = re.search(r"line (\d+)", complaint)
    above = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    steps = re.findall(r"^\s*\[\[step\]\]", above, re.MULTILINE)
    fields = re.findall(r"^\s*(\w+)\s*=", above, re.MULTILINE)
    return f"step {len(steps)}: near “{fields[-1]}”: " if steps and fields else ""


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
    _refuse_unknown_fields(fields, msgspec.to_builtins(lesson), "")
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
    return ": ".join([*places[:-1], f"“{places[-1]}” {advice}"])


def _refuse_unknown_fields(given: Any, known: Any, place: str) -> None:
    """msgspec passes over a field that a dataclass does not have, but here that is a slip."""
    if not isinstance(given, dict):
        return
    for name, value in given.items():
        if name not in known or name == _NOT_IN_A_FILE:
            allowed = ", ".join(_SINGULAR.get(each, each) for each in known if each != _NOT_IN_A_FILE)
            raise InputError(f"{place}“{name}” is not a field here. Choose from {allowed}.")
        if isinstance(value, list):
            for number, pair in enumerate(zip(value, known[name], strict=True), start=1):
                _refuse_unknown_fields(*pair, f"{place}{_SINGULAR.get(name, name)} {number}: ")
        else:
            _refuse_unknown_fields(value, known[name], f"{place}{name}: ")

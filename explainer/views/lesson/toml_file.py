"""A lesson's file as TOML, with advice on the slips that its authors make."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from explainer.errors import InputError
from explainer.text_encodings import encoding_of
from explainer.views.lesson.latex import IN_SINGLE_QUOTES

LARGEST_FILE = 1_000_000
_LONG_TEXT = re.compile(r"""=[ \t]*('{3}|"{3}).*?\1""", re.DOTALL)
_RIGHT_HEADERS = {
    "[step]": "[[step]]",
    "[[answer]]": "[[step.answer]]",
    "[step.answer]": "[[step.answer]]",
    "[guess]": "[step.guess]",
    "[[step.guess]]": "[step.guess]",
    "[challenge]": "[step.challenge]",
    "[[step.challenge]]": "[step.challenge]",
}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("it is over 1 MB, which is too large for a lesson.")
        content = path.read_bytes()
        text = content.decode(encoding_of(content) or "utf-8")
    except UnicodeError:
        raise InputError("it is not plain text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}). Check the path.") from None
    # A line of an author's own text may look like a header. Its line breaks stay, for the line numbers.
    outline = _LONG_TEXT.sub(lambda found: "\n" * found[0].count("\n"), text)
    _refuse_mixed_headers(outline)
    _refuse_wrong_headers(outline)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"line (\d+)", str(error))
        lines = text.split("\n")[: int(number[1]) if number else None]
        raise InputError(f"{_near(lines)}{error}. {_advice(str(error), lines[-1])}") from None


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


def _refuse_wrong_headers(text: str) -> None:
    for number, line in enumerate(text.split("\n"), start=1):
        if right := _RIGHT_HEADERS.get(line.strip().lower()):
            raise InputError(f"line {number}: write {right}, not {line.strip()}.")


def _near(lines: list[str]) -> str:
    """The step and field in which these lines end."""
    above = "\n".join(lines)
    steps = re.findall(r"^\s*\[\[step\]\]", above, re.MULTILINE)
    fields = re.findall(r"^\s*(\w+)\s*=", above, re.MULTILINE)
    return f"step {len(steps)}: near “{fields[-1]}”: " if steps and fields else ""


def _advice(complaint: str, line: str) -> str:
    if re.search(r"Unescaped|Invalid hex", complaint):
        return IN_SINGLE_QUOTES
    if re.search(r"=\s*[“„‘«]", line):
        return 'Begin and end a text with straight quotes, as in "this".'
    if re.search(r"=\s*(True|False|TRUE|FALSE)", line):
        return "Write true or false in small letters."
    if re.search(r"""=\s*('[^']+'\w|"[^"]+$|'[^']+$)""", line):
        return "Close the text’s quotes. One with an apostrophe or several lines can go between ''' and '''."
    return "Check the quotes and brackets there."

"""What a terminal or a notebook prints around a table: prompts, commands, remarks and progress bars."""

import re

from explainer.evaluation.reading.results import quoted

PROMPT = r"(?:>>>?|In ?\[\d*\]:|Out ?\[\d+\]:|\w{1,20}(?:=[#>]|>)|[>$](?= *\r?$| [A-Za-z]))(?: +|(?=\r?$))"
_COMMAND = re.compile(rf"^{PROMPT}(.*)", re.MULTILINE)
_PROGRESS_BAR = re.compile(r"^ *\d+/\d+ (?:\[[=>.]+\]|━|- \d).*|^.*\d+%\|.*\| *\d+/\d+.*", re.MULTILINE)
# Calls that pick, merge or reorder rows, and subscripts that are a slice or a condition.
_PICKS_ROWS = re.compile(
    r"\b(?:head|tail|sample|sorted|sort|unique|drop_duplicates|query|filter|subset|nlargest|nsmallest)\("
    r"|\w\[(?:-?\d*:-?\d+|\d+:|[^\]]*(?:[!=]=|[<>~]))|\b(?i:where|limit|distinct)\b(?!\()"
)
_TITLE_OF_A_PART = re.compile(
    r"(?im)^(?:[#=* -]*|[\w ]{0,20} )((?:first|last|top|worst|showing) \d+ [a-z(]"
    r"|(?:misclassified|wrong|incorrect)(?:ly)? (?:ex|sa|im|pr|cl|ro))[^,;|\t\n]*$"
    r"|^(?:unique|distinct|sorted) [\w ]+[:=]"
)
_STATED = re.compile(r"(?im)^[\w# ]{0,20}\baccuracy(?: is)?\s?[:= ] *(\d+(?:\.\d+)?) ?(%?)\.?\r?$")


def without_progress_bars(text: str) -> tuple[str, list[str]]:
    """The rest of the text, and the lines that were taken out."""
    return _PROGRESS_BAR.sub("", text), _PROGRESS_BAR.findall(text)


def has_progress_bars(head: str) -> bool:
    return _PROGRESS_BAR.search(head) is not None


def without_commands(text: str) -> tuple[str, list[str]]:
    """The same for commands. If most lines begin like one, they are the data."""
    commands = [found[0] for found in _COMMAND.finditer(text)]
    return (_COMMAND.sub("", text), commands) if 3 * len(commands) <= text.count("\n") + 3 else (text, [])


def doubt(text: str) -> tuple[str, str] | None:
    """The question to ask if a command or a title shows that these rows are not the test as it was."""
    lines = [found[1] for found in _COMMAND.finditer(text) if _PICKS_ROWS.search(found[1])]
    lines += [found[0] for found in _TITLE_OF_A_PART.finditer(text[:300])]
    if not lines:
        return None
    question = f"Going by {quoted(lines[0].strip())}, rows were picked or reordered."
    return f"{question} Should they be counted all the same?", "Count them as they are"


def stated_accuracies(text: str) -> list[float]:
    """From lines such as "Test accuracy: 93.5%"."""
    found = ((float(number), sign) for number, sign in _STATED.findall(text))
    return [value / 100 if sign or value > 1 else value for value, sign in found]

"""What a terminal or a notebook prints around a table: prompts, commands and progress bars."""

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
    """The question to ask if a command shows that these rows are not the test as it was."""
    for found in _COMMAND.finditer(text):
        if _PICKS_ROWS.search(found[1]):
            question = f"{quoted(found[1].strip())} picks or reorders rows, so this may not be your accuracy."
            return f"{question} Should these rows be counted?", "Count them as they are"
    return None

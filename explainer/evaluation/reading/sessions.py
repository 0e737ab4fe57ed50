"""What a terminal or a notebook prints around a table: prompts, commands and progress bars."""

import re

PROMPT = r"(?:>>>?|In ?\[\d*\]:|Out ?\[\d+\]:|\w{1,20}(?:=[#>]|>)|[>$](?= *\r?$| [A-Za-z]))(?: +|(?=\r?$))"
_COMMAND = re.compile(rf"^{PROMPT}(.*)", re.MULTILINE)
_PROGRESS_BAR = re.compile(r"^ *\d+/\d+ (?:\[[=>.]+\]|━|- \d).*|^.*\d+%\|.*\| *\d+/\d+.*", re.MULTILINE)

# What is known to keep every row in its place. Any other command may have picked some, as head() does.
_WHOLE_COMMAND = re.compile(
    r"(?i)(?:from|import|python3?) [^|]*|cat \S+|select (?:\*|\w+(?:, ?\w+)*) from \w+;?"
)
_WHOLE_CALL = re.compile(
    r"print|display|len|list|zip|enumerate|load|read_csv|train_test_split|fit|predict\w*"  # Python and models
    r"|c|factor|frame|cbind|(?:as)?array|tensor|DataFrame|Series|(?:column_)?stack|concatenate"  # containers
    r"|argmax|softmax|round|astype|detach|cpu|numpy|ravel|flatten|tolist|to_\w+"  # row by row
    r"|mean|accuracy_score|confusion_matrix|crosstab"  # of all rows
)
_WHOLE_SUBSCRIPT = re.compile(r"[\[', ]+|:, ?\d+")  # columns by name, or one by number


def has_progress_bars(head: str) -> bool:
    return _PROGRESS_BAR.search(head) is not None


def without_progress_bars(text: str) -> tuple[str, list[str]]:
    """The rest of the text, and the lines that were taken out."""
    return _PROGRESS_BAR.sub("", text), _PROGRESS_BAR.findall(text)


def without_commands(text: str) -> tuple[str, list[str]]:
    """The same for commands. If most lines begin like one, they are the data."""
    commands = [found[0] for found in _COMMAND.finditer(text)]
    return (_COMMAND.sub("", text), commands) if 3 * len(commands) <= text.count("\n") + 3 else (text, [])


def commands_that_may_pick_rows(text: str) -> list[str]:
    typed = [found[1].strip() for found in _COMMAND.finditer(text) if not found[0].startswith("Out")]
    return [command for command in typed if not _keeps_every_row(command)]


def _keeps_every_row(command: str) -> bool:
    if _WHOLE_COMMAND.fullmatch(command):
        return True
    code = re.sub(r"""'[^']*'|"[^"]*"|#.*""", "''", re.sub(r"^for [\w, ]+ in ", "", command))
    calls, subscripts = re.findall(r"\b(\w+)\(", code), re.findall(r"[\w)\]]\[([^\]]*)", code)
    is_expression = not re.search(r"\w +-?\w|\|", code)  # unlike "head -5 results.csv"
    are_whole = all(map(_WHOLE_CALL.fullmatch, calls)) and all(map(_WHOLE_SUBSCRIPT.fullmatch, subscripts))
    return is_expression and are_whole

"""Python lists and printed arrays or tensors, to nested lists. The text is parsed and never run."""

import re
from collections.abc import Iterator
from typing import Any

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits
from explainer.evaluation.reading.results import quoted
from explainer.evaluation.reading.vocabulary import CLASS_LIST, Side, fold, side_of, whole_meaning

_OPENING = re.compile(
    r"""^[ \t>]*(?:[\w .\[\]]{1,40}[=:]\ *|<?[\w.]{1,40}\(\s*){0,5}     # names and calls, then
    (?: \{\s*["'}\w/] | \[\s*(?:\#.*\s*)?                               # a dict, or a list that starts with
        (?: [\[{("'\]] | [\w.]+\( | [-+]?\.?\d(?!\d*\ rows|\d*-\d\d-) | -?inf | nan | True | False ))""",
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*|//[^\n]*|/\*.*?\*/)
    |(?P<setting>(?:dtype|device|shape|grad_fn|requires_grad)=(?:\([^)]*\)|[^,)]*))
    |(?P<call>\b(?:\w+\.)*(?:(?:as)?array|\w*[tT]ensor|Array|constant|b?float\d*|u?int\d*|bool_?|str_?)\()
    |(?P<text>[bu]?"(?:[^"\\\n]|\\.)*"|[bu]?'(?:[^'\\\n]|\\.)*')
    |(?P<word>[-+]?[\w.]+(?:(?<=[\d.][eE])[-+]\d+)?)|(?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)
_PUNCTUATION = str.maketrans("“”‘’−\xa0…", "\"\"''- .")


def looks_printed(head: str) -> bool:
    """Whether a text holds lists or dicts, and is not a table that has brackets in its cells."""
    header = re.match(r'"?([\w .]*)"?[,;\t]"?([\w .]*+)(?!=\s*[\w.(]*\[)', head)
    is_table = header is not None and any(map(whole_meaning, header.groups()))
    return not is_table and _OPENING.search(head[:5000]) is not None


def parse(text: str) -> Any:
    """One value, or a dict of the values that the text names."""
    found = list(_named_values(text.translate(_PUNCTUATION)))
    named, values = {name: value for name, value in found if name}, [value for _, value in found]
    if len(set(map(side_of, named)) - {None}) == 2 or (len(found) == 1 and any(map(side_of, named))):
        return named
    if len(found) == 2 and not isinstance(values[0], dict):
        return dict(zip(map(str, Side), values, strict=True))
    if len(found) > 2 and named:
        raise InputError(f"The text has {len(found)} lists. Name the two that count y_true and y_pred.")
    return values[0] if len(found) == 1 else values  # printed a row at a time


def _named_values(text: str) -> Iterator[tuple[str, Any]]:
    """Each outermost list or dict, with the name before it if that says what it holds."""
    count = len(text[: 2**24].replace(",", " ").split())
    limits.check_count(count, limits.MAX_PRINTED_VALUES, "values for a printout")
    tokens = (each for each in _TOKEN.finditer(text) if each.lastgroup not in ("comment", "setting"))
    name = word = ""
    for token in tokens:
        before = text[max(0, token.start() - 20) : token.start()]
        if token[0] in "[{":
            value, last = _contents(token, tokens)
            if re.search(r"\w\Z", before):  # a subscript, as in y[0]
                continue
            is_operand = re.search(r"(?<![-*])[-+*/] ?(?:[\w.]+\()?\Z", before)
            if is_operand or re.match(r"\)?[ \t]*(?:[-+*]|/(?![/*])|\.T\b)", text[last : last + 20]):
                line = text.count("\n", 0, last) + 1
                raise InputError(f"Line {line} calculates, and code is never run. Paste its result.")
            yield name, value
            name = ""
        elif not name and re.match(r"[ \t]*[=:\[\n]|\s+\w*\(", text[token.end() : token.end() + 20]):
            # A name may have two words, as in "Predicted labels:".
            whole = f"{word} {token[0]}".strip() if whole_meaning(word + token[0]) else token[0]
            name = whole if side_of(whole) or CLASS_LIST.fullmatch(fold(whole)) else ""
        word = token[0] if token.lastgroup == "word" else ""


def _contents(opening: re.Match[str], tokens: Iterator[re.Match[str]]) -> tuple[Any, int]:
    """What is inside a bracket, and where it closes. NumPy prints no commas, so none is needed."""
    items: list[Any] = []
    for token in tokens:
        piece = token[0]
        if piece in "]})":
            if opening.lastgroup == "call" and items:
                return items[0], token.end()
            pairs = zip(map(str, items[::2]), items[1::2], strict=False)
            return dict(pairs) if piece == "}" else items, token.end()
        follows_word = token.string[token.start() - 1].isalnum()
        if token.lastgroup == "call" or (piece in "[{(" and not follows_word):
            items.append(_contents(token, tokens)[0])
        elif not piece.strip("."):
            raise InputError(grids.CUT_SHORT)
        elif token.lastgroup != "mark":
            items.append(_value(piece))
        elif piece not in ",:":
            near = quoted(token.string[max(0, token.start() - 15) : token.end() + 15])
            raise InputError(f"The list cannot be read near {near}, and code is never run. Paste its result.")
    raise InputError("A bracket is never closed, so the text is cut off. Copy it again, to its end.")


def _value(piece: str) -> Any:
    if piece[-1] in "'\"":
        return re.sub(r"\\(.)", r"\1", piece.lstrip("bu")[1:-1])
    word = re.sub(r"^(np|numpy|math|torch)\.|_$", "", piece)
    try:
        return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else float(word)
    except ValueError:
        return None if word in ("None", "null") else word

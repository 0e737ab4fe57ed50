"""Python lists and printed arrays or tensors, to columns. The text is parsed and never run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from explainer.errors import InputError
from explainer.evaluation.reading import arrays, frames, grids, limits
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import LeftOut, Undecided, quoted
from explainer.evaluation.reading.vocabulary import CLASS_LIST, Side, fold, side_of, whole_meaning

_OPENING = re.compile(
    r"""^[ \t>]*(?:[\w .\[\]]{1,40}[=:]\ *|<?[\w.]{1,40}\(\s*){0,5}     # names and calls, then
    (?: \{\s*["'}\w/] | \[\s*(?:\#.*\s*)?                               # a dict, or a list that starts with
        (?: [\[{("'\]] | [\w.]+\( | [-+]?\.?\d(?!\d*\ rows|\d*-\d\d-|\d*,\])
          | -?inf | nan | True | False ))""",
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*|//[^\r\n]*|/\*.*?\*/)
    |(?P<setting>(?:dtype|device|shape|grad_fn|requires_grad)=(?:\([^)]*\)|[^,)]*))
    |(?P<call>\b(?:\w+\.)*(?:(?:as)?array|\w*[tT]ensor|Array|constant|b?float\d*|u?int\d*|bool_?|str_?)\()
    |(?P<text>[bu]?"(?:[^"\\\n]|\\.)*"|[bu]?'(?:[^'\\\n]|\\.)*')
    |(?P<word>[-+]?[\w.]+(?:(?<=[\d.][eE])[-+]\d+)?)|(?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)
# As in "y_test [2 3 1]", perhaps after the start of a line in a log.
_NAME_BEFORE_A_LIST = re.compile(r"^[^,;|\t\n]{0,80}?\b(\w+):? \[[^[\]]*\] *\r?$", re.MULTILINE)
_TUPLE_LINE = re.compile(r"^[ \t]*\([^\n]*,[^\n]*\),?[ \t\r]*$", re.MULTILINE)
_PUNCTUATION = str.maketrans("“”‘’−\xa0…", "\"\"''- .")


def looks_printed(head: str) -> bool:
    """Whether a text holds lists or dicts, and is not a table that has brackets in its cells."""
    header = re.match(r'"?([\w .]*)"?[,;\t]"?([\w .]*+)(?!=\s*[\w.(]*\[)', head)
    is_table = header is not None and any(map(whole_meaning, header.groups()))
    top = _without_r(head[:5000])
    names_both_sides = set(Side) <= set(map(side_of, _NAME_BEFORE_A_LIST.findall(top)))
    return not is_table and bool(_OPENING.search(top) or _tuple_starts(top) or names_both_sides)


def _without_r(text: str) -> str:
    """R writes the list x = [1, 2] as x <- c(1, 2). Any bracket closes a list here."""
    return re.sub(r"(?m)^([\w.]+) *(?:<-|=) *(?:(?:as\.)?factor\()?c\(", r"\1 = [", text)


def _tuple_starts(text: str) -> set[int]:
    """Where tuples begin, if there is one on each line. One among other lines is an array's shape."""
    starts = {line.end() - len(line[0].lstrip()) for line in _TUPLE_LINE.finditer(text)}
    return starts if 2 * len(starts) > text.strip().count("\n") + 1 else set()


@dataclass(frozen=True)
class _Printed:
    """An outermost list or dict."""

    name: str  # the name before it, if that says what it holds
    value: Any
    span: tuple[int, int]


def parse(written: str, has_header: bool | None) -> Parsed:
    text = _without_r(written.translate(_PUNCTUATION))
    found = list(_printed_values(text))
    named, values = defaultdict(list), [each.value for each in found]
    for each in found:
        named[each.name].append(each.value)
    named.pop("", None)
    sides = set(map(side_of, named)) - {None}
    if len(sides) == 2 or (sides and all(each.name for each in found)):
        found = [each for each in found if each.name]
        parsed = _from_names(named, _other_lines(text, found))
    elif len(found) == 2 and isinstance(values[0], list) and (named or len(values[0]) == len(values[1])):
        parsed = _from_two_lists(*found)
    elif len(found) > 2 and named:
        raise InputError(f"The text has {len(found)} lists. Name the two that count y_true and y_pred.")
    else:  # one value, or a row at a time
        parsed = arrays.parse(values[0] if len(found) == 1 else values, has_header)
    parsed.left_out += LeftOut.of_lines(_other_lines(text, found))
    return parsed


def _from_names(named: dict[str, list[Any]], other_lines: list[str]) -> Parsed:
    """A name that comes again brings either one more row, or a batch of rows."""
    truth = next((pieces for name, pieces in named.items() if side_of(name) == Side.TRUE), [])
    is_row_by_row = len(truth) > 1 and all(map(arrays.is_one_hot, truth))
    for pieces in named.values():
        is_row_by_row &= all(arrays.is_one_hot(each) or _is_row_of_scores(each) for each in pieces)
    parsed = arrays.parse({name: _joined(pieces, is_row_by_row) for name, pieces in named.items()})
    if len(truth) > 1 and not is_row_by_row:
        parsed.notes.append(f"The text holds {len(truth):,} batches, and all of them are counted.")
        # Other lines between them may head folds, epochs or models.
        has_headings = sum(not re.search(r"(?i)batch|step", line) for line in other_lines) >= len(truth)
        if has_headings or all(each == truth[0] for each in truth):
            sign = f"The true classes are printed {len(truth):,} times, perhaps for several models or epochs."
            parsed.signs_of_several_tests.append(sign)
    return parsed


def _joined(pieces: list[Any], is_row_by_row: bool) -> Any:
    if len(pieces) == 1:
        return pieces[0]
    are_batches = not is_row_by_row and all(isinstance(each, list) for each in pieces)
    return [row for batch in pieces for row in batch] if are_batches else pieces


def _is_row_of_scores(row: Any) -> bool:
    return isinstance(row, list) and all(isinstance(each, float) for each in row)


def _from_two_lists(first: _Printed, second: _Printed) -> Parsed:
    if side_of(first.name) == Side.PREDICTED or side_of(second.name) == Side.TRUE:
        first, second = second, first
    parsed = arrays.parse({str(Side.TRUE): first.value, str(Side.PREDICTED): second.value})
    if not (first.name or second.name or parsed.columns[-1].is_fractional):
        question = "The two lists have no names. Are they the true classes, and then the predictions?"
        truth = tuple(each.title for each in parsed.columns if Side.TRUE in (each.side, each.header))
        parsed.doubt = Undecided(question, {"Yes, in that order": {"true": truth}})
    return parsed


def _other_lines(text: str, used: list[_Printed]) -> list[str]:
    """The lines that hold no part of these values, nor just their name."""
    edges = [0, *(edge for each in used for edge in each.span), len(text)]
    lines = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        lines += text[start:end].split("\n")[start > 0 : -1 if end < len(text) else None]
    names = {each.name for each in used} - {""}
    return [line for line in lines if re.search(r"\w", line) and line.strip(" >:=\r") not in names]


def _printed_values(text: str) -> Iterator[_Printed]:
    count = len(text[: 2**24].replace(",", " ").split())
    limits.check_count(count, limits.MAX_PRINTED_VALUES, "values for a printout")
    tokens = (each for each in _TOKEN.finditer(text) if each.lastgroup not in ("comment", "setting"))
    tuples = _tuple_starts(text)
    name = word = ""
    for token in tokens:
        before = text[max(0, token.start() - 20) : token.start()]
        if token[0] in "[{" or token.start() in tuples:
            value, last = _contents(token, tokens)
            if re.search(r"(?:\w|\bIn )\Z", before):  # a subscript, as in y[0], or a notebook's prompt
                continue
            if before.endswith("Counter("):
                raise InputError(frames.TOTALS)
            is_operand = re.search(r"(?<![-*])[-+*/] ?(?:[\w.]+\()?\Z", before)
            if is_operand or re.match(r"\)?[ \t]*(?:[-+*]|/(?![/*])|\.T\b)", text[last : last + 20]):
                line = text.count("\n", 0, last) + 1
                raise InputError(f"Line {line} calculates, and code is never run. Paste its result.")
            yield _Printed(name, value, (token.start(), last))
            name = ""
        elif token.lastgroup != "mark" and re.match(
            r"\)?[ \t]*[=:\[\r\n]|\s+\w*\(", text[token.end() : token.end() + 20]
        ):
            # A name may have two words, as in "Predicted labels:". The nearest name before a list is its own.
            whole = f"{word} {token[0]}".strip() if whole_meaning(word + token[0]) else token[0]
            if side_of(whole) or CLASS_LIST.fullmatch(fold(whole)):
                name = whole
        word = token[0] if token.lastgroup == "word" else ""


def _contents(opening: re.Match[str], tokens: Iterator[re.Match[str]]) -> tuple[Any, int]:
    """What is inside a bracket, and where it closes. NumPy prints no commas, so none is needed."""
    items: list[Any] = []
    colons = 0
    for token in tokens:
        piece = token[0]
        if piece in "]})":
            if opening.lastgroup == "call" and items:
                return items[0], token.end()
            if piece == "}" and len(items) > 2 * colons:
                raise InputError(
                    "A set, as braces with no names are read, has no order. Give a list, or CSV."
                )
            pairs = list(zip(map(str, items[::2]), items[1::2], strict=False))
            return arrays.fields_of(pairs) if piece == "}" else items, token.end()
        colons += piece == ":"
        follows_word = token.string[token.start() - 1].isalnum()
        if token.lastgroup == "call" or (piece in "[{(" and not follows_word):
            items.append(_contents(token, tokens)[0])
        elif not piece.strip("."):
            raise InputError(grids.CUT_SHORT)
        elif token.lastgroup != "mark":
            items.append(_value(piece))
        elif piece != "," and not (piece == ":" and opening[0] == "{"):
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

"""Python lists and printed arrays or tensors, to nested lists. The text is parsed and never run."""

import ast
import math
import re
from collections.abc import Iterator
from typing import Any

from explainer.errors import InputError
from explainer.evaluation.reading import arrays, limits
from explainer.evaluation.reading.results import quoted
from explainer.evaluation.reading.columns import Side, side_of
from explainer.evaluation.reading.grids import cut_short
from explainer.evaluation.reading.vocabulary import whole_meaning

_OPENING = re.compile(
    r"""^[ \t>]*(?:[\w .\[\]]{1,40}[=:]\ *){0,3}(?:<?[\w.]{1,40}\(\s*){0,3}
    (?: \{\s*["'}\w/]                               # a dict
      | \[\s*(?:\#.*\s*)?                           # or a list that starts with
        (?: [\[{("'\]] | [\w.]+\(                   # a row, a name, a call such as np.float32(
          | [-+]?\.?\d(?!\d*\ rows|\d*-\d\d-)       # or a number, but not "[480 rows" or a date
          | -?inf | nan | True | False ))""",
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*|//[^\n]*|/\*.*?\*/)
    |(?P<value>[bu]?"(?:[^"\\\n]|\\.)*"|[bu]?'(?:[^'\\\n]|\\.)*'|[-+]?[\w.]+(?:(?<=[\d.][eE])[-+]\d+)?)
    |(?P<type><[A-Za-z]\w*>)|(?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)
_WRAPPER = re.compile(r"(?:as)?array|[a-zA-Z]*[tT]ensor|Array|constant|b?float\d*|u?int\d*|bool_?|str_?")
_CONSTANTS = {"nan": math.nan, "inf": math.inf, "infinity": math.inf, "true": True, "false": False}
_PUNCTUATION = str.maketrans("“”‘’−\xa0", "\"\"''- ")


def looks_printed(head: str) -> bool:
    """Whether a text holds lists or dicts, and is not a table that has brackets in its cells."""
    header = re.match(r'"?([\w .]*)"?[,;\t]"?([\w .]*+)(?!=\s*[\w.(]*\[)', head)
    is_table = header is not None and any(map(whole_meaning, header.groups()))
    return not is_table and _OPENING.search(head[:5000]) is not None


def parse(text: str) -> Any:
    """One value, or a dict of the values that the text names."""
    text = text.translate(_PUNCTUATION)
    found = [(name, _value(source, text)) for name, source in _bracketed(text)]
    named = {name: value for name, value in found if name}
    if len({side_of(name) for name in named} - {None}) == 2:
        return named
    if len(found) == 1:
        return named if all(map(side_of, named)) and named else found[0][1]
    if found and all(isinstance(value, dict) for _, value in found):
        return [value for _, value in found]
    if len(found) == 2:
        return {side.value: value for side, (_, value) in zip(Side, found, strict=True)}
    if found and not named:  # printed a row at a time
        return [value for _, value in found]
    raise InputError(f"The text has {len(found)} lists. Name the two that count y_true and y_pred.")


def _bracketed(text: str) -> Iterator[tuple[str, str]]:
    """Each outermost list or dict as Python source, with the commas that NumPy leaves out, and its name."""
    depth = count = 0
    name, word, pieces, subscript = "", "", [""], False
    for token in _TOKEN.finditer(text):
        piece, is_value = token[0], token.lastgroup == "value"
        if token.lastgroup == "comment":
            continue
        if depth == 0 and piece not in "[{":
            if not name and re.match(r"[ \t]*[=:\[\n]|\s+\w*\(", text[token.end() : token.end() + 20]):
                # A name may have two words, as in "Predicted labels:".
                options = (f"{word} {piece}", piece) if whole_meaning(word + piece) else (piece,)
                name = next(
                    (each.strip() for each in options if side_of(each) or arrays.names_classes(each)), ""
                )
            word = piece if is_value else ""
            continue
        if depth == 0:
            before = text[max(0, token.start() - 20) : token.start()]
            subscript = bool(re.search(r"\w\Z", before))
            if re.search(r"[-+*/] ?(?:[\w.]+\()?\Z", before) and not before.rstrip().endswith(("*/", "--")):
                raise _arithmetic(text, token.start())
        if (is_value or piece in "[{") and pieces[-1][-1:] not in "[{(,:=-+":
            pieces.append(",")
        pieces.append("0" if token.lastgroup == "type" else piece)
        depth += (piece in "[{") - (piece in "]}")
        count += is_value or piece == "["
        limits.check_count(count, limits.MAX_PRINTED_VALUES, "values for a printout")
        if depth == 0:
            if not subscript:
                if re.match(r"\)?[ \t]*(?:[-+*]|/(?![/*])|\.T\b)", text[token.end() : token.end() + 20]):
                    raise _arithmetic(text, token.end())
                yield name, "".join(pieces)
                name = ""
            pieces = [""]
    if depth:
        raise InputError("A bracket is never closed, so the text is cut off. Copy it again, to its end.")


def _arithmetic(text: str, offset: int) -> InputError:
    line = text.count("\n", 0, offset) + 1
    return InputError(f"Line {line} calculates with a list, and code is never run. Paste the printed result.")


def _value(source: str, text: str) -> Any:
    try:
        tree = ast.parse(source.replace("…", "..."), mode="eval").body
        if "..." in source or "…" in source:
            _refuse_dots(tree, text)
        return _evaluated(tree)
    except SyntaxError as error:
        near = source[max(0, (error.offset or 1) - 15) :][:30]
        raise InputError(f"The list cannot be read near {quoted(near)}. Check its brackets.") from None
    except (RecursionError, MemoryError):
        raise InputError("The lists are nested too deeply. Give a list of rows.") from None


def _refuse_dots(tree: ast.expr, text: str) -> None:
    def is_dots(node: ast.AST) -> bool:
        return isinstance(node, ast.Constant) and node.value is Ellipsis

    if any(map(is_dots, ast.walk(tree))):
        rows = [is_dots(row) for row in getattr(tree, "elts", [])]
        total = re.search(r"shape=\((\d+)", text)
        raise cut_short(rows.count(False), rows.index(True) if any(rows) else 0, total and total[1])


def _evaluated(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=bytes() as value):
            return value.decode(errors="replace")
        case ast.Constant(value=int() | float() | str() | None as value):
            return value
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_evaluated(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            names = [key.id if isinstance(key, ast.Name) else str(_evaluated(key)) for key in keys]
            return dict(zip(names, map(_evaluated, values), strict=True))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            if isinstance(number := _evaluated(operand), int | float):
                return -number if isinstance(sign, ast.USub) else number
        case ast.Name(id=name) | ast.Attribute(attr=name):
            word = name.lower().rstrip("_")
            return None if word == "null" else _CONSTANTS.get(word, name)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[argument, *_]):
            if _WRAPPER.fullmatch(name):
                return _evaluated(argument)
    shown = quoted(ast.unparse(node) if node else "**")
    raise InputError(f"{shown} is not a number or a label, and code is never run. Paste the printed result.")

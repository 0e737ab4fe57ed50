"""What a loop prints when it names each value, as in "Actual: cat, Predicted: dog"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from explainer.errors import InputError
from explainer.evaluation.reading import grids
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import LeftOut, count_of, quoted
from explainer.evaluation.reading.vocabulary import RUN, SHARE, Meaning, Side, meaning, side_of, whole_meaning

_NAME = re.compile(r"(?:(?P<before>[^\W\d]\w*) )?(?P<word>[^\W\d]\w*) *[:=] *")
# With no colon, only a few words are names. An arrow points at the prediction, as in "x => 1 (expected 0)".
_BARE_NAME = re.compile(
    r"(?P<before>)(?P<word>\b(?:expected|actual|true|truth|predicted|prediction|pred|got)"
    r"(?: label| class)?|[=-]>)(?: is| was| as|:)? +",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\[[^\]]{0,20000}\]|(?<=\w)\((?!\w+=)[^)]{0,20000}\)")
_END_OF_VALUE = re.compile(
    r", |[;|\t]|  | -+>? | / | ?(?:=>|->|→)| ?[(\[]?[✓✔✗✘✕❌✅]|,$|,(?=\D)| (?:but|while|whereas|and the)\b"
)
_SHARE_AFTER = re.compile(r"(.+?) +[(\[](?:[a-z ]+[:=]? ?)?([\d.]+ ?%?)(?: [a-z]+)?[)\]]", re.IGNORECASE)


def style_of(head: str) -> re.Pattern[str] | None:
    """How the lines name their values, if they name true and predicted ones, one true label each time."""
    lines = [line for line in head[:10_000].splitlines()[:60] if line.strip()]
    if not lines or re.match(r"\s*(?:\[\s*)?\{", head):
        return None
    # Such words also come in a table's sentences, so a fair part of the lines must have them.
    for style, least in ((_NAME, len(lines) / 8), (_BARE_NAME, 0.7 * len(lines))):
        values = defaultdict(list)
        for name, value in (pair for line in lines for pair in _named_values(line, style)):
            values[side_of(name)].append(value)
        is_one_label = not any(re.search(r"[\[{(]\S+[, ]|[\[{(]$|^$", each) for each in values[Side.TRUE])
        is_table = sum(whole_meaning(cell) is not None for cell in re.split(r"[,;\t]", lines[0])) > 1
        if min(len(values[side]) for side in Side) > max(1, least) and is_one_label and not is_table:
            return style
    return None


def parse(text: str, style: re.Pattern[str]) -> Parsed:
    spellings: dict[str, str] = {}
    columns, unused = defaultdict(list), []
    for line in filter(str.strip, text.splitlines()):
        found = list(_named_values(line, style))
        for name, value in found:
            columns[spellings.setdefault(name.casefold(), name)].append(value)
        if not any(side_of(name) or meaning(name) in SHARE for name, _ in found):
            unused.append(line)
    sided = {name: len(values) for name, values in columns.items() if side_of(name)}
    rows = max(sided.values())
    if odd := [name for name, count in sided.items() if 1 < count < rows]:
        usual = max(sided, key=sided.__getitem__)
        cause = f"{quoted(usual)} is printed {count_of(rows, 'time')} but {quoted(odd[0])} {sided[odd[0]]:,}"
        raise InputError(f"{cause}. Print both for every example.")
    kept = {name: values for name, values in columns.items() if len(values) == rows}
    parsed = grids.from_rows([list(kept), *zip(*kept.values(), strict=True)], has_header=True)
    parsed.left_out += LeftOut.of_lines(unused)
    # A word such as "Epoch" may come with a number and no colon, and so make no column.
    words = Counter(word.lower() for word in re.findall(r"(?m)^\W*([A-Za-z]+) \d", text))
    if runs := [word for word, uses in words.items() if uses > 1 and RUN.fullmatch(word)]:
        parsed.signs_of_several_tests.append(f"The text has more than one {quoted(runs[0])}.")
    parsed.left_out += [LeftOut(quoted(n), "not printed for each example") for n in sided if n not in kept]
    return parsed


def _named_values(line: str, style: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    masked = _BRACKETS.sub(lambda found: "·" * len(found[0]), line)  # what is inside separates nothing
    names, value_start = [], -1
    for found in style.finditer(masked):
        if found.start("word") == value_start and not side_of(found["word"]):
            continue  # a colon inside a value
        # The word before belongs to the last value, unless the two words are one name, as in "True label".
        is_one_name = found["before"] and _are_one_name(found["before"], found["word"])
        start = found.start() if is_one_name and found.start() != value_start else found.start("word")
        name, value_start = line[start : found.end("word")], found.end()
        names.append(("predicted" if name.lower() in ("got", "=>", "->") else name, start, value_start))
    for (name, _, start), end in zip(names, [*(each[1] for each in names[1:]), len(masked)], strict=False):
        if stop := _END_OF_VALUE.search(masked, start, end):
            end = stop.start()
        value = line[start:end].strip()
        if with_share := _SHARE_AFTER.fullmatch(value):
            yield name, with_share[1].strip("'\"")
            yield "confidence" if side_of(name) != Side.TRUE else f"number after {name[:1]}", with_share[2]
        elif in_quotes := re.match(r'"([^"]*)"', value):
            yield name, in_quotes[1]
        else:  # a bracket may open before the next name, or close after this value
            value = re.sub(r"\)\]?$", "", value) if "(" not in value else value.removesuffix("(")
            yield name, value.strip(" '\"")


def _are_one_name(first: str, second: str) -> bool:
    is_qualified = whole_meaning(first) in (Meaning.TRUE, Meaning.PREDICTED) and not side_of(second)
    return is_qualified or whole_meaning(first + second) is not None

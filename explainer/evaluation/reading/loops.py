"""What a loop prints when it names each value, as in "Actual: cat, Predicted: dog"."""

import re
from collections import defaultdict
from collections.abc import Iterator

from explainer.errors import InputError
from explainer.evaluation.reading import grids
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import LeftOut, count_of, quoted
from explainer.evaluation.reading.vocabulary import SHARE, Side, meaning, side_of, whole_meaning

_NAME = re.compile(r"(?:(?P<before>[^\W\d]\w*) )?(?P<word>[^\W\d]\w*) *[:=] *")
_BRACKETS = re.compile(r"\[[^\]]*\]|(?<=\w)\([^)]*\)")
_END_OF_VALUE = re.compile(r", |[;|\t]|  | -+>? | ?(?:=>|->|→)| ?[(\[]?[✓✔✗✘✕❌✅]|,$|,(?=\D)")
_SHARE_AFTER = re.compile(r"(.+?) +[(\[](?:[a-z ]+[:=]? ?)?([\d.]+ ?%?)(?: [a-z]+)?[)\]]", re.IGNORECASE)


def looks_named(head: str) -> bool:
    """Whether true and predicted values are named, with one true label each time."""
    values = defaultdict(list)
    for line in head[:5000].splitlines()[:60]:
        for name, value in _named_values(line):
            values[side_of(name)].append(value)
    is_one_label = all(not re.search(r"[\[{(]\S+[, ]|[\[{(]$|^$", each) for each in values[Side.TRUE])
    has_both = min(len(values[side]) for side in Side) > 1
    return has_both and is_one_label and not head.lstrip().startswith(("{", "[{", "[\n", "[\r"))


def parse(text: str) -> Parsed:
    columns, unused = defaultdict(list), []
    for line in filter(str.strip, text.splitlines()):
        found = list(_named_values(line))
        for name, value in found:
            columns[name].append(value)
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
    parsed.left_out += [LeftOut(quoted(n), "not printed for each example") for n in sided if n not in kept]
    return parsed


def _named_values(line: str) -> Iterator[tuple[str, str]]:
    masked = _BRACKETS.sub(lambda found: "·" * len(found[0]), line[:2000])  # what is inside separates nothing
    names, value_start = [], -1
    for found in _NAME.finditer(masked):
        if found.start("word") == value_start and not side_of(found["word"]):
            continue  # a colon inside a value
        # The word before belongs to the last value, unless the two words are one name, as in "True label".
        is_one_name = found["before"] and whole_meaning(found["before"] + found["word"])
        start = found.start() if is_one_name and found.start() != value_start else found.start("word")
        names.append((line[start : found.end("word")], start, value_start := found.end()))
    for (name, _, start), end in zip(names, [*(each[1] for each in names[1:]), len(masked)], strict=False):
        if stop := _END_OF_VALUE.search(masked, start, end):
            end = stop.start()
        value = line[start:end].strip()
        if with_share := _SHARE_AFTER.fullmatch(value):
            yield name, with_share[1].strip("'\"")
            yield "confidence" if side_of(name) != Side.TRUE else f"number after {name[:1]}", with_share[2]
        else:  # a bracket may open before the next name, or close after this value
            yield (
                name,
                (value.rstrip(" (") if ")" not in masked[start:end] or "(" in value else value[:-1]).strip(
                    "'\""
                ),
            )

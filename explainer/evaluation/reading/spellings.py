"""Whether true and predicted labels write each class in the same way, and the renaming if they do not."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import labels
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import Column, place_of, text_cells
from explainer.evaluation.reading.numbers import looks_like_number, unwrapped
from explainer.evaluation.reading.results import Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import BINARY_PAIRS, NO_LABEL, fold

Renaming = dict[str, str]  # from a predicted label to the true label that it means


def renamed(predicted: Column, renames: Sequence[str]) -> Column:
    """Each of `renames` is like "cats=cat". All are applied at once, so that labels can be shifted."""
    if not renames:
        return predicted
    renaming: Renaming = {}
    for entry in renames:
        splits = [
            (fold(entry[: sign.start()]), entry[sign.end() :].strip()) for sign in re.finditer("=", entry)
        ]
        if not (known := [(old, new) for old, new in splits if old in predicted.labels]):
            cause = f"{quoted(entry)} does not start with a predicted label and “=”"
            raise InputError(f"{cause}. The predicted labels are {listed(labels.found_in(predicted))}.")
        renaming.update(known[-1:])
    texts, codes = predicted.distinct
    return replace(predicted, cells=text_cells(renaming.get(fold(each), each) for each in texts).take(codes))


def paired(truth: Column, predicted: Column, choices: Choices) -> tuple[list[str], Column, Column]:
    """The classes of true and predicted labels, and the two columns in the same terms."""
    first = choices.first_class
    if (truth.are_numbers or predicted.are_numbers) and not truth.labels & predicted.labels:
        truth, predicted = labels.as_numbers(truth), labels.as_numbers(predicted)
    if truth.are_numbers and predicted.are_numbers:
        for column in (truth, predicted):
            checks.whole_numbers(column.values, place_of([column]))
        ranges = [(int(each.values.min()), int(each.values.max())) for each in (truth, predicted)]
        if first is None and ranges[0] == (1, ranges[1][1] + 1) and ranges[1][0] == 0:
            ways = {f"The true labels count from {start}": {"first_class": start} for start in (1, 0)}
            question = "The true labels seem to start at 1, and the predicted ones at 0. Do they?"
            raise Undecided(question, ways, is_choice=True)
        if first and ranges[1][0] < first:
            truth = replace(truth, cells=truth.values - first)
    classes = labels.found_in(truth, predicted)
    if first is None and not choices.rename:
        _ask_if_they_differ(truth, predicted, classes)
    return classes, truth, predicted


def _ask_if_they_differ(truth: Column, predicted: Column, classes: list[str]) -> None:
    unchanged = {"classes": tuple(classes)}
    apart = labels.as_written(truth, predicted)
    # Where one column keeps to one spelling, the other's are slips. A download may mean each as it stands.
    are_both_mixed = all(len(labels.as_written(each)) > len(each.labels) for each in (truth, predicted))
    if len(apart) > len(classes) and (are_both_mixed or truth.is_verbatim):
        ways: dict[str, Any] = {"They are one class": unchanged, "They differ": {"classes": apart}}
        raise Undecided("Some labels differ only in letter case or spacing. Are they one class?", ways, True)
    are_disjoint = not truth.labels & predicted.labels
    if are_disjoint and truth.are_numbers != predicted.are_numbers:
        named, numbered = (predicted, truth) if truth.are_numbers else (truth, predicted)
        cause = f"{quoted(named.title)} holds names, but {quoted(numbered.title)} holds numbers."
        raise labels.ask_order(cause, labels.found_in(named))
    for name in classes:
        if _is_a_list(name, classes):
            question = f"The label {quoted(name)} seems to list several classes. Is it a class itself?"
            raise Undecided(question, {"Yes, count it as one": unchanged})
    renamings = [
        each for find in (_by_spelling, _by_order, _by_agreement) if (each := find(truth, predicted))
    ]
    if renamings or (are_disjoint and not truth.are_numbers):
        spelled = {fold(name): name for name in classes}
        ways = dict(_way({spelled[old]: spelled[new] for old, new in each.items()}) for each in renamings)
        both = f"{quoted(truth.title)} and {quoted(predicted.title)}"
        question = f"{both} seem to use different labels. What does each predicted label mean?"
        raise Undecided(question, ways | {"Count them as written": unchanged}, about="rename")
    if marks := sorted(filter(NO_LABEL.fullmatch, predicted.labels - truth.labels - {""})):
        question = f"Predictions marked {listed(marks)} are missing. Do they count as wrong?"
        raise Undecided(question, {"Yes, count them as wrong": unchanged})


def _is_a_list(name: str, classes: list[str]) -> bool:
    """As a row with several labels is, or a whole line of labels that was taken for one."""
    parts = re.split(r"[|,;\s]+", name.strip("[]"))
    is_range = len(parts) == 2 and name.endswith("]")  # as in [0, 10]
    are_numbers = all(map(looks_like_number, parts)) and not is_range
    return len(parts) > 1 and (are_numbers or 2 * len(set(parts)) <= len(parts) or set(parts) <= set(classes))


def _way(renaming: Renaming) -> tuple[str, dict[str, Any]]:
    pairs = sorted(renaming.items())
    words = ", ".join(f"{quoted(old)} means {quoted(new)}" for old, new in pairs[:3])
    rename = tuple(f"{old}={new}" for old, new in pairs)
    return words + (" and so on" if len(pairs) > 3 else ""), {"rename": rename}


def _by_spelling(truth: Column, predicted: Column) -> Renaming:
    """Predicted labels that are never true, yet are a true label's plural, or differ in punctuation."""

    def stem(name: str) -> str:
        return re.sub(r"(?<=\w\w)(ies|es|s|y|e)$", "", re.sub(r"(?<=\w\w)[\W_]+", "", name)) or name

    stems = {stem(name): name for name in sorted(truth.labels) if not re.search(r"\d", name)}
    unused = sorted(truth.labels - predicted.labels - {""})[:20]
    renaming = {}
    for name in sorted(predicted.labels - truth.labels - {""})[:100]:
        # Short forms, such as "pos" for "positive" or "setosa" for "Iris-setosa".
        alike = [each for each in unused if _is_short_for(name, each) or _is_short_for(each, name)]
        if stem(name) in stems or len(alike) == 1:
            renaming[name] = stems.get(stem(name)) or alike[0]
    return renaming


def _is_short_for(short: str, name: str) -> bool:
    return (
        not short.lstrip("-").isdecimal() and re.search(rf"(?<![^\W_]){re.escape(short)}", name) is not None
    )


def _by_order(truth: Column, predicted: Column) -> Renaming:
    """As many labels on each side, but other ones: -1 and 1 beside 0 and 1, or numbers that are shifted."""
    true, said = ([fold(name) for name in labels.found_in(each)] for each in (truth, predicted))
    if true == said or not len(true) == len(said) > 1:
        return {}
    are_flags = tuple(true) in BINARY_PAIRS and tuple(said) in BINARY_PAIRS
    are_numbers = truth.are_numbers and predicted.are_numbers
    is_shifted = (
        are_numbers and len(set(np.unique(truth.values) - np.unique(predicted.values)[: len(true)])) == 1
    )
    is_two_codes = len(true) == 2 and len(truth) > 9
    pairs = zip(said, true, strict=True) if are_flags or are_numbers else _others_paired(said, true)
    return {old: new for old, new in pairs if old != new} if are_flags or is_shifted or is_two_codes else {}


def _others_paired(said: list[str], true: list[str]) -> list[tuple[str, str]]:
    """The one label on each side that the other lacks."""
    rest = [name for name in said if name not in true], [name for name in true if name not in said]
    return list(zip(*rest, strict=True)) if len(rest[0]) == 1 else []


def _by_agreement(truth: Column, predicted: Column) -> Renaming:
    """The renaming under which most rows agree, if it does far better than luck would, as with clusters."""
    texts = ([fold(unwrapped(text)) for text in each.spread(2000)[:]] for each in (predicted, truth))
    pairs = Counter(pair for pair in zip(*texts, strict=True) if all(pair))
    best: Renaming = {}
    for (said, true), _ in pairs.most_common():
        if said not in best and true not in best.values():
            best[said] = true
    count, right = pairs.total(), sum(rows for (said, true), rows in pairs.items() if said == true)
    agreeing = sum(pairs[pair] for pair in best.items())
    is_no_luck = agreeing - right >= 3 * np.sqrt(count) and count >= 5 * len(best)
    changes = {said: true for said, true in best.items() if said != true}
    # A label that is often predicted and never true may be one that is often true and never predicted.
    strays = {a: b for a, b in changes.items() if a not in truth.labels and b not in predicted.labels}
    if (is_no_luck and 2 * agreeing >= max(count, 4 * right)) or (strays == best and not truth.are_numbers):
        return changes
    return {said: true for said, true in strays.items() if pairs[said, true] >= 3}

"""Standard-library Python that repeats a board's arithmetic, and the report that it prints."""

import json
import math
from collections.abc import Mapping

from explainer.decision import winner
from explainer.views.scores.state import ScoresState

_FUNCTIONS = """\
def softmax(logits, temperature):
    largest = max(logits)  # subtracting it keeps exp from overflowing
    exponentials = [math.exp((z - largest) / temperature) for z in logits]
    return [value / sum(exponentials) for value in exponentials]


def argmax(values):
    return values.index(max(values))  # the first of any tied values


def report(logits):
    shares = softmax(logits, TEMPERATURE)
    index = argmax(logits)  # rounding can tie the shares of unequal logits
    return {
        "index": index,
        "label": LABELS[index],
        "share": round(shares[index], 6),
        "same_as_logit_argmax": argmax(shares) == index,
        "correct": None if REFERENCE is None else LABELS[index] == REFERENCE,
    }
"""
_PRINTING = "print(json.dumps({name: report(z) for name, z in SETS.items()}, indent=2))\n"


def report(boards: Mapping[str, ScoresState]) -> str:
    """The JSON that `script` prints, worked out by this package."""
    fields = {}
    for name, board in boards.items():
        decision = board.decide()
        fields[name] = {
            "index": decision.index,
            "label": decision.label,
            "share": round(decision.share, 6),
            "same_as_logit_argmax": int(winner(decision.shares[: len(board.eligible_logits)]))
            == decision.index,
            "correct": decision.correct,
        }
    return json.dumps(fields, indent=2)


def script(boards: Mapping[str, ScoresState]) -> str:
    """The boards must share their labels, reference and temperature."""
    return "\n\n".join(_cells(boards))


def notebook(boards: Mapping[str, ScoresState]) -> str:
    cells: list[dict[str, object]] = [
        {
            "cell_type": "code",
            "id": f"cell-{number}",
            "metadata": {},
            "execution_count": None,
            "outputs": [],
            "source": source.rstrip(),
        }
        for number, source in enumerate(_cells(boards))
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}, indent=1
    )


def _cells(boards: Mapping[str, ScoresState]) -> list[str]:
    first = next(iter(boards.values()))
    sets = "".join(
        f"    {name!r}: [{', '.join(map(_literal, board.logits))}],\n" for name, board in boards.items()
    )
    # repr() writes a label as a string literal, whatever quotes or line breaks it holds.
    inputs = (
        "import json\nimport math\n\n"
        f"LABELS = {list(first.labels)!r}\n"
        f"REFERENCE = {first.reference!r}  # supplied, never computed\n"
        f"TEMPERATURE = {first.temperature!r}\n"
        f"SETS = {{\n{sets}}}\n"
    )
    functions = _FUNCTIONS
    if first.others:  # The last entry is no class, so it cannot win.
        functions = functions.replace("argmax(logits)", "argmax(logits[:-1])")
        functions = functions.replace("argmax(shares)", "argmax(shares[:-1])")
    return [inputs, functions, _PRINTING]


def _literal(logit: float) -> str:
    return "-math.inf" if logit == -math.inf else repr(logit)

"""The board's arithmetic, step by step, and the shortcuts that go wrong."""

import math
import re

import numpy as np

from explainer.decision import below_maximum
from explainer.links import number_text
from explainer.views.common.blocks import Block, columns, heading, number_table, prose, tag
from explainer.views.scores.arithmetic import divided_by_sum, loss, naive_softmax
from explainer.views.scores.state import Board
from explainer.wording import fixed, percent

OVERFLOWING_CONSTANT = 1000


def working_tab(board: Board) -> list[Block]:
    decision = board.decide()
    exponents = below_maximum(board.logits, board.temperature)
    exponentials = np.exp(exponents)
    total = fixed(exponentials.sum(), 4)
    rows = [
        [
            label,
            f"{_exponent_formula(board, logit)} = {_worked_out(exponent)}",
            f"exp({_worked_out(exponent)}) ≈ {fixed(exponential, 4)}",
            f"{fixed(exponential, 4)} ÷ {total} ≈ {percent(share)}",
        ]
        for label, logit, exponent, exponential, share in zip(
            board.labels, board.logits, exponents, exponentials, decision.shares, strict=True
        )
    ]
    first_step = "1. Subtract the maximum" + ("" if board.temperature == 1 else ", divide by T")
    headings = ["Label", first_step, "2. Exponentiate", "4. Divide by the sum"]
    table = number_table("Softmax, step by step", headings, [*rows, ["3. Sum", "", total, ""]])
    steps = [tag("li", tag("b", name), tag("span", text)) for name, text in _last_steps(board)]
    return [
        columns([table], [tag("ol", *steps, class_="steps", start=5)]),
        prose(
            "Subtracting the maximum scales every exponential alike, so the shares stay the same. "
            "A share is not yet a probability of being right: softmax always hands out 100%, "
            "however poor the scores. Only a count against true labels can tell how far to trust it."
        ),
    ]


def shortcuts_tab(board: Board) -> list[Block]:
    return [columns(_dividing_by_the_plain_sum(board), _not_subtracting_the_maximum(board))]


def _dividing_by_the_plain_sum(board: Board) -> list[Block]:
    total = _worked_out(sum(board.logits))
    rows = [
        [label, f"{_exact(logit)} ÷ {total} = {_loose_percent(fraction)}", percent(share)]
        for label, logit, fraction, share in zip(
            board.labels, board.logits, divided_by_sum(board), board.decide().shares, strict=True
        )
    ]
    return [
        heading("Why not divide by the plain sum?"),
        number_table("Dividing by the plain sum", ["Label", "logit ÷ sum of logits", "Softmax"], rows),
        prose(
            "Logits of both signs give a negative “share”, a negative sum reverses the order, and a sum of 0 "
            "gives nothing at all. Exponentials are always positive and keep the order."
        ),
    ]


def _not_subtracting_the_maximum(board: Board) -> list[Block]:
    raised = board.shifted(OVERFLOWING_CONSTANT)
    exponentials, naive_shares = naive_softmax(raised)
    rows = [
        [label, _worked_out(logit), f"{exponential:.3g}", _loose_percent(naive), percent(stable)]
        for label, logit, exponential, naive, stable in zip(
            board.labels, raised.logits, exponentials, naive_shares, raised.decide().shares, strict=True
        )
    ]
    headings = ["Label", "z", "exp(z)" if board.temperature == 1 else "exp(z / T)", "Naive", "Stable"]
    return [
        heading(f"Why subtract the maximum? Add {OVERFLOWING_CONSTANT} to every logit"),
        number_table("The naive formula at large logits", headings, rows),
        prose(
            "The largest number a computer's float holds is about exp(709). Past it comes inf, and inf ÷ inf "
            "is undefined. With the maximum subtracted, no exponent is above 0."
        ),
    ]


def _last_steps(board: Board) -> list[tuple[str, str]]:
    decision = board.decide()
    tie = (
        f": positions {', '.join(map(str, decision.tied))} tie, and the first wins"
        if decision.tied[1:]
        else ""
    )
    steps = [
        ("Argmax", f"argmax([{', '.join(map(_exact, board.logits))}]) = {decision.index}{tie}"),
        ("Look up", f"labels[{decision.index}] = “{decision.label}”"),
    ]
    cross_entropy = loss(board)
    if board.reference is None or cross_entropy is None:
        return [*steps, ("Compare", "choose a reference to get a verdict and a loss")]
    relation, outcome = ("=", "✓ right") if decision.correct else ("≠", "✕ wrong")
    share = decision.shares[board.labels.index(board.reference)]
    share_text = f"{share:.4g}" if share > 0 or math.isinf(cross_entropy) else "too small to store"
    return [
        *steps,
        ("Compare", f"“{decision.label}” {relation} the reference “{board.reference}”: {outcome}"),
        ("Loss", f"−ln(the reference's share) = −ln({share_text}) ≈ {fixed(cross_entropy, 3)}"),
    ]


def _exponent_formula(board: Board, logit: float) -> str:
    maximum = max(board.logits)
    difference = f"{_exact(logit)} − " + (f"({_exact(maximum)})" if maximum < 0 else _exact(maximum))
    return difference if board.temperature == 1 else f"({difference}) ÷ {_exact(board.temperature)}"


def _exact(value: float) -> str:
    """As it was typed. A model's logit has too many decimals to read, so dots stand for the rest."""
    return re.sub(r"(\.\d{4})\d+", r"\1…", number_text(value)).replace("-", "−").replace("inf", "∞")


def _worked_out(value: float) -> str:
    """Without the noise of binary arithmetic: 0.4 − 2.1 is −1.7."""
    return _exact(round(float(value), 10) + 0.0)


def _loose_percent(fraction: float) -> str:
    """A percentage of something that may be no share at all."""
    return f"{fixed(100 * float(fraction), 1)}%" if math.isfinite(fraction) else "undefined"

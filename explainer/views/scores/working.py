"""The board's arithmetic, step by step, and the shortcuts that go wrong."""

import math
import re

from explainer.links import number_text
from explainer.number_format import fixed, percent
from explainer.views.common.blocks import Block, columns, heading, number_table, prose, tag
from explainer.views.scores.arithmetic import (
    divided_by_sum,
    exponential_places,
    loss,
    naive_softmax,
    readable_exponentials,
    true_share_text,
)
from explainer.views.scores.state import ScoresState

OVERFLOWING_CONSTANT = 1000


def working_tab(board: ScoresState) -> list[Block]:
    """The same numbers as the board, with every operation written out."""
    exponentials, shifted = readable_exponentials(board)
    places, total_places = exponential_places(board)
    total = fixed(exponentials.sum(), total_places)
    rows = [
        [
            label,
            tag(
                "span", "e", tag("sup", _exponent(board, logit, shifted)), f" ≈ {fixed(exponential, places)}"
            ),
            f"{fixed(exponential, places)} ÷ {total} ≈ {percent(share)}",
        ]
        for label, logit, exponential, share in zip(
            board.labels, board.logits, exponentials, board.decide().shares, strict=True
        )
    ]
    headings = ["Class", "1. Raise e = 2.718… to the logit", "3. Divide by the sum"]
    table = number_table("Softmax, step by step", headings, [*rows, ["2. Add them up", total, ""]])
    steps = [tag("li", tag("b", name), tag("span", text)) for name, text in _last_steps(board)]
    return [
        columns([table], [tag("ol", *steps, class_="steps", start=4)]),
        prose(
            "These logits are far from 0, so the largest is subtracted first. That scales every "
            "exponential alike, and the shares stay the same. "
            if shifted
            else None,
            "A share is not yet a chance of being right: softmax always hands out 100%, "
            "however poor the logits. Only a count against true classes can tell how far to trust it.",
        ),
    ]


def shortcuts_tab(board: ScoresState) -> list[Block]:
    return [columns(_dividing_by_the_plain_sum(board), _not_subtracting_the_maximum(board))]


def _dividing_by_the_plain_sum(board: ScoresState) -> list[Block]:
    total = sum(board.logits)
    divided = "{} ÷ {} ≈ {}" if math.isfinite(total) else "the sum is not finite"
    rows = [
        [label, divided.format(_exact(logit), _worked_out(total), _loose_percent(fraction)), percent(share)]
        for label, logit, fraction, share in zip(
            board.labels, board.logits, divided_by_sum(board), board.decide().shares, strict=True
        )
    ]
    return [
        heading("Why not divide by the plain sum?"),
        number_table("Dividing by the plain sum", ["Class", "logit ÷ sum of logits", "Softmax"], rows),
        prose(
            "Logits of both signs give a negative “share”, a negative sum reverses the order, and a sum of 0 "
            "gives nothing at all. Exponentials are always positive and keep the order."
        ),
    ]


def _not_subtracting_the_maximum(board: ScoresState) -> list[Block]:
    raised = board.shifted(OVERFLOWING_CONSTANT)
    exponentials, naive_shares = naive_softmax(raised)
    rows = [
        [label, _worked_out(logit), f"{exponential:.3g}", _loose_percent(naive), percent(stable)]
        for label, logit, exponential, naive, stable in zip(
            board.labels, raised.logits, exponentials, naive_shares, raised.decide().shares, strict=True
        )
    ]
    headings = ["Class", "z", "exp(z)" if board.temperature == 1 else "exp(z / T)", "Naive", "Stable"]
    return [
        heading(f"Why subtract the maximum? Add {OVERFLOWING_CONSTANT} to every logit"),
        number_table("The naive formula at large logits", headings, rows),
        prose(
            "The largest number a computer's float holds is about exp(709). Past it comes inf, and inf ÷ inf "
            "is undefined. With the maximum subtracted, no exponent is above 0."
        ),
    ]


def _last_steps(board: ScoresState) -> list[tuple[str, str]]:
    decision = board.decide()
    largest = f"argmax([{', '.join(map(_exact, board.eligible_logits))}]) = {decision.index}, counting from 0"
    if decision.tied[1:]:
        largest += f": places {', '.join(map(str, decision.tied))} tie, and the first wins"
    steps = [("Find the largest logit", largest), ("Predicted class", f"“{decision.label}”")]
    exact_loss = loss(board)
    if exact_loss is None:
        return [*steps, ("Compare", "choose a true class to get a verdict and a loss")]
    relation, outcome = ("=", "✓ right") if decision.correct else ("≠", "✕ wrong")
    return [
        *steps,
        ("Compare", f"“{decision.label}” {relation} the true class “{board.reference}”: {outcome}"),
        ("Loss", f"−ln(the true class’s share) = −ln({true_share_text(board)}) ≈ {fixed(exact_loss, 3)}"),
    ]


def _exponent(board: ScoresState, logit: float, shifted: bool) -> str:
    text, maximum = _exact(logit), max(board.logits)
    if shifted:
        text = f"({text} + {_exact(-maximum)})" if maximum < 0 else f"({text} − {_exact(maximum)})"
    return text if board.temperature == 1 else f"{text} ÷ {_exact(board.temperature)}"


def _exact(value: float) -> str:
    """As it was typed. A model's logit has too many decimals to read, so dots stand for the rest."""
    return re.sub(r"(\.\d{4})\d+", r"\1…", number_text(value)).replace("-", "−").replace("inf", "∞")


def _worked_out(value: float) -> str:
    """Without the noise of binary arithmetic: 0.4 − 2.1 is −1.7."""
    return _exact(round(float(value), 10) + 0.0)


def _loose_percent(fraction: float) -> str:
    """A percentage of something that may be no share at all."""
    return f"{fixed(100 * float(fraction), 1)}%" if math.isfinite(fraction) else "undefined"

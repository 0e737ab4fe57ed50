"""Two closer looks at the arithmetic: the sigmoid as a softmax, and the whole sum at 5×5."""

import numpy as np

from explainer.decision import below_maximum, softmax
from explainer.links import href
from explainer.number_format import fixed, percent
from explainer.pictures.preparing import SIDES
from explainer.views.common.blocks import Block, button, go, notice, number_table, prose, row
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.weighing import PLACES, written_terms
from explainer.views.scores.state import ScoresState

_SMALLEST = min(SIDES)
_LARGEST_READABLE_LOGIT = 12


def sigmoid_tab(state: PicturesState) -> list[Block]:
    subject = state.subject
    chosen, answer, classes = subject.chosen, subject.answer, subject.model.labels
    logits = (0.0, answer.logit)
    is_huge = answer.logit > _LARGEST_READABLE_LOGIT
    powers = np.exp(below_maximum(logits) if is_huge else logits)
    total = fixed(powers.sum(), PLACES)
    rows = [
        [
            name,
            fixed(logit, PLACES),
            fixed(power, PLACES),
            f"{fixed(power, PLACES)} ÷ {total} ≈ {percent(share)}",
        ]
        for name, logit, power, share in zip(classes, logits, powers, softmax(logits), strict=True)
    ]
    formula = f"1 ÷ (1 + exp({fixed(-answer.logit, PLACES)})) ≈ {percent(answer.human_share)}"
    headings = ["Class", "Logit", "exp(logit − z)" if is_huge else "exp(logit)", "Share"]
    board = ScoresState(logits, classes, subject.picture.true_class)
    last = go(href("", board.to_link()), f"Open [0, {fixed(answer.logit, PLACES)}] on Scores")
    if chosen.threshold:  # Scores has none, so it could give another verdict
        last = prose("Your threshold changes which class is predicted, but not these shares.")
    return [
        prose(
            f"{chosen.title} has one logit, z, for two classes. Give horse a logit of 0 and human a logit of "
            "z, and softmax gives the sigmoid: exp(z) ÷ (1 + exp(z)). Courses call this logistic regression."
        ),
        number_table("The sigmoid as a softmax", headings, [*rows, ["sigmoid(z)", "", "", formula]]),
        last,
    ]


def whole_sum_tab(state: PicturesState) -> list[Block]:
    subject = state.subject
    model, title = subject.model, subject.chosen.title
    if model.side != _SMALLEST:
        switch = {"do": "model", "model": "pixels", "side": _SMALLEST}
        return [
            notice(
                f"{title} adds up {len(model.weights):,} terms, too many to list. The built-in 5×5 model has "
                "75. It is another model, with weights of its own, so its verdict can differ."
            ),
            row(button("Switch to the built-in 5×5 model", switch)),
        ]
    inputs = subject.explanation.inputs
    bias, *products = written_terms(np.cumsum([*model.bias, *model.contributions(inputs)[:, 0]]))
    terms = [
        f"{fixed(value, PLACES)} × {fixed(weight, PLACES)} ≈ {fixed(product, PLACES)}"
        for value, weight, product in zip(
            inputs.tolist(), model.weights[:, 0].tolist(), products, strict=True
        )
    ]
    by_pixel = np.reshape(products, (-1, 3)).sum(axis=1)
    rows = [["bias", "", "", "", fixed(bias, PLACES), fixed(bias, PLACES)]]
    for pixel, (own, so_far) in enumerate(zip(by_pixel, bias + by_pixel.cumsum(), strict=True)):
        name = f"row {pixel // _SMALLEST}, column {pixel % _SMALLEST}"
        rows.append([name, *terms[3 * pixel : 3 * pixel + 3], fixed(own, PLACES), fixed(so_far, PLACES)])
    rows.append(["logit z", "", "", "", "", fixed(subject.answer.logit, PLACES)])
    return [
        prose(f"{title} starts from its bias and adds input × weight for each colour of each pixel."),
        number_table("The whole sum", ["Pixel", "Red", "Green", "Blue", "Adds", "Sum so far"], rows),
    ]

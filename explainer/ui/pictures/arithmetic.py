"""Two closer looks at the arithmetic: the sigmoid as a softmax, and the whole sum at 5×5."""

import numpy as np
import streamlit as st

from explainer.decision import softmax
from explainer.inspection.state import Inspection
from explainer.inspection.weighing import pixel_inputs, weigh_pixels
from explainer.links import href
from explainer.pictures.preparing import SIDES
from explainer.scores.board import Board
from explainer.ui.notices import anchor, prose
from explainer.ui.pictures.feature_maps import shows_features, weigh_features
from explainer.ui.pictures.subject import subject_of
from explainer.ui.state import Held
from explainer.ui.tables import number_table
from explainer.wording import fixed, percent

_SMALLEST = min(SIDES)


def sigmoid_view(inspection: Inspection) -> None:
    subject = subject_of(inspection)
    labels, uses_features = subject.model.labels, shows_features(inspection)
    weighing = weigh_features(subject) if uses_features else weigh_pixels(subject.model, subject.altered)
    logits = (0.0, weighing.logit)
    prose(
        f"The {'features' if uses_features else 'pixel'} model has one logit, z, and two labels. Give horse "
        "a logit of 0 and human a logit of z, and softmax gives the sigmoid: exp(z) ÷ (1 + exp(z))."
    )
    with np.errstate(over="ignore"):
        exponentials = np.exp(logits)
    rows = [
        [
            label,
            fixed(logit, 3),
            fixed(power, 3),
            f"{fixed(power, 3)} ÷ {fixed(exponentials.sum(), 3)} ≈ {percent(share)}",
        ]
        for label, logit, power, share in zip(labels, logits, exponentials, softmax(logits), strict=True)
    ]
    rows.append(
        [
            "sigmoid(z)",
            "",
            "",
            f"1 ÷ (1 + exp({fixed(-weighing.logit, 3)})) ≈ {percent(weighing.human_share)}",
        ]
    )
    number_table("The sigmoid as a softmax", ["Label", "Logit", "Exponential", "Share"], rows)
    board = Board(logits, labels, inspection.place.label if inspection.place else None)
    st.html(anchor(f"Open [0, {fixed(weighing.logit, 3)}] on Scores", href("", board.to_link())))


def whole_sum_view(state: Held[Inspection]) -> None:
    subject = subject_of(state.value)
    model = subject.model
    if model.side != _SMALLEST:
        prose(f"At {model.side}×{model.side} the sum has {len(model.weights):,} terms. At 5×5 it has 75.")
        st.button("Switch to 5×5", on_click=lambda: state.update(side=_SMALLEST, model="pixels"))
        return
    inputs = pixel_inputs(model, subject.altered)
    products = model.evidence(inputs)[:, 0]
    terms = [
        f"{fixed(value, 3)} × {fixed(weight, 3)} = {fixed(product, 3)}"
        for value, weight, product in zip(
            inputs.tolist(), model.weights[:, 0].tolist(), products, strict=True
        )
    ]
    by_pixel = products.reshape(-1, 3).sum(axis=1)
    rows = [
        [
            f"row {pixel // _SMALLEST}, column {pixel % _SMALLEST}",
            *terms[3 * pixel : 3 * pixel + 3],
            fixed(own, 3),
            fixed(so_far, 3),
        ]
        for pixel, (own, so_far) in enumerate(zip(by_pixel, by_pixel.cumsum(), strict=True))
    ]
    weighing = weigh_pixels(model, subject.altered)
    rows.append(["bias", "", "", "", fixed(weighing.bias, 3), f"z = {fixed(weighing.logit, 3)}"])
    prose("Every term is input × weight. The numbers are rounded for the page and added at full precision.")
    number_table("The whole sum", ["Pixel", "Red", "Green", "Blue", "Evidence", "Sum so far"], rows)

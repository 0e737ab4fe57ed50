"""The training pictures that pushed this verdict most."""

from dataclasses import replace

import numpy as np

from explainer.decision import Floats
from explainer.links import href
from explainer.models.influence import pushes
from explainer.number_format import fixed
from explainer.pictures.alterations import Alteration
from explainer.views.common.blocks import Block, button, columns, go, notice, prose, row, tag
from explainer.views.common.host import heavy_work
from explainer.views.pictures.gallery import thumbnail_of
from explainer.views.pictures.names import Place
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.weighing import PLACES, written_terms

_SHOWN = 6


def influence_tab(state: PicturesState) -> list[Block]:
    subject = state.subject
    if subject.model.kind == "features":
        switch = button("Switch to the pixel model", {"do": "model", "model": "pixels", "side": state.side})
        return [notice("Only a pixel model's weights are made of training pictures."), row(switch)]
    with heavy_work("Comparing with every training picture"):
        each = pushes(subject.model, subject.explanation.inputs)
    if each is None:
        return [
            notice("The pictures that this model learned from are not here. See “The data set”."),
            go(href("training", {}), "Or train a model of your own, and use it on Pictures"),
        ]
    totals = (each[each > 0].sum(), each.sum(), subject.answer.logit)
    toward_human, toward_horse, rest = (fixed(term, PLACES) for term in written_terms(totals))
    in_order = np.argsort(each)
    for_horse, for_human = in_order[each[in_order] < 0], in_order[each[in_order] > 0][::-1]
    return [
        prose(
            f"Training builds the weights out of the training pictures, and {np.count_nonzero(each):,} of "
            f"them push this logit: {toward_human} in all toward human and {toward_horse} toward horse. The "
            f"bias and the starting weights add {rest}, which makes {fixed(subject.answer.logit, PLACES)}. A "
            "picture pushes toward its true class when its pixels resemble these, and the other way when "
            "they are opposite, dark against light."
        ),
        columns(
            _cards(state, "horse", for_horse[:_SHOWN].tolist(), each),
            _cards(state, "human", for_human[:_SHOWN].tolist(), each),
        ),
    ]


def _push_text(push: float) -> str:
    """A picture that is listed as pushing must not read 0.00."""
    return fixed(push, 2 if abs(push) >= 0.005 else PLACES)


def _cards(state: PicturesState, toward: str, indices: list[int], each: Floats) -> list[Block]:
    def card(index: int) -> Block:
        place = Place(state.subject.model.about["trained_on"], "train", index)
        link = href("pictures", replace(state, picture=str(place), alteration=Alteration()).to_link())
        picture = tag("img", src=thumbnail_of(str(place)), alt=place.title)
        return go(link, picture, _push_text(each[index]), tag("small", f"a {place.true_class}"))

    title = tag("b", f"Most toward {toward}", class_=toward)
    return [title, tag("div", *map(card, indices), class_="picture-cards")]

"""The training pictures that pushed this verdict most."""

from dataclasses import replace
from functools import lru_cache
from html import escape

import numpy as np
import streamlit as st

from explainer.decision import Floats
from explainer.inspection.names import Place, named_picture
from explainer.inspection.state import Inspection
from explainer.inspection.weighing import pixel_inputs, weigh_pixels
from explainer.links import href
from explainer.models.influence import pushes
from explainer.pictures.alterations import Alteration
from explainer.ui.media import data_uri, jpeg, thumbnail
from explainer.ui.notices import anchor, notice, prose
from explainer.ui.pictures.subject import subject_of
from explainer.ui.work import heavy_work
from explainer.wording import fixed

_SHOWN = 6


def influence_view(inspection: Inspection) -> None:
    subject = subject_of(inspection)
    model = subject.model
    with heavy_work("Comparing with every training picture"):
        each = pushes(model, pixel_inputs(model, subject.altered))
    if each is None:
        notice("The pictures that this model learned from are not here. Get them under “The data set”.")
        st.html(anchor("Or train a model of your own, and use it on Pictures", href("training", {})))
        return
    logit = weigh_pixels(model, subject.altered).logit
    toward_human, toward_horse = each[each > 0].sum(), each[each < 0].sum()
    prose(
        "Training builds the weights out of the training pictures, so the pixel model's logit splits into "
        f"one push from each of the {len(each):,}: {fixed(toward_human)} toward human and "
        f"{fixed(toward_horse)} toward horse. The bias and the starting weights add "
        f"{fixed(logit - each.sum())}, which makes about {fixed(logit)}. A picture pushes toward its own "
        "label when its pixels resemble these, and the other way when they are opposite, dark against light."
    )
    strongest = np.argsort(each)
    sides = (("horse", strongest[:_SHOWN]), ("human", strongest[::-1][:_SHOWN]))
    for column, (label, indices) in zip(st.columns(2, gap="large"), sides, strict=True):
        places = [Place(model.about["trained_on"], "train", int(index)) for index in indices]
        cards = "".join(_card(inspection, place, each) for place in places)
        column.html(
            f'<p><b class="{label}">Most toward {label}</b></p><div class="picture-cards">{cards}</div>'
        )


def _card(inspection: Inspection, place: Place, each: Floats) -> str:
    link = href("pictures", replace(inspection, picture=str(place), alteration=Alteration()).to_link())
    return (
        f'<a class="go" href="{escape(link)}"><img src="{_thumbnail_uri(str(place))}" alt="{place.title}">'
        f"{fixed(each[place.index])}<small>a {place.label}</small></a>"
    )


@lru_cache(maxsize=256)
def _thumbnail_uri(name: str) -> str:
    return data_uri(jpeg(thumbnail(named_picture(name))), "image/jpeg")

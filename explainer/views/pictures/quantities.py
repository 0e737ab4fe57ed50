"""The quantities that can be read off a picture's sum."""

from explainer.pictures.sets import LABELS
from explainer.views.common.quantities import Quantities, a_count, a_number, a_share, a_text
from explainer.views.pictures.state import PicturesState


def quantities(state: PicturesState) -> Quantities:
    return {
        "picture": a_text(lambda: state.picture, (state.picture,)),
        "inputs": a_count(lambda: len(state.subject.model.weights)),
        "evidence": a_number(lambda: state.subject.answer.evidence),
        "bias": a_number(lambda: state.subject.answer.bias),
        "logit": a_number(lambda: state.subject.answer.logit),
        "label": a_text(lambda: state.subject.answer.predicted, LABELS),
        "share": a_share(lambda: 0.5 + abs(state.subject.answer.human_share - 0.5)),
        "human_share": a_share(lambda: state.subject.answer.human_share),
        "horse_share": a_share(lambda: 1 - state.subject.answer.human_share),
        "test_accuracy": a_share(lambda: state.subject.model.about["test_accuracy"]),
    }

"""The words that a beginner does not know. A lesson explains one by setting it in bold."""

import re

from explainer.views.lesson.lesson import BUILT_IN
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.markup import PLACEHOLDER

_STEPS = read_lesson(BUILT_IN).steps
ROUTES = {
    "whole": [step for step in _STEPS if not step.extra],
    "short": [step for step in _STEPS if step.short],
}
_COUNTED = "logit share model weight pixel error epoch feature input step filter slope gradient"
_UNCOUNTED = "softmax sigmoid bias one-hot accuracy loss rate training threshold temperature overfitting"
# Each term, and how it may be spelled.
TERMS = {
    **{term: rf"{term}s?" for term in (*_COUNTED.split(), "test picture", "hidden unit")},
    **{term: term for term in (*_UNCOUNTED.split(), "predicted class", "true class", "cross-entropy")},
    "class": "class(?:es)?",
    "exponential": r"exponentials?|e\^\w?|ez",
    "natural logarithm": "(?:natural )?logarithm|ln",
}


def unexplained_in(text, known):
    text = PLACEHOLDER.sub("", text)
    return [
        term
        for term, spelling in TERMS.items()
        if re.search(rf"\b(?:{spelling})\b", text, re.IGNORECASE)
        and not re.search(rf"\*\*(?:{spelling})\*\*", known, re.IGNORECASE)
    ]

"""The words that people put at the top of their columns."""

import re
import unicodedata
from enum import Enum, auto


class Meaning(Enum):
    TRUE = auto()  # certainly the truth
    LABEL = auto()  # the truth, unless another column says that it is
    PREDICTED = auto()
    SCORE = auto()
    CONFIDENCE = auto()
    WEIGHT = auto()
    ID = auto()
    COUNT = auto()  # a flag or a whole number that is often saved beside scores
    MEASURE = auto()  # any other such number


_KIND = "(?:label|class|category|target|value|y)(?:e?s)?(?:id|idx|index|name|number)?"
_OF_KIND = f"(?:{_KIND}|id|idx|index|name)?"
_THING = "(?:row|sample|example|image|img|picture|item|record|case|patient|subject|user|file|doc|test)"
_TRUE = "y?true|truth|groundtruth|gt|actuals?|gold|expected|observed|reference|y(?:test|val|valid|train)"
_PREDICTED = "y?(?:test|val)?pred(?:s|icted|ictions?|ict)?|yhat|guess|outputs?|argmax|top1"
_SCORE = "y?(?:pred(?:icted)?)?(?:scores?|logits?|prob(?:s|as?|ability|abilities)?)|p|share|softmax|sigmoid"
_WHOLE_HEADERS = {
    Meaning.TRUE: f"(?:{_TRUE}){_OF_KIND}|(?:correct|real|test|val){_KIND}|{_KIND}true",
    Meaning.LABEL: "(?:label|class|category|target|y)s?(?:id|idx|index|name|number)?|classlabels?",
    Meaning.PREDICTED: f"(?:{_PREDICTED}){_OF_KIND}|{_KIND}pred(?:icted)?",
    Meaning.SCORE: _SCORE,
    Meaning.CONFIDENCE: f"(?:pred)?conf(?:idences?)?(?:score)?|certainty|(?:max|top)(?:{_SCORE})",
    Meaning.WEIGHT: "sampleweights?",
    Meaning.ID: f"{_THING}?(?:id|idx|index|name|no|nr|num|number|path|key)s?|"
    f"{_THING}|unnamed\\d+|uu?id|level0",
    Meaning.COUNT: "(?:is)?(?:correct|right|wrong)|match|hit|ok|"
    "fold|split|epoch|step|seed|run|batch|rank|year",
    Meaning.MEASURE: "loss|entropy|margin|weight|age|date|time(?:stamp)?|(?:latency|duration)(?:ms|s)?|"
    "total|sum|max|accuracy",
}
_PATTERNS = {meaning: re.compile(pattern) for meaning, pattern in _WHOLE_HEADERS.items()}

_AFFIXES = {
    Meaning.TRUE: "y[ _]?true|true|truth|actual|target|label|gt|one[ _-]?hot",
    Meaning.SCORE: "y[ _]?(?:pred|prob|score)|pred(?:icted|ictions?|s)?|prob(?:ability|abilities|a|s)?|"
    "scores?|logits?|conf(?:idence)?|outputs?|share|p",
}
_AFFIX_SHAPES = (
    r"(?P<affix>{}) ?[(\[](?P<name>.+)[)\]]",
    r"(?P<affix>{})(?:: |[ _.:-]|(?=\d+$))(?P<name>.+)",
    r"(?P<name>.+?)[ _.-]\(?(?P<affix>{})\)?",
)

SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg|median|std|min|max|count|accuracy|overall)\b",
    re.IGNORECASE,
)

# Of two class names, these mark the one that a binary score is for.
POSITIVE_FOR = {"false": "true", "no": "yes", "n": "y", "negative": "positive", "neg": "pos"}


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal: case, spacing and "1.0" for "1" aside."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())
    whole = re.fullmatch(r"(-?)0*(\d+)(?:[.,]0*)?", plain)
    return whole[1] + whole[2] if whole else plain


def meaning(header: str) -> Meaning | None:
    if header == "#":
        return Meaning.ID
    if len(header) > 60:
        return None
    letters = re.sub(r"[\W_]", "", header.casefold())
    found = next((each for each, pattern in _PATTERNS.items() if pattern.fullmatch(letters)), None)
    return found or (Meaning.ID if re.search(r"[ _.-](?i:id|idx|index)$|[a-z]I[dD]$", header) else None)


def split_affix(header: str, kind: Meaning) -> tuple[str, str] | None:
    """("pred", "cat") from pred_cat, Pred Cat, pred(cat) or cat_pred."""
    for shape in _AFFIX_SHAPES:
        if found := re.fullmatch(shape.format(_AFFIXES[kind]), header, re.IGNORECASE | re.DOTALL):
            return fold(found["affix"]), found["name"].strip()
    return None

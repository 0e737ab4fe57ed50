"""The words that people put at the top of their columns. They are hints: the data outranks them."""

import re
import unicodedata
from enum import Enum, StrEnum, auto
from functools import lru_cache

from explainer.evaluation.reading.numbers import to_number


class Side(StrEnum):
    TRUE = "y_true"
    PREDICTED = "y_pred"


class Meaning(Enum):
    TRUE = auto()
    LABEL = auto()  # the truth, unless another column says that it is
    PREDICTED = auto()
    SCORE = auto()
    CONFIDENCE = auto()
    WEIGHT = auto()
    ID = auto()
    OTHER = auto()  # something that is often saved beside predictions


TRUTH, SHARE = (Meaning.TRUE, Meaning.LABEL), (Meaning.SCORE, Meaning.CONFIDENCE)
_KIND = "(?:label|class|classes|category|target|value|answer|y)s?(?:id|idx|index|name|number)?"
_OF_KIND = f"(?:{_KIND}|id|idx|index|name)?"
_THING = "(?:row|sample|example|image|img|picture|item|record|case|patient|subject|user|file|doc|test)"
_TRUE = "y?true|truth|groundtruth|gt|actuals?|gold|expected|obs(?:erved)?|reference"
_TRUE += "|real|original|y(?:test|val|valid|validation|train)"
_PREDICTED = "y?(?:test|val)?pred(?:s|icted|ictions?|ict)?|yhat|guess|scored|estimate|outputs?|argmax|top1"
_TRUE += "|tatsächliche?|réel(?:le)?|verdader[oa]"
_PREDICTED += "|vorhersage|prédite?|prédiction|predicción|predicho"
_SCORE = "y?(?:pred(?:icted)?)?(?:scores?|logits?|prob(?:s|as?|ability|abilities)?)|p|share|softmax|sigmoid"
_SCORE += "|decisionfunction"
# Where a header has several of these words, the first entry wins: pred_label is a prediction.
_WORDS = {
    Meaning.WEIGHT: "sampleweights?",
    Meaning.OTHER: "(?:is)?(?:correct|right|wrong)|match|hit|ok|error|fold|split|epoch|step|seed|run|batch|"
    "rank|year|loss|entropy|margin|weight|age|date|time(?:stamp)?|latency|duration|total|sum|max|accuracy",
    Meaning.CONFIDENCE: f"(?:pred)?conf(?:idences?)?(?:score)?|certainty|(?:max|top)(?:{_SCORE})|probmax",
    Meaning.SCORE: f"{_SCORE}|distances",
    Meaning.PREDICTED: f"(?:{_PREDICTED}){_OF_KIND}|{_KIND}pred(?:icted)?",
    Meaning.TRUE: f"(?:{_TRUE}){_OF_KIND}|(?:correct|real|test|val){_KIND}|{_KIND}true",
    Meaning.LABEL: "(?:label|class|category|target|y)s?(?:id|idx|index|name|number)?|classlabels?",
    Meaning.ID: f"{_THING}?(?:id|idx|index|name|no|nr|number|path|key)s?|{_THING}|unnamed\\d+|u?uid|level0",
}
_AFFIXES = {
    Meaning.TRUE: "y[ _]?true|true|truth|actual|target|label|gt|one[ _-]?hot",
    Meaning.SCORE: "y[ _]?(?:pred|prob|score)|pred(?:icted|ictions?|s)?|prob(?:ability|abilities|a|s)?|"
    "scores?|logits?|conf(?:idence)?|outputs?|share|p",
}
_AFFIX_SHAPES = (
    r"(?P<affix>{}) ?[(\[](?P<name>.+)[)\]]",
    r"\.?(?P<affix>{})(?:: |[ _.:-]|(?=\d+$))(?P<name>.+)",
    r"(?P<name>.+?)[ _.-]\(?(?P<affix>{})\)?",
)

_STATISTIC = "totals?|sum|summe|gesamt|mean|average|avg|median|std|min|max|count|accuracy|overall"
SUMMARY = re.compile(rf"(grand |sub)?({_STATISTIC})\b", re.IGNORECASE)
TALLY = re.compile(r"(correct|wrong|errors|score)\b", re.IGNORECASE)
MARGIN_NAME = re.compile(r"all|(grand )?total|sum", re.IGNORECASE)
COUNT = re.compile(r"counts?|cnt|freq(uency)?|n|size|total|num(ber)?( .*)?|0")
_RUN = "model|clf|classifier|net|network|arch|architecture|method|algorithm|checkpoint|epoch|seed|lr"
RUN = re.compile(rf"({_RUN})( ?name| ?id)?")
CLASS_LIST = re.compile(r"classes|categories|(class|target|label) ?names")
# What tools write where they have no label, and a spreadsheet's errors.
NO_LABEL = re.compile(r"|-100|-1|na|#?n/a|nan|<na>|null|none|(.*\W)?\?|#(div/0|value|ref|num)!")
# Of each pair of class names, a binary score is for the second.
BINARY_PAIRS = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y"), ("neg", "pos")]
BINARY_PAIRS += [("negative", "positive")]


@lru_cache(maxsize=5000)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal: "Cat." is "cat", and "1.0" is "1"."""
    if re.fullmatch(r"[-+]?\d\.\d+[eE][-+]\d\d|[−–]\d+|\(\d+\)|\d+-", text):  # -100, as spreadsheets write it
        text = f"{to_number(text, '.'):.15g}"
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())
    return re.sub(r"^(?:\+|(-?))0*(\d+)(?:[.,]0*)?$|(?<=[a-z])\.$", r"\1\2", plain) or text


def whole_meaning(header: str) -> Meaning | None:
    """What a header means when all of it is a known word, such as "True Label"."""
    letters = re.sub(r"[\W_]", "", header[:60].casefold())
    return next((each for each, words in _WORDS.items() if re.fullmatch(words, letters)), None)


@lru_cache(maxsize=5000)
def meaning(header: str) -> Meaning | None:
    """What a header means as a whole, or else by a word in it, as in "resnet_prediction"."""
    words = re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}|Id", header[:60]) + header[:60].split()
    found = {whole_meaning(word) for word in words}
    if re.match("true|actual|predicted", header, re.IGNORECASE):  # true_age_group is no stray age
        found.discard(Meaning.OTHER)
    return whole_meaning(header) or next((each for each in _WORDS if each in found), None)


def side_of(name: str) -> Side | None:
    """The side that a header, a key or a variable's name belongs to."""
    is_predicted = meaning(name) in (Meaning.PREDICTED, Meaning.SCORE)
    return Side.TRUE if meaning(name) in TRUTH else Side.PREDICTED if is_predicted else None


@lru_cache(maxsize=5000)
def split_affix(header: str, kind: Meaning) -> tuple[str, str]:
    """("pred", "cat") from pred_cat, Pred Cat, pred(cat) or cat_pred; ("", header) from any other."""
    for shape in _AFFIX_SHAPES:
        if found := re.fullmatch(shape.format(_AFFIXES[kind]), header, re.IGNORECASE | re.DOTALL):
            return fold(found["affix"]), found["name"].strip()
    return "", header

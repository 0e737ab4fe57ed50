"""Whether scores are logits, probabilities, percentages or distances, or may be no scores at all."""

import re

import numpy as np
from numpy.typing import NDArray

from explainer.evaluation import checks
from explainer.evaluation.reading.columns import SAMPLE, Column, Group
from explainer.evaluation.reading.results import ScoreKind, Undecided, quoted
from explainer.evaluation.reading.vocabulary import Meaning, split_affix
from explainer.evaluation.table import between_0_and_1, can_be_probabilities

_MANY = 10  # that this many logits all fall between 0 and 1 is far-fetched
_LOWER_IS_BETTER = re.compile(r"(?<![a-z])(dist(ance)?|loss(es)?|nll|cost|err(or)?|rank)s?(?![a-z])", re.I)


def kind_of(columns: Group, scores: NDArray, truth: NDArray, said: str | None) -> ScoreKind:
    """Of scores [n] or [n, classes]. `said` is the scale that the user chose, which settles any doubt."""
    word = (split_affix(columns[0].header, Meaning.SCORE)[0] or columns[0].title).lower()
    if said := said or ("logits" if "logit" in word else None):
        are_independent = said == "probabilities" and scores.ndim == 2 and not checks.are_shares(scores)
        return ScoreKind.INDEPENDENT if are_independent else ScoreKind(said)
    kind = _kind_of_lone_score(columns[0], word, scores) if scores.ndim == 1 else _kind_of_rows(scores)
    as_found = {"scale": "probabilities" if kind == ScoreKind.INDEPENDENT else kind.value}
    if scores.ndim == 1 and (doubt := _doubt(columns[0], scores, truth, kind)):
        question = f"{doubt} Are these {kind}, all for the same class?"
        raise Undecided(question, {f"Yes, they are {kind}": as_found})
    is_open = kind == ScoreKind.LOGITS or (kind == ScoreKind.INDEPENDENT and "prob" not in word)
    if is_open and scores.ndim == 2 and _lowest_may_win(columns, scores[:SAMPLE], truth[:SAMPLE]):
        ways = {"The lowest wins": {"scale": "distances"}, "The highest wins": as_found}
        raise Undecided("These look like distances or losses. Which score wins a row?", ways, is_choice=True)
    return kind


def _kind_of_rows(scores: NDArray) -> ScoreKind:
    if scores[:SAMPLE].min() < 0:  # which spares a large table the passes below
        return ScoreKind.LOGITS
    if checks.are_shares(scores):
        return ScoreKind.PROBABILITIES
    if can_be_probabilities(scores):
        return ScoreKind.INDEPENDENT
    return ScoreKind.PERCENTAGES if checks.are_shares(scores / 100) else ScoreKind.LOGITS


def _kind_of_lone_score(column: Column, word: str, scores: NDArray) -> ScoreKind:
    """This decides where the line between the two classes is, and so the accuracy."""
    is_headed = re.search("^p$|prob|sigmoid|percent", word) or column[0].endswith("%")
    are_fractions, could_be_percent = (between_0_and_1(scores / most).all() for most in (1, 100))
    if are_fractions and (is_headed or re.search("(?i)pred[_ ]", column.header) or len(scores) >= _MANY):
        return ScoreKind.PROBABILITIES
    if not scores.min() >= 0:
        return ScoreKind.LOGITS
    if could_be_percent and is_headed and scores.max() > 10:
        return ScoreKind.PERCENTAGES
    lines = {"probabilities": 0.5} if are_fractions else {"percentages": 50} if could_be_percent else {}
    ways = {f"{k.title()}: the line is at {at}": {"scale": k} for k, at in (lines | {"logits": 0}).items()}
    raise Undecided(f"No score in {quoted(column.title)} is negative. What are they?", ways, is_choice=True)


def _doubt(column: Column, scores: NDArray, truth: NDArray, kind: ScoreKind) -> str | None:
    """Why a lone column may be something other than the score of one class."""
    if kind != ScoreKind.LOGITS and scores.min() >= 0.5 > truth.min():
        return (
            "No score is below one half, like a prediction's confidence, so the true classes may be missing."
        )
    if kind == ScoreKind.LOGITS and scores.max() <= 0 < truth.max():
        return "No score is above 0, as with the logarithm of a probability."
    if re.search(r"(true|correct).?(class|label)|distance", column.header, re.I):
        return f"{quoted(column.title)} does not sound like the score of one fixed class."
    return None


def _lowest_may_win(columns: Group, top: NDArray, truth: NDArray) -> bool:
    """Whether the headers say so, or the lowest score is right more often than chance would explain."""
    lowest, highest = (top.argmin(axis=1) == truth).sum(), (top.argmax(axis=1) == truth).sum()
    is_far_better = top.min() >= 0 and lowest - highest >= 2 * np.sqrt(max(1, lowest + highest))
    return is_far_better or all(_LOWER_IS_BETTER.search(each.title) for each in columns)

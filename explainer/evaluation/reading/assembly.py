"""From columns with roles to a checked table."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.checks import Classes
from explainer.evaluation.reading import labels, limits
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import Column, RowNames, matrix_of
from explainer.evaluation.reading.results import ScoreKind, Undecided, listed, quoted
from explainer.evaluation.reading.roles import Roles
from explainer.evaluation.reading.vocabulary import BINARY_PAIRS, Meaning, fold, split_affix
from explainer.evaluation.table import PredictionTable, Scale, between_0_and_1, can_be_probabilities

# That this many logits all fall between 0 and 1 is far-fetched.
_TOO_MANY_FOR_CHANCE = 10


@dataclass
class Assembly:
    roles: Roles
    choices: Choices
    given_classes: tuple[str, ...]  # by the user, or by the file
    notes: list[str] = field(default_factory=list)
    score_kind: ScoreKind | None = None

    def table(self) -> PredictionTable:
        scores, predictions = self.roles[Role.SCORE], self.roles[Role.SCORE] or self.roles[Role.PREDICTED]
        limits.check_classes(max(len(self._truth), len(scores), len(self.given_classes)))
        try:
            if len(self._truth) > 1 or (self._truth[0].is_fractional and labels.are_numbers(self._truth[0])):
                are_names = not predictions[0].is_numeric
                values = np.zeros(len(predictions[0])) if are_names else matrix_of(predictions)
                checks.not_swapped(matrix_of(self._truth), values, labels.place_of(self._truth, "y_true"))
            if not scores:
                return self._from_labels(predictions[0])
            return self._from_scores(scores) if len(scores) > 1 else self._from_lone_score(scores[0])
        except checks.SwappedError as error:
            if self.choices.swap:
                raise
            self._ask(str(error), {"Swap truth and predictions": {"swap": True}})
        except checks.CountedFromOneError as error:
            if self.choices.first_class is not None:
                raise
            self._ask(str(error), {"The labels count from 1": {"first_class": 1}})

    @property
    def _truth(self) -> list[Column]:
        return self.roles[Role.TRUE]

    @property
    def _one_hot_names(self) -> list[str] | None:
        return labels.from_headers(self._truth, Meaning.TRUE, frozenset())

    @property
    def _row_names(self) -> RowNames | None:
        return RowNames(self.roles[Role.NAME][0]) if self.roles[Role.NAME] else None

    def _ask(self, text: str, ways: dict[str, dict[str, Any]]) -> NoReturn:
        raise Undecided(text, ways, needs_answer=len(ways) == 1)

    def _ask_order(self, text: str, names: list[str]) -> NoReturn:
        self._ask(text, {f"Their order is {listed(names)}": {"classes": tuple(names)}})

    def _from_scores(self, columns: list[Column]) -> PredictionTable:
        classes = labels.from_headers(columns, Meaning.SCORE, labels.true_names(self._truth))
        if self.given_classes:
            if len(self.given_classes) != len(columns):
                raise InputError(
                    f"There are {len(self.given_classes)} class names but {len(columns)} score columns. "
                    "Give one name a column."
                )
            if None not in (order := labels.positions(self.given_classes, classes or ())):
                columns = [columns[index] for index in order if index is not None]
        classes = list(self.given_classes) or self._classes_of_scores(classes, len(columns))
        truth, scores = self._true_classes(classes), matrix_of(columns)
        self.score_kind = self._stated_kind(columns[0], scores) or _kind_of_rows(scores)
        scores, scale = self._scaled(scores)
        place = labels.place_of(columns, "the scores")
        return PredictionTable.from_scores(classes, truth, scores, self._row_names, scale, place)

    def _classes_of_scores(self, headers: list[str] | None, count: int) -> list[str]:
        column = self._truth[0]
        if len(self._truth) > 1:
            is_unnamed = not headers or all(map(str.isdecimal, headers))
            if is_unnamed and (names := self._one_hot_names) and len(names) == count:
                self.notes.append(
                    f"The scores have no names, so they are taken in the order {listed(names)}."
                )
                return names
        elif not column.is_numeric and not column.labels & set(map(fold, headers or ())):
            found = labels.found_in(column)
            text = (
                f"The labels are names such as {quoted(found[0])}, but the {count} score columns have none "
                "of them. Give the class names in the order of the columns."
            )
            if len(found) != count:
                raise InputError(text)
            self._ask_order(text, found)
        return headers or [str(number + (self.choices.first_class or 0)) for number in range(count)]

    def _true_classes(self, classes: list[str]) -> Classes:
        if len(self._truth) > 1:
            return self._from_one_hot(classes)
        column, start = self._truth[0], self.choices.first_class
        truth, by_name = labels.to_classes(column, classes, start)
        if not by_name and classes[0] != str(start or 0):
            self.notes.append(
                f"The labels are class numbers: {start or 0} is {quoted(classes[0])}, and so on."
            )
        are_counted = not by_name or (classes[0] == "0" and not self.roles[Role.SCORE][0].header)
        if are_counted and start is None and truth.min() > 0 and len(truth) >= 2 * len(classes) > 4:
            ways = {f"They count from {first}": {"first_class": first} for first in (0, 1)}
            self._ask("No label is 0. Do the labels count from 0 or from 1?", ways)
        return truth

    def _from_one_hot(self, classes: list[str]) -> Classes:
        rows, place = matrix_of(self._truth), labels.place_of(self._truth, "the true columns")
        names = self._one_hot_names
        order = labels.positions(names or (), classes)
        if names and None not in order and len(set(order)) == len(order):
            return np.array(order, np.intp)[checks.true_classes(rows, len(names), place)]
        truth = checks.true_classes(rows, len(classes), place)
        if names and not any(all(map(str.isdecimal, each)) for each in (names, classes)):
            stranger = self._truth[order.index(None) if None in order else -1]
            raise InputError(
                f"The one-hot {stranger.where} has no score column of its own among {listed(classes)}. "
                "Spell each class the same way in both."
            )
        return truth

    def _stated_kind(self, first: Column, scores: NDArray) -> ScoreKind | None:
        """What the user or the header calls the scores, if the scores bear it out."""
        word = (split_affix(first.header, Meaning.SCORE)[0] or first.header or first.source).lower()
        if self.choices.scale == "logits" or (not self.choices.scale and "logit" in word):
            return ScoreKind.LOGITS
        is_probability = word == "p" or any(each in word for each in ("prob", "sigmoid", "percent"))
        is_probability |= scores.ndim == 1 and split_affix(first.header, Meaning.SCORE)[0].startswith("pred")
        possible = can_be_probabilities if scores.ndim == 2 else lambda each: between_0_and_1(each).all()
        if self.choices.scale == "probabilities" or (
            is_probability and not self.choices.scale and possible(scores)
        ):
            are_shares = scores.ndim == 1 or checks.are_shares(scores)
            return ScoreKind.PROBABILITIES if are_shares else ScoreKind.INDEPENDENT
        if self.choices.scale or (is_probability and scores.max() > 10 and possible(scores / 100)):
            return ScoreKind.PERCENTAGES
        return None

    def _scaled(self, scores: NDArray) -> tuple[NDArray, Scale]:
        self.notes.append(f"The scores are taken as {self.score_kind}.")
        scale = Scale.LOGITS if self.score_kind == ScoreKind.LOGITS else Scale.PROBABILITIES
        return scores / 100 if self.score_kind == ScoreKind.PERCENTAGES else scores, scale

    def _from_lone_score(self, column: Column) -> PredictionTable:
        score, classes = column.numbers(), self._two_classes(column)
        truth = self._true_classes(classes)
        self.score_kind = self._stated_kind(column, score) or self._kind_of_lone_score(column, score)
        score, scale = self._scaled(score)
        if (
            scale == Scale.PROBABILITIES
            and not self.choices.scale
            and score.min() >= 0.5
            and truth.min() == 0
        ):
            text = (
                f"{quoted(column.title)} is never below one half, as if the labels were predictions and it "
                "their confidence. If so, add the true classes."
            )
            self._ask(text, {f"It is the share of {quoted(classes[1])}": {"scale": self.score_kind.value}})
        self.notes.append(f"One score column is a binary model: a high score means {quoted(classes[1])}.")
        place = labels.place_of([column], "the scores")
        return PredictionTable.from_binary(classes, truth, score, self._row_names, scale, place)

    def _kind_of_lone_score(self, column: Column, score: NDArray) -> ScoreKind:
        if not score.min() >= 0:
            return ScoreKind.LOGITS
        are_fractions = between_0_and_1(score).all()
        if are_fractions and (len(score) >= _TOO_MANY_FOR_CHANCE or column.text(0).endswith("%")):
            return ScoreKind.PROBABILITIES
        ways = {"Probabilities: the line is at 0.5": {"scale": "probabilities"}} if are_fractions else {}
        if not are_fractions and score.max() <= 100:
            ways["Percentages: the line is at 50"] = {"scale": "percentages"}
        ways["Logits: the line is at 0"] = {"scale": "logits"}
        self._ask(f"No score in {quoted(column.title)} is negative. What are they?", ways)

    def _two_classes(self, score: Column) -> list[str]:
        """The class that a low score means, then the one that a high score means."""
        if len(self._truth) > 1:
            found = self._one_hot_names or [str(number) for number in range(len(self._truth))]
        else:
            found = labels.found_in(self._truth[0])
        if len(found) > 2 or len(self.given_classes) not in (0, 2):
            raise InputError(
                f"One score column ({quoted(score.title)}) can tell only two classes apart, but there are "
                f"{listed(found if len(found) > 2 else self.given_classes)}. Give a score column for each."
            )
        if self.given_classes:
            return list(self.given_classes)
        spelled = {fold(name): name for name in found}
        if pair := next((pair for pair in BINARY_PAIRS if set(spelled) <= set(pair)), None):
            found = [spelled.get(name, name) for name in pair]
        # pandas heads a lone column 0, which names no class.
        scored = "" if score.header == "0" else split_affix(score.header, Meaning.SCORE)[1]
        if (index := labels.positions([scored], found)[0]) is not None:
            return [found[1 - index] if len(found) == 2 else f"not {found[index]}", found[index]]
        if len(found) == 1:
            raise InputError(f"Every label is {quoted(found[0])}. Name both classes, the scored one last.")
        if not pair:
            orders = (tuple(found), tuple(reversed(found)))
            ways = {f"A high score means {quoted(order[1])}": {"classes": order} for order in orders}
            self._ask(f"Which class is {quoted(score.title)} the score of?", ways)
        return found

    def _from_labels(self, column: Column) -> PredictionTable:
        if len(self._truth) > 1:
            classes = list(self.given_classes or self._one_hot_names or map(str, range(len(self._truth))))
            truth, predicted = self._from_one_hot(classes), labels.to_classes(column, classes, None)[0]
        elif self.given_classes:
            classes = list(self.given_classes)
            truth = labels.to_classes(self._truth[0], classes, self.choices.first_class)[0]
            predicted = labels.to_classes(column, classes, None)[0]
        else:
            classes, truth, predicted = self._paired_labels(self._truth[0], column)
        confidence = None
        for stated in self.roles[Role.CONFIDENCE]:
            confidence = stated.numbers() / (1 if between_0_and_1(stated.values).all() else 100)
            # A binary model's score is the second class's share, so the first holds the rest.
            if len(classes) == 2 and np.array_equal(confidence > 0.5, predicted == 1):
                confidence = np.where(predicted == 1, confidence, 1 - confidence)
        return PredictionTable.from_labels(classes, truth, predicted, self._row_names, confidence)

    def _paired_labels(self, truth: Column, predicted: Column) -> tuple[list[str], Classes, Classes]:
        classes = labels.found_in(truth, predicted)
        spellings = [labels.written(each) for each in (truth, predicted)]
        if all(len(texts) > len(set(map(fold, texts))) for texts in spellings):
            apart = tuple(sorted({*spellings[0], *spellings[1]}))
            ways = {"They are one class": {"classes": tuple(classes)}, "They differ": {"classes": apart}}
            self._ask("Some labels differ only in letter case or spacing.", ways)
        numbers = [labels.as_numbers(each) for each in (truth, predicted)]
        are_numbers = [labels.are_numbers(each) for each in (truth, predicted)]
        if any(are_numbers) and numbers[0] is not None and numbers[1] is not None:
            return self._paired_numbers(numbers[0], numbers[1], classes)
        if not truth.labels & predicted.labels:
            if any(are_numbers):
                text = (
                    f"One of {quoted(truth.title)} and {quoted(predicted.title)} holds names and the other "
                )
                found = labels.found_in(predicted if are_numbers[0] else truth)
                self._ask_order(text + "numbers. Give the class names in the order of their numbers.", found)
            text = f"No label in {quoted(predicted.title)} is ever a true label. Check their spelling."
            self._ask(text, {"Every row is wrong": {"classes": tuple(classes)}})
        return classes, labels.by_name(truth, classes), labels.by_name(predicted, classes)

    def _paired_numbers(
        self, truth: NDArray, predicted: NDArray, written: list[str]
    ) -> tuple[list[str], Classes, Classes]:
        start = self.choices.first_class
        if start is None and (truth.min(), predicted.min()) == (1, 0) and truth.max() == predicted.max() + 1:
            self._ask(
                f"The true labels run from 1 to {truth.max():g} but the predicted ones from 0 to "
                f"{predicted.max():g}: the labels seem to start at 1.",
                {"The true labels count from 1": {"first_class": 1}, "Both count from 0": {"first_class": 0}},
            )
        shift = start if start and predicted.min() < start else 0
        numbers, codes = np.unique(np.concatenate([truth - shift, predicted]), return_inverse=True)
        are_booleans = not shift and set(map(fold, written)) <= {"true", "false"}
        classes = written if are_booleans else [f"{number:.0f}" for number in numbers + 0.0]
        return classes, codes[: len(truth)], codes[len(truth) :]


def _kind_of_rows(scores: NDArray) -> ScoreKind:
    """With a column for each class, this changes the loss but never the accuracy."""
    if checks.are_shares(scores):
        return ScoreKind.PROBABILITIES
    if checks.are_shares(scores[:1] / 100) and checks.are_shares(scores / 100):
        return ScoreKind.PERCENTAGES
    is_bounded = can_be_probabilities(scores[:1]) and can_be_probabilities(scores)
    return ScoreKind.INDEPENDENT if is_bounded and scores.size >= _TOO_MANY_FOR_CHANCE else ScoreKind.LOGITS

"""From columns with roles to a checked table, noting each decision that the data left open."""

from dataclasses import dataclass, replace

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.checks import Classes
from explainer.evaluation.reading import labels, limits
from explainer.evaluation.reading.account import (
    Choices,
    Note,
    ReadingError,
    Remedy,
    Role,
    count_of,
    listed,
    quoted,
)
from explainer.evaluation.reading.columns import Column, Texts, matrix_of
from explainer.evaluation.reading.roles import Roles
from explainer.evaluation.reading.vocabulary import POSITIVE_FOR, Meaning, fold, meaning, split_affix
from explainer.evaluation.table import PredictionTable, Scale, between_0_and_1, can_be_probabilities

_MOST_DOUBTS = 3


@dataclass
class Assembly:
    roles: Roles
    choices: Choices
    given_classes: tuple[str, ...]  # from the user, or listed in the file
    notes: list[Note]

    def table(self) -> PredictionTable:
        truth, scores, predicted = (self.roles[role] for role in (Role.TRUE, Role.SCORE, Role.PREDICTED))
        if not truth:
            raise InputError("No column is plainly the true class. Head it “label”, or choose it.")
        if not scores and not predicted:
            raise InputError(
                "There are true classes but no predictions. Add a score column for each class or a column "
                "“predicted”, or give the predictions apart."
            )
        limits.check_classes(max(len(truth), len(scores), len(self.given_classes)))
        if not scores:
            return self._from_labels(predicted[0])
        table = self._from_scores(scores) if len(scores) > 1 else self._from_one_score(scores[0])
        if predicted:
            self._compare(table, predicted[0])
        return table

    @property
    def _truth(self) -> list[Column]:
        return self.roles[Role.TRUE]

    @property
    def _names(self) -> Texts | None:
        return Texts(self.roles[Role.NAME][0]) if self.roles[Role.NAME] else None

    @property
    def _true_names(self) -> frozenset[str]:
        if len(self._truth) == 1:
            return self._truth[0].folded
        return frozenset(map(fold, labels.from_headers(self._truth, Meaning.TRUE, frozenset()) or ()))

    def _note(self, text: str, action: str = "", doubtful: bool = False, **changes: object) -> None:
        self.notes.append(Note(text, doubtful, self._remedy(action, **changes) if action else None))

    def _remedy(self, action: str, **changes: object) -> Remedy:
        return Remedy(action, replace(self.choices, **changes))  # type: ignore[arg-type]

    def _refuse_swapped(self, predictions: list[Column]) -> None:
        truth = self._truth
        if len(truth) > 1 or (not truth[0].is_whole and labels.are_numbers(truth[0])):
            is_text = not predictions[0].is_numeric
            values = np.zeros(len(predictions[0])) if is_text else matrix_of(predictions)
            checks.not_swapped(matrix_of(truth), values, labels.place_of(truth, "y_true"))

    def _from_scores(self, columns: list[Column]) -> PredictionTable:
        self._refuse_swapped(columns)
        classes = labels.from_headers(columns, Meaning.SCORE, self._true_names)
        if self.given_classes:
            order = labels.positions(self.given_classes, classes or ())
            if None not in order and len(order) == len(columns):
                columns = [columns[index] for index in order if index is not None]
            elif len(self.given_classes) != len(columns):
                raise InputError(
                    f"There are {len(self.given_classes)} class names but {len(columns)} score columns. "
                    "Give one name a column."
                )
            classes = list(self.given_classes)
        classes = classes or self._classes_for_unnamed(len(columns))
        scores = matrix_of(columns)
        table = PredictionTable.from_scores(
            classes,
            self._true_classes(classes),
            scores,
            self._names,
            self.choices.scale or _declared_scale(columns[0], scores),
            labels.place_of(columns, "the scores"),
        )
        if not self.choices.scale:
            reason = "sum to 1 in each row" if checks.are_shares(scores[:100]) else "are not shares of 1"
            reason = "are headed so" if table.stated_scale else reason
            self._note(
                f"The scores {reason}, so they are taken as {table.scale}. Only the loss depends on it."
            )
        self._question_strangers(table, columns)
        return table

    def _classes_for_unnamed(self, count: int) -> list[str]:
        column = self._truth[0]
        if len(self._truth) > 1:
            names = labels.from_headers(self._truth, Meaning.TRUE, frozenset())
            if names and len(names) == count:
                self._note(
                    f"The score columns have no names, so they are taken in the order {listed(names)}."
                )
                return names
        elif not column.is_numeric:
            found = labels.found_in(column)
            remedy = self._remedy(f"Use the order {listed(found)}", classes=tuple(found))
            raise ReadingError(
                f"The labels are names such as {quoted(found[0])}, but the {count} score columns have none. "
                "Give the class names in the order of the columns.",
                *([remedy] if len(found) == count else []),
            )
        return [str(number + (self.choices.first_class or 0)) for number in range(count)]

    def _true_classes(self, classes: list[str]) -> Classes:
        if len(self._truth) > 1:
            return self._from_one_hot(classes)
        truth, by_name = labels.to_classes(self._truth[0], classes, self.choices.first_class)
        start = self.choices.first_class or 0
        if not by_name and classes[0] != str(start):
            self._note(f"The labels are class numbers: {start} is {quoted(classes[0])}, and so on in order.")
        counted = self._truth[0].is_numeric and (not by_name or classes[0] == "0")
        if (
            counted
            and self.choices.first_class is None
            and truth.min() > 0
            and len(truth) >= 2 * len(classes)
        ):
            self._note("No label is 0, so they may count from 1.", "Count from 1", True, first_class=1)
        return truth

    def _from_one_hot(self, classes: list[str]) -> Classes:
        rows, place = matrix_of(self._truth), labels.place_of(self._truth, "the true columns")
        names = labels.from_headers(self._truth, Meaning.TRUE, frozenset())
        order = labels.positions(names or (), classes)
        if names and None not in order and len(set(order)) == len(order):
            truth = np.array(order, np.intp)[checks.true_classes(rows, len(names), place)]
            if order != list(range(len(classes))):
                self._note("The one-hot columns and the score columns were matched by name.")
        else:
            truth = checks.true_classes(rows, len(classes), place)
            if names and not any(all(name.isdecimal() for name in each) for each in (names, classes)):
                stranger = self._truth[order.index(None) if None in order else -1]
                raise InputError(
                    f"The one-hot {stranger.where} has no score column of its own among {listed(classes)}. "
                    "Spell each class the same way in both."
                )
        if not checks.is_one_hot(rows[:1000]):
            text = "The true rows are soft labels, not one-hot: the largest entry of each is its class."
            self._note(text, "Swap truth and predictions", True, swap=not self.choices.swap)
        return truth

    def _question_strangers(self, table: PredictionTable, columns: list[Column]) -> None:
        """A column that is never the true class, or is unlike the rest, may be an id or a measurement."""
        if (
            Role.SCORE in self.choices.roles
            or len(columns) < 3
            or (columns[0].side and not columns[0].header)
        ):
            return
        rows, wins = (np.bincount(each, minlength=len(columns)) for each in (table.truth, table.predicted))
        whole = [column for column in columns if column.is_whole]
        for index in np.flatnonzero(wins):
            column = columns[index]
            affix = split_affix(column.header, Meaning.SCORE)
            if affix and meaning(affix[1]) != Meaning.MEASURE:
                continue
            if rows[index] == 0:
                text = f"The {column.where} is never the true class, yet wins {count_of(wins[index], 'row')}."
            elif whole == [column] and len(table) > 3 and fold(table.classes[index]) not in self._true_names:
                text = f"The {column.where} alone holds whole numbers."
            else:
                continue
            roles = self.choices.roles
            ignored = (*roles.get(Role.IGNORE, ()), column.title)
            leave_out = self._remedy(
                f"Leave out {quoted(column.title)}", roles={**roles, Role.IGNORE: ignored}
            )
            if rows[index] == 0 and not affix and 2 * wins[index] > len(table) > 3:
                titles = tuple(each.title for each in columns)
                keep = self._remedy("Keep it as a class", roles={**roles, Role.SCORE: titles})
                raise ReadingError(f"{text} Say whether it is a class.", leave_out, keep)
            if sum(note.doubtful for note in self.notes) < _MOST_DOUBTS:
                self.notes.append(Note(f"{text} It is taken as a class.", True, leave_out))

    def _from_one_score(self, column: Column) -> PredictionTable:
        self._refuse_swapped([column])
        score = column.numbers()
        classes = self._two_classes(column)
        possible = bool((between_0_and_1(score) | np.isnan(score)).all())
        scale = self.choices.scale or _declared_scale(column, score)
        scale = scale or (Scale.PROBABILITIES if possible else Scale.LOGITS)
        truth = self._true_classes(classes)
        place = labels.place_of([column], "the scores")
        table = PredictionTable.from_binary(classes, truth, score, self._names, scale, place)
        other = Scale.LOGITS if scale == Scale.PROBABILITIES else Scale.PROBABILITIES
        rule = "above 0.5" if scale == Scale.PROBABILITIES else "above 0"
        self._note(
            f"One score column is a binary model. It is taken as {scale}: {rule} means {quoted(classes[1])}.",
            f"Take it as {other}" if possible else "",
            doubtful=scale == Scale.LOGITS and not self.choices.scale and score.min() >= 0,
            scale=other,
        )
        return table

    def _two_classes(self, score: Column) -> list[str]:
        """The class that a low score means, then the one that a high score means."""
        if len(self._truth) > 1:
            found = labels.from_headers(self._truth, Meaning.TRUE, frozenset())
            found = found or [str(number) for number in range(len(self._truth))]
        else:
            found = labels.found_in(self._truth[0])
        if len(found) > 2 or len(self.given_classes) not in (0, 2):
            raise InputError(
                f"One score column ({quoted(score.title)}) can tell only two classes apart, but there are "
                f"{listed(found if len(found) > 2 else self.given_classes)}. Give a score column for each."
            )
        if self.given_classes:
            return list(self.given_classes)
        folded = [fold(name) for name in found]
        pairs = [("0", "1"), ("-1", "1"), *POSITIVE_FOR.items()]
        pair = next((pair for pair in pairs if set(folded) <= set(pair)), None)
        if pair:
            found = [found[folded.index(name)] if name in folded else name for name in pair]
        scored = (split_affix(score.header, Meaning.SCORE) or ("", score.header))[1]
        (index,) = labels.positions([scored], found)
        if index is not None:
            return [found[1 - index] if len(found) == 2 else f"not {found[index]}", found[index]]
        if len(found) == 1:
            raise InputError(f"Every label is {quoted(found[0])}. Name both classes, the scored one last.")
        if not pair:
            self._note(
                f"Nothing says which class the score is for. It is taken as {quoted(found[1])}.",
                f"It is for {quoted(found[0])}",
                doubtful=True,
                classes=(found[1], found[0]),
            )
        return found

    def _from_labels(self, column: Column) -> PredictionTable:
        self._refuse_swapped([column])
        if len(self._truth) > 1:
            names = labels.from_headers(self._truth, Meaning.TRUE, frozenset())
            classes = list(self.given_classes or names or map(str, range(len(self._truth))))
            truth, predicted = self._from_one_hot(classes), labels.to_classes(column, classes, None)[0]
        elif self.given_classes:
            classes = list(self.given_classes)
            truth, predicted = self._true_classes(classes), labels.to_classes(column, classes, None)[0]
        else:
            classes, truth, predicted = self._paired_labels(self._truth[0], column)
        confidence, place = None, checks.Y_PRED
        for stated in self.roles[Role.CONFIDENCE]:
            confidence = self._confidence(stated, predicted, len(classes))
            place = labels.place_of([stated], "the confidence")
        return PredictionTable.from_labels(classes, truth, predicted, self._names, confidence, place)

    def _paired_labels(self, truth: Column, predicted: Column) -> tuple[list[str], Classes, Classes]:
        classes = labels.found_in(truth, predicted)
        if labels.are_numbers(truth) and labels.are_numbers(predicted):
            return self._paired_numbers(truth, predicted)
        if not truth.folded & predicted.folded and labels.are_numbers(truth) != labels.are_numbers(predicted):
            found = labels.found_in(predicted if labels.are_numbers(truth) else truth)
            raise ReadingError(
                f"One of {quoted(truth.title)} and {quoted(predicted.title)} holds names and the other "
                "numbers. Give the class names in the order of their numbers.",
                self._remedy(f"Use the order {listed(found)}", classes=tuple(found)),
            )
        spellings = sorted({*labels.written(truth), *labels.written(predicted)})
        if len(spellings) > len(classes):
            text = "Labels that differ only in letter case or spacing are taken as one class."
            self._note(text, "Keep them apart", classes=tuple(spellings))
        if missing := [
            name for name in classes if fold(name) in ("na", "n/a", "nan", "null", "none", "?", "-")
        ]:
            self._note(f"{listed(missing)} is taken as a class, not as a missing label.", doubtful=True)
        if not truth.folded & predicted.folded:
            self._note("No predicted label is ever a true label. Check their spelling.", doubtful=True)
        return classes, labels.by_name(truth, classes), labels.by_name(predicted, classes)

    def _paired_numbers(self, *columns: Column) -> tuple[list[str], Classes, Classes]:
        for column in columns:
            bad = ~np.isfinite(column.values) | (column.values != np.round(column.values))
            if bad.any():
                (row,) = checks.first(bad)
                raise InputError(
                    f"Row {row + 1}, {column.where}: the label {column.values[row]:g} is not a class number. "
                    "Use whole numbers or names."
                )
        truth, predicted = (column.values.astype(np.float64) for column in columns)
        start = self.choices.first_class
        if start is None and (truth.min(), predicted.min()) == (1, 0) and truth.max() == predicted.max() + 1:
            raise ReadingError(
                f"The true labels run from 1 to {truth.max():g} but the predicted ones from 0 to "
                f"{predicted.max():g}: the labels seem to start at 1. Subtract 1 from each.",
                self._remedy("Count the true labels from 1", first_class=1),
                self._remedy("Keep them as they are", first_class=0),
            )
        shift = start if start and predicted.min() < start else 0
        numbers, codes = np.unique(np.concatenate([truth - shift, predicted]), return_inverse=True)
        classes = [f"{number:.0f}" for number in numbers + 0.0]
        if not shift and columns[0].folded | columns[1].folded <= {"true", "false"}:
            classes = labels.found_in(*columns)
        if numbers[0] < 0 and numbers.tolist() != [-1, 1]:
            self._note(f"The negative label {classes[0]} is taken as a class like any other.", doubtful=True)
        return classes, codes[: len(truth)], codes[len(truth) :]

    def _confidence(self, column: Column, predicted: Classes, classes: int) -> np.ndarray:
        values = column.numbers()
        if 1.001 < values.max() <= 100:
            self._note(f"The confidence in {quoted(column.title)} is taken as a percentage.")
            values = values / 100
        if classes == 2 and (values < 0.5).any() and np.array_equal(values > 0.5, predicted == 1):
            self._note(f"{quoted(column.title)} is the second class's share, so the first holds the rest.")
            return np.where(predicted == 1, values, 1 - values)
        return values

    def _compare(self, table: PredictionTable, column: Column) -> None:
        try:
            differing = int((labels.to_classes(column, table.classes, None)[0] != table.predicted).sum())
        except InputError:
            differing = len(table)
        if differing:
            self._note(
                f"{quoted(column.title)} differs from the argmax of the scores in "
                f"{count_of(differing, 'row')}. The scores are what is counted.",
                f"Count {quoted(column.title)} instead",
                doubtful=True,
                roles={**self.choices.roles, Role.PREDICTED: (column.title,), Role.SCORE: ()},
            )


def _declared_scale(first: Column, scores: np.ndarray) -> Scale | None:
    """What the headers call the scores. Some call anything a probability, so that needs bearing out."""
    word = (split_affix(first.header, Meaning.SCORE) or (first.header or first.source,))[0].lower()
    if "logit" in word:
        return Scale.LOGITS
    if "prob" in word and scores.ndim == 2 and can_be_probabilities(scores):
        return Scale.PROBABILITIES
    return None

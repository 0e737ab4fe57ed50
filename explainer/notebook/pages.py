"""What Python can read back from each page, and its verdict as a sentence."""

import numpy as np
from numpy.typing import NDArray

from explainer.decision import Decision, Floats
from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable
from explainer.notebook.cell import Cell
from explainer.notebook.widget import LiveView
from explainer.number_format import fixed, percent
from explainer.pictures.preparing import Picture
from explainer.views.pages import view_named


class ScoresView(LiveView):
    @property
    def logits(self) -> Floats:
        return np.array(self._state.logits)

    @property
    def labels(self) -> list[str]:
        return list(self._state.labels)

    @property
    def reference(self) -> str | None:
        return self._state.reference

    @property
    def temperature(self) -> float:
        return self._state.temperature

    @property
    def shares(self) -> Floats:
        return np.array(self.decision.shares)

    @property
    def decision(self) -> Decision:
        """As `explainer.decide` gives it."""
        return self._state.decide()

    @property
    def verdict(self) -> str:
        decision = self.decision
        tie = ", as the first in a tie" if len(decision.tied) > 1 else ""
        predicted = f"The predicted class is {decision.label} with {percent(decision.share)}{tie}"
        if decision.correct is None:
            return f"{predicted}."
        if decision.correct:
            return f"Right. {predicted}, and that is the true class."
        return f"Wrong. {predicted}, but the true class is {self.reference}."


class AccuracyView(LiveView):
    @property
    def accuracy(self) -> float:
        return self._table.accuracy

    @property
    def classes(self) -> list[str]:
        return list(self._table.classes)

    @property
    def y_true(self) -> NDArray[np.intp]:
        """Class numbers [n]."""
        return self._table.truth.copy()

    @property
    def y_pred(self) -> NDArray:
        """Scores [n, classes], or class numbers [n] if there are no scores."""
        table = self._table
        return np.array(table.predicted if table.scores is None else table.scores)

    @property
    def verdict(self) -> str:
        if self._state.shown is None:
            return "The table has no finished row, so it has no accuracy."
        table = self._table
        rows = "row is" if len(table) == 1 else "rows are"
        return (
            f"{table.correct:,} of {len(table):,} {rows} right, so the accuracy is {percent(table.accuracy)}."
        )

    @property
    def _table(self) -> PredictionTable:
        if (shown := self._state.shown) is None:
            raise InputError("The table has no finished row. Give a row its true class and its scores.")
        return shown.table


class PictureView(LiveView):
    @property
    def picture(self) -> Picture:
        """uint8 [300, 300, 3], with whatever was shifted, mirrored or blanked on screen."""
        return self._state.subject.altered.copy()

    @property
    def logit(self) -> float:
        return self._state.subject.answer.logit

    @property
    def label(self) -> str:
        """The predicted class."""
        return self._state.subject.answer.predicted

    @property
    def verdict(self) -> str:
        subject = self._state.subject
        answer, true_class = subject.answer, subject.picture.true_class
        predicted = f"The logit is {fixed(answer.logit, 4)}, so the predicted class is {answer.predicted}."
        return predicted if true_class is None else f"{predicted} The true class is {true_class}."


class TrainingView(LiveView):
    """It reads the model of the stage that is on screen."""

    @property
    def weights(self) -> Floats:
        """One for each input."""
        return self._weights_and_bias()[0]

    @property
    def bias(self) -> float:
        return self._weights_and_bias()[1]

    @property
    def verdict(self) -> str:
        state = self._state
        if state.stage == "step":
            count = len(state.steps.taken)
            return f"The weights have taken {count} {'step' if count == 1 else 'steps'} from zero."
        if state.stage == "run":
            run, results = state.experiment, state.experiment.results()
            right = f"{results.correct} of {len(results)} test {run.picture_noun} right"
            return f"The model is {run.model_title}. It gets {right}, {percent(results.accuracy)}."
        numbers = view_named(state.stage).quantities(getattr(state, state.stage))
        mistakes, count, loss = (numbers[name].value() for name in ("mistakes", "count", "loss"))
        return f"The model gets {mistakes} of {count} wrong. The mean loss is {fixed(loss, 3)}."

    def _weights_and_bias(self) -> tuple[Floats, float]:
        state = self._state
        if state.stage in ("plane", "slope"):
            *weights, bias = getattr(state, state.stage).line
            return np.array(weights), float(bias)
        if state.stage == "hidden":
            raise InputError("A hidden layer has no single row of weights. Choose another stage.")
        model = state.steps.model if state.stage == "step" else state.experiment.model()
        return model.weights[:, 0].astype(np.float64), float(model.bias[0])


def live_view(cell: Cell, page: str) -> LiveView:
    kinds = {
        "scores": ScoresView,
        "accuracy": AccuracyView,
        "pictures": PictureView,
        "training": TrainingView,
    }
    return kinds.get(page, LiveView)(cell, page)

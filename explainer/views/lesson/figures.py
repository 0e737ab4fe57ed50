"""Two views that only the lesson has. Both show results that ship with the app, so they need no download."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

from explainer.evaluation import metrics
from explainer.evaluation.table import PredictionTable
from explainer.links import Link, Parameters, number_text
from explainer.models import shipped
from explainer.models.model import Model
from explainer.number_format import percent
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import LABELS
from explainer.views.accuracy.confidence import reliability_blocks
from explainer.views.accuracy.shown import Shown
from explainer.views.common.page import Data
from explainer.views.common.quantities import Quantities, a_count, a_share
from explainer.views.common.view import Part, View

_INPUTS = (*map(str, SIDES), "features")


@dataclass(frozen=True)
class Claims:
    """The pixel model's shares for its test pictures, at some temperature."""

    temperature: float

    @cached_property
    def table(self) -> PredictionTable:
        true_classes, logits = shipped.test_results()
        return PredictionTable.from_binary(LABELS, true_classes, logits / self.temperature)

    @classmethod
    def from_link(cls, link: Link) -> Self:
        return cls(link.number("temperature", 1.0, 0.01, 100))

    def to_link(self) -> Parameters:
        return {"temperature": number_text(self.temperature)}


def show_claims(claims: Claims, parts: Collection[str]) -> Data:
    surest = metrics.reliability(claims.table)[-1]
    tallies = []
    if "claimed" in parts:
        tallies.append(
            _tally("If its shares were honest", round(surest.confidence * surest.rows), surest.rows)
        )
    if "counted" in parts:
        tallies.append(_tally("Counting finds", surest.correct, surest.rows))
    return {
        "tallies": tallies,
        "blocks": reliability_blocks(Shown(claims.table)) if "diagram" in parts else [],
    }


@dataclass(frozen=True)
class Results:
    """Shipped models side by side, each named by its inputs: a side in pixels, or "features"."""

    inputs: tuple[str, ...]

    @property
    def models(self) -> list[Model]:
        return [
            shipped.pixel_model(int(name)) if name.isdecimal() else shipped.features_model()
            for name in self.inputs
        ]

    @classmethod
    def from_link(cls, link: Link) -> Self:
        inputs = tuple(link.text("inputs", "100,features").split(","))
        if len(inputs) > 3 or not set(inputs) <= set(_INPUTS):
            raise link.refusal("inputs", f"up to three of {', '.join(_INPUTS)}, with commas between them")
        return cls(inputs)

    def to_link(self) -> Parameters:
        return {"inputs": ",".join(self.inputs)}


def show_results(results: Results, _parts: Collection[str]) -> Data:
    def title(model: Model) -> str:
        return f"{model.side} × {model.side} pixels" if model.side else f"{len(model.weights)} features"

    tallies = [
        _tally(title(each), each.about["test_correct"], each.about["test_count"]) for each in results.models
    ]
    return {"tallies": tallies, "blocks": []}


def _tally(title: str, right: int, count: int) -> Data:
    return {"title": title, "right": right, "count": count, "accuracy": percent(right / count)}


def _claims_quantities(claims: Claims) -> Quantities:
    table = claims.table
    quantities = {"accuracy": a_share(lambda: table.accuracy), "count": a_count(lambda: len(table))}
    for group in metrics.reliability(table):
        quantities[f"count_{100 * group.low:.0f}"] = a_count(partial(int, group.rows))
        quantities[f"claimed_{100 * group.low:.0f}"] = a_share(partial(float, group.confidence))
        quantities[f"right_{100 * group.low:.0f}"] = a_share(partial(float, group.accuracy))
    return quantities


def _results_quantities(results: Results) -> Quantities:
    last = results.models[-1]
    return {
        "inputs": a_count(lambda: len(last.weights)),
        "accuracy": a_share(lambda: last.about["test_accuracy"]),
    }


VIEWS: dict[str, View[Any]] = {
    "confidence": View(
        "lesson/figure",
        Claims.from_link,
        show_claims,
        _claims_quantities,
        parts={"diagram": Part.USUAL | Part.RESULT, "claimed": Part.EXTRA, "counted": Part.RESULT},
    ),
    "results": View("lesson/figure", Results.from_link, show_results, _results_quantities),
}

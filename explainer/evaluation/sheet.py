"""The state of the Accuracy page, and its link."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from explainer.errors import InputError
from explainer.evaluation.draft import Draft, DraftRow, is_editable
from explainer.evaluation.examples import EXAMPLES
from explainer.evaluation.table import PredictionTable, Scale
from explainer.links import Link, Parameters, href

# Proxies commonly refuse a longer address.
LONGEST_LINK = 7000


class Results(StrEnum):
    """Tables that are listed and not edited."""

    HORSES = "horses"  # the shipped model on the real test pictures
    MINE = "mine"  # the visitor's model from Training
    OWN = "own"  # the visitor's classifier from Own classes
    IMPORTED = "imported"


@dataclass(frozen=True)
class Sheet:
    """The editable table, and the results that are shown in its place, if any."""

    draft: Draft = EXAMPLES["article"].draft
    results: Results | None = None
    imported: PredictionTable | None = None

    @property
    def example(self) -> str | None:
        if self.results:
            return self.results.value
        return next((name for name, example in EXAMPLES.items() if example.draft == self.draft), None)

    @property
    def fits_in_link(self) -> bool:
        return self._link.get("example") != Results.IMPORTED

    def showing(self, table: PredictionTable) -> Self:
        """Editable if it is small. Predicted labels are not, as they have no scores to edit."""
        if table.scores is not None and is_editable(table):
            return type(self)(Draft.of(table))
        return replace(self, results=Results.IMPORTED, imported=table)

    @classmethod
    def from_link(cls, link: Link) -> Self:
        if "row" in link or "class" in link:
            rows = tuple(_row(number, text) for number, text in enumerate(link.texts("row"), 1))
            classes = link.texts("class") or [str(index) for index in range(len(rows[0].scores))]
            return cls(Draft(tuple(classes), rows, Scale(link.choice("scale", list(Scale), Scale.LOGITS))))
        name = link.choice("example", [*EXAMPLES, *Results], "article")
        return cls(EXAMPLES[name].draft) if name in EXAMPLES else cls(results=Results(name))

    def to_link(self) -> Parameters:
        return self._link

    @cached_property
    def _link(self) -> Parameters:
        if self.example:
            return {"example": self.example}
        link: dict[str, str | tuple[str, ...]] = {"class": self.draft.classes}
        if self.draft.rows:
            link["row"] = tuple(map(_row_text, self.draft.rows))
        if self.draft.scale != Scale.LOGITS:
            link["scale"] = self.draft.scale.value
        return link if len(href("", link)) <= LONGEST_LINK else {"example": Results.IMPORTED.value}


def _row_text(row: DraftRow) -> str:
    # A comma in a cell is a decimal mark, and a cell with a colon is no number either way.
    scores = ",".join(score.replace(",", ".").replace(":", ";") for score in row.scores)
    return f"{'' if row.truth is None else row.truth}:{scores}" + (f":{row.name}" if row.name else "")


def _row(number: int, text: str) -> DraftRow:
    truth, colon, rest = text.partition(":")
    if not colon or (truth and not (truth.isdecimal() and len(truth) < 4)):
        raise InputError(f"“row” {number} should be a class number, a colon and scores, as in 1:0.2,0.8.")
    scores, _, name = rest.partition(":")
    return DraftRow(int(truth) if truth else None, tuple(scores.split(",")), name)

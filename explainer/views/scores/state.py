"""The state of the Scores board, its four examples and its link."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from explainer.decision import CrossEntropy, Decision, below_maximum, cross_entropy, decide
from explainer.errors import InputError
from explainer.links import LONGEST_LINK, Link, Parameters, number_text, numbers_text, query_of, without_empty
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work

LABELS = ("watermelon", "fried egg", "mug", "no target object")
FEWEST_LABELS, MOST_LABELS = 2, 10
LONGEST_LABEL = 200
DRAWINGS = ("watermelon", "fried-egg", "mug", "no-target-object", "horse", "human", "other")
DRAWERS = ("curve", "settings")


@dataclass(frozen=True)
class ScoresState(PageState):
    logits: tuple[float, ...]
    labels: tuple[str, ...] = LABELS
    reference: str | None = LABELS[0]
    temperature: float = 1.0
    pinned: tuple[float, ...] = ()  # earlier shares, kept to compare with
    others: bool = False  # the last entry is all the other classes of a longer row, added together
    learning: bool = False  # the loss and the step are on show
    opened: tuple[str, ...] = ()  # of DRAWERS
    drawn_as: tuple[tuple[str, str], ...] = ()  # classes, such as translated ones, and their DRAWINGS

    def __post_init__(self) -> None:
        if not FEWEST_LABELS <= len(self.logits) <= MOST_LABELS:
            raise InputError(f"Give {FEWEST_LABELS} to {MOST_LABELS} logits, not {len(self.logits)}.")
        for index, label in enumerate(self.labels):
            if not label.strip() or len(label) > LONGEST_LABEL:
                raise InputError(f"Class {index} needs a name of 1 to {LONGEST_LABEL} characters.")
        if len(self.pinned) not in (0, len(self.logits)) or not all(0 <= share <= 1 for share in self.pinned):
            raise InputError("“pin” should hold one share from 0 to 1 for each class.")
        self.decide()  # refuses whatever softmax cannot take

    def decide(self) -> Decision:
        decision = decide(self.logits, self.labels, self.reference, self.temperature)
        if not self.others:
            return decision
        # Many small shares can add up to the largest, but their sum is no class and cannot win.
        chosen = decide((*self.eligible_logits, -math.inf), self.labels, self.reference)
        return replace(chosen, share=decision.shares[chosen.index], shares=decision.shares)

    @property
    def eligible_logits(self) -> tuple[float, ...]:
        """The logits that can win."""
        return self.logits[:-1] if self.others else self.logits

    def cross_entropy(self) -> CrossEntropy | None:
        """The loss, and each share minus its one-hot entry. None without a true class."""
        if self.reference is None:
            return None
        return cross_entropy(below_maximum(self.logits, self.temperature), self.labels.index(self.reference))

    def moves(self) -> tuple[float, ...]:
        """What a step adds to each logit: minus its gradient, at a learning rate of 1."""
        entropy = self.cross_entropy()
        if entropy is None:
            raise InputError("Choose a true class first: a step needs to know what is right.")
        # Softmax sees each logit divided by the temperature, so its gradient is divided too.
        return tuple(0.0 - difference / self.temperature for difference in entropy.gradient.tolist())

    def stepped(self) -> Self:
        moved = (logit + move for logit, move in zip(self.logits, self.moves(), strict=True))
        return replace(self, logits=tuple(moved))

    @property
    def example(self) -> str | None:
        """The name of the example that these logits, labels and reference are, if any."""
        plain = (self.labels, self.reference) == (LABELS, LABELS[0])
        return next(
            (name for name, example in EXAMPLES.items() if plain and example.logits == self.logits), None
        )

    def work_made(self) -> Sequence[str]:
        """A link brings any board back, unless it is too long for an address."""
        return ("your board on Scores",) if len(query_of(self.to_link())) > LONGEST_LINK else ()

    def drawing_of(self, label: str | None) -> str:
        return dict(self.drawn_as).get(label or "", _namesake(label))

    def with_drawings(self, drawings: Mapping[str, str]) -> Self:
        pairs = ((label, drawings.get(label, "")) for label in self.labels)
        return replace(
            self,
            drawn_as=tuple(pair for pair in pairs if pair[1] in DRAWINGS and pair[1] != _namesake(pair[0])),
        )

    def shifted(self, constant: float) -> Self:
        return replace(self, logits=tuple(logit + constant for logit in self.logits))

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        example = EXAMPLES[link.choice("example", EXAMPLES, "A")]
        logits = link.numbers("logits") or example.logits
        numbered = tuple(f"class {index}" for index in range(len(logits)))
        labels = tuple(link.texts("label")) or (LABELS if len(logits) == len(LABELS) else numbered)
        board = cls(
            logits=logits,
            labels=labels,
            reference=link.text("reference", _usual_reference(labels) or "") or None,
            temperature=link.number("temperature", 1.0),
            pinned=link.numbers("pin"),
            others=link.flag("others"),
            learning=link.flag("loss"),
        )
        opened = link.choices("open", DRAWERS) if "open" in link else board._usually_opened
        drawings = link.text("drawings").split(",") if "drawings" in link else []
        if not set(drawings) <= set(DRAWINGS) or len(drawings) not in (0, len(labels)):
            raise link.refusal("drawings", f"one of {', '.join(DRAWINGS)} for each class")
        drawn = board.with_drawings(dict(zip(labels, drawings, strict=False)))
        return replace(drawn, opened=tuple(sorted(opened)))

    @property
    def _usually_opened(self) -> tuple[str, ...]:
        """A link that changes a setting shows the settings."""
        return ("settings",) if self.temperature != 1 or self.pinned else ()

    def to_link(self) -> Parameters:
        link = without_empty(
            example=self.example,
            logits=not self.example and numbers_text(self.logits),
            label=self.labels != LABELS and self.labels,
        )
        if self.reference != _usual_reference(self.labels):
            link["reference"] = self.reference or ""  # empty means that there is none
        if self.opened != self._usually_opened:
            link["open"] = ",".join(self.opened)
        return link | without_empty(
            temperature=self.temperature != 1 and number_text(self.temperature),
            pin=numbers_text(self.pinned),
            drawings=bool(self.drawn_as) and ",".join(map(self.drawing_of, self.labels)),
            others=self.others,
            loss=self.learning,
        )


@dataclass(frozen=True)
class Example:
    title: str
    logits: tuple[float, ...]
    point: str


EXAMPLES = {
    "A": Example(
        "clear win", (2.1, 0.4, -0.6, 0.8), "One logit is well ahead, so its class takes most of the total."
    ),
    "B": Example("under half", (1.0, -0.4, 0.0, 0.9), "The winner needs the largest share, not a majority."),
    "D": Example(
        "tie",
        (1.1, -0.2, 0.3, 1.1),
        "Two logits are exactly equal. The first in the list wins.",
    ),
    "E": Example(
        "wrong", (0.3, 2.5, -0.4, 0.6), "A large share is no promise: it can go to the wrong class."
    ),
}


def _usual_reference(labels: tuple[str, ...]) -> str | None:
    return LABELS[0] if labels == LABELS else None


def _namesake(label: str | None) -> str:
    name = (label or "").replace(" ", "-")
    return name if name in DRAWINGS else "other"

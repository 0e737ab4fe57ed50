"""The Scores page: one row a class, and the verdict."""

from collections.abc import Collection
from dataclasses import asdict
from functools import cache

from explainer.decision import CONFIDENT_SHARE
from explainer.paths import ASSETS
from explainer.views.common.files import File
from explainer.views.common.page import ONLY_THE_VIEW, Data, Message, Page, unknown_message
from explainer.views.common.view import Part, View
from explainer.views.scores.arithmetic import (
    READABLE_EXPONENTS,
    difference_places,
    exponential_places,
    readable_exponentials,
    true_share_text,
)
from explainer.views.scores.code import code_tab, download
from explainer.views.scores.quantities import quantities
from explainer.views.scores.state import (
    DRAWERS,
    EXAMPLES,
    FEWEST_LABELS,
    LONGEST_LABEL,
    MOST_LABELS,
    ScoresState,
)
from explainer.views.scores.working import shortcuts_tab, working_tab

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "examples": Part.PAGE_ONLY,
    "switches": Part.PAGE_ONLY,
    "winner": Part.USUAL | Part.RESULT,
    "true-class": Part.USUAL,
    "exponentials": Part.USUAL | Part.RESULT,
    "shares": Part.USUAL | Part.RESULT,
    "verdict": Part.USUAL | Part.RESULT,
    "order": Part.USUAL,
    "temperature": Part.USUAL,
    "shift": Part.USUAL,
    "curve": Part.RESULT,
    "loss": Part.RESULT,
    "step": Part.RESULT,
    "editing": Part.PAGE_ONLY,
    "pin": Part.PAGE_ONLY,
}
_EXAMPLES = [
    {"name": name, "title": example.title, "point": example.point, "board": ScoresState(example.logits)}
    for name, example in EXAMPLES.items()
]
_RULES = {
    "confidentShare": CONFIDENT_SHARE,
    "readableExponents": READABLE_EXPONENTS,
    "fewestLabels": FEWEST_LABELS,
    "mostLabels": MOST_LABELS,
    "longestLabel": LONGEST_LABEL,
}


def show(board: ScoresState, parts: Collection[str] = PARTS) -> Data:
    """The classes, their sliders and their logits always show.

    With "switches" among the parts, the curve, the loss, the step and the settings wait to be asked for.
    """
    decision = board.decide()
    exponentials, shifted = readable_exponentials(board)
    return {
        "parts": list(parts),
        "board": board,
        "answer": {
            **asdict(decision),
            "verdict": decision.verdict,
            "exponentials": exponentials,
            "shifted": shifted,
            "learning": _learning(board),
        },
        "places": exponential_places(board),
        "drawing": _drawing(board.drawing_of(board.reference)) if "true-class" in parts else None,
        "examples": _EXAMPLES if "examples" in parts else [],
        "rules": _RULES,
    }


def edit(board: ScoresState, message: Message) -> ScoresState:
    match message:
        case {"do": "set" | "logit" | "example" | "open", "board": fields}:
            return ScoresState(
                logits=tuple(map(float, fields["logits"])),
                labels=tuple(fields["labels"]),
                reference=fields["reference"],
                temperature=float(fields["temperature"]),
                pinned=tuple(fields["pinned"]),
                others=bool(fields["others"]),
                learning=bool(fields["learning"]),
                opened=tuple(name for name in DRAWERS if name in fields["opened"]),
            ).with_drawings(dict(fields["drawn_as"]))
        case {"do": "step"}:
            return board.stepped()
    raise unknown_message(message)


def _learning(board: ScoresState) -> Data | None:
    """learning.js works out the same during a drag."""
    entropy = board.cross_entropy()
    if entropy is None:
        return None
    return {
        "loss": float(entropy.loss),
        "trueShare": true_share_text(board),
        "differences": entropy.gradient,
        "moves": board.moves(),
        "places": difference_places(board),
    }


@cache
def _drawing(name: str) -> File:
    return File((ASSETS / "drawings" / f"{name}.svg").read_bytes(), "image/svg+xml")


VIEW = View("scores/view", ScoresState.from_link, show, quantities, edit, PARTS, main_action="Take a step")
PAGE = Page(
    ScoresState,
    show,
    edit,
    tabs={"The working": working_tab, "Two shortcuts that fail": shortcuts_tab, "The code": code_tab},
    ask=download,
    undo_names={
        "set": "changing the classes or settings",
        "logit": "moving a logit",
        "example": "choosing an example",
        "step": "a step",
        "open": ONLY_THE_VIEW,
    },
    views={"scores": VIEW},
)

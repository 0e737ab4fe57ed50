"""The Scores page: one row a class, and the verdict."""

from dataclasses import asdict
from functools import cache

from explainer.decision import CONFIDENT_SHARE
from explainer.paths import ASSETS
from explainer.views.common.files import File
from explainer.views.common.page import Data, Message, Page, unknown_message
from explainer.views.scores.arithmetic import READABLE_EXPONENTS, exponential_places, readable_exponentials
from explainer.views.scores.code import code_tab, download
from explainer.views.scores.state import EXAMPLES, FEWEST_LABELS, LABELS, LONGEST_LABEL, MOST_LABELS, Board
from explainer.views.scores.working import shortcuts_tab, working_tab

_DRAWN = (*LABELS, "horse", "human")
_RULES = {
    "confidentShare": CONFIDENT_SHARE,
    "readableExponents": READABLE_EXPONENTS,
    "fewestLabels": FEWEST_LABELS,
    "mostLabels": MOST_LABELS,
    "longestLabel": LONGEST_LABEL,
}


def show(board: Board, *, compact: bool = False) -> Data:
    """`compact` leaves out the examples and the introduction, and keeps the set of classes fixed."""
    decision = board.decide()
    exponentials, shifted = readable_exponentials(board)
    examples = [
        {"name": name, "title": example.title, "point": example.point, "board": Board(example.logits)}
        for name, example in EXAMPLES.items()
    ]
    return {
        "board": board,
        "answer": {
            **asdict(decision),
            "verdict": decision.verdict,
            "exponentials": exponentials,
            "shifted": shifted,
        },
        "places": exponential_places(board),
        "drawing": _drawing(board.reference if board.reference in _DRAWN else "other"),
        "examples": [] if compact else examples,
        "compact": compact,
        "rules": _RULES,
    }


def edit(board: Board, message: Message) -> Board:
    match message:
        case {"do": "set", "board": fields}:
            return Board(
                logits=tuple(map(float, fields["logits"])),
                labels=tuple(fields["labels"]),
                reference=fields["reference"],
                temperature=float(fields["temperature"]),
                pinned=tuple(fields["pinned"]),
                others=bool(fields["others"]),
            )
    raise unknown_message(message)


@cache
def _drawing(label: str) -> File:
    return File((ASSETS / "drawings" / f"{label.replace(' ', '-')}.svg").read_bytes(), "image/svg+xml")


PAGE = Page(
    Board,
    show,
    edit,
    tabs={"The working": working_tab, "Two shortcuts that fail": shortcuts_tab, "The code": code_tab},
    ask=download,
)

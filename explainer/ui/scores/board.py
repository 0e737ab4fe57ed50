"""The live board: one row a label, and the verdict."""

from dataclasses import asdict
from functools import cache
from typing import Any

from explainer.decision import CONFIDENT_SHARE
from explainer.links import number_text
from explainer.paths import ASSETS
from explainer.scores.board import EXAMPLES, FEWEST_LABELS, LABELS, LONGEST_LABEL, MOST_LABELS, Board
from explainer.scores.working import READABLE_EXPONENTS, readable_exponentials
from explainer.ui.live import live
from explainer.ui.media import data_uri
from explainer.ui.state import Held

_DRAWN = (*LABELS, "horse", "human")
_RULES = {
    "confidentShare": CONFIDENT_SHARE,
    "readableExponents": READABLE_EXPONENTS,
    "fewestLabels": FEWEST_LABELS,
    "mostLabels": MOST_LABELS,
    "longestLabel": LONGEST_LABEL,
}


def board_view(state: Held[Board], *, compact: bool = False) -> None:
    """`compact` leaves out the examples and the introduction, and keeps the set of labels fixed."""
    board = state.value
    decision = board.decide()
    exponentials, shifted = readable_exponentials(board)
    data = {
        "board": _to_browser(board),
        "answer": {
            **asdict(decision),
            "verdict": decision.verdict,
            "exponentials": exponentials.tolist(),
            "shifted": shifted,
        },
        "drawing": _drawing(board.reference if board.reference in _DRAWN else "other"),
        "examples": [] if compact else _examples(),
        "compact": compact,
        "rules": _RULES,
    }
    live("board", data, key=f"{state.key}.board", on_edit=lambda edit: state.set(_from_browser(edit)))


def _to_browser(board: Board) -> dict[str, Any]:
    # Logits travel as text, because JSON has no -inf.
    return {**asdict(board), "logits": [number_text(logit) for logit in board.logits]}


def _from_browser(edit: dict[str, Any]) -> Board:
    return Board(
        logits=tuple(map(float, edit["logits"])),
        labels=tuple(edit["labels"]),
        reference=edit["reference"],
        temperature=float(edit["temperature"]),
        pinned=tuple(edit["pinned"]),
    )


@cache
def _examples() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "title": example.title,
            "point": example.point,
            "board": _to_browser(Board(example.logits)),
        }
        for name, example in EXAMPLES.items()
    ]


@cache
def _drawing(label: str) -> str:
    drawing = (ASSETS / "drawings" / f"{label.replace(' ', '-')}.svg").read_bytes()
    return data_uri(drawing, "image/svg+xml")

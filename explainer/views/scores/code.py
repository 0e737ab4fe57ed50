"""The tab with the code behind the board, and what it prints."""

from explainer.views.common.blocks import Block, ask_button, code, columns, row, tag
from explainer.views.common.files import File, NamedFile
from explainer.views.common.page import Data, Message
from explainer.views.scores import programs
from explainer.views.scores.state import EXAMPLES, ScoresState


def code_tab(board: ScoresState) -> list[Block]:
    examples = tag("div", *_listing(board, all_four=True), class_="stack")
    return [*_listing(board, all_four=False), tag("details", tag("summary", "All four examples"), examples)]


def download(board: ScoresState, message: Message) -> Data:
    write, suffix = (programs.notebook, "ipynb") if message["do"] == "notebook" else (programs.script, "py")
    source = write(_boards(board, message["allFour"]))
    return {"download": NamedFile(f"logits_to_labels.{suffix}", File(source.encode()))}


def _listing(board: ScoresState, *, all_four: bool) -> list[Block]:
    boards = _boards(board, all_four)
    listings = {
        "Python, standard library only": programs.script(boards),
        "What it prints": programs.report(boards),
    }
    buttons = [
        ask_button(f"Download {kind}", {"do": kind, "allFour": all_four}) for kind in ("script", "notebook")
    ]
    return [
        row(*buttons),
        columns(
            *([tag("p", title, class_="caption"), code(text, title)] for title, text in listings.items())
        ),
    ]


def _boards(board: ScoresState, all_four: bool) -> dict[str, ScoresState]:
    if all_four:
        return {name: ScoresState(example.logits) for name, example in EXAMPLES.items()}
    return {board.example or "scores": board}

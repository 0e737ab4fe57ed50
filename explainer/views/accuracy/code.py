"""Taking the table away: as a program that prints its accuracy, or as a file."""

from explainer.evaluation import export, metrics, programs
from explainer.evaluation.table import PredictionTable
from explainer.views.accuracy.shown import Shown
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.blocks import Block, ask_button, button, code, heading, prose, row
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import heavy_work, host
from explainer.views.common.page import Data, Message, unknown_message

_WRITERS = {"csv": export.to_csv, "xlsx": export.to_xlsx, "npz": export.to_npz}
_TITLES = {"py": "script", "csv": "CSV", "xlsx": "xlsx", "npz": "npz"}


def code_tab(state: AccuracyState, shown: Shown) -> list[Block]:
    table = shown.table
    libraries = (
        button(name, {"do": "library", "name": name}, chosen=name == state.library)
        for name in programs.LIBRARIES
    )
    downloads = (
        ask_button(f"Download {_TITLES[each]}", {"do": "download", "format": each})
        for each in _formats(table)
    )
    beside = f"This table is too long to spell out, so put {programs.DATA_FILE} beside the script."
    return [
        row(*downloads),
        heading("This table, as Python"),
        row(*libraries),
        prose(beside) if programs.needs_file(table) else None,
        code(shown.once(programs.program, state.library), "This table, as Python"),
        prose(f"It prints {table.correct} / {len(table)} = {metrics.as_decimal(table.correct, len(table))}"),
    ]


def download(state: AccuracyState, message: Message) -> Data:
    extension = message.get("format")
    if state.shown is None or extension not in _formats(state.shown.table):
        raise unknown_message(message)
    if extension == "py":
        script = programs.program(state.shown.table, state.library)
        return {"download": NamedFile("accuracy.py", File(script.encode(), "text/x-python"))}
    with heavy_work("Writing the table"):
        return {
            "download": NamedFile(f"predictions.{extension}", File(_WRITERS[extension](state.shown.table)))
        }


def _formats(table: PredictionTable) -> list[str]:
    """Those that can hold this table. The static site lacks the libraries that write CSV and xlsx."""
    spreadsheets = [each for each in ("csv", "xlsx") if host().is_full_app and export.fits(table, each)]
    return ["py", *spreadsheets, "npz"]

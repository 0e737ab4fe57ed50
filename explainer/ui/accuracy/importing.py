"""Bringing in predictions: upload or paste, an account of how they were read, and corrections."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from weakref import WeakSet

import streamlit as st

from explainer.evaluation import metrics
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.account import (
    ROLE_NAMES,
    Choices,
    Layout,
    Note,
    ReadingError,
    Remedy,
    Role,
    listed,
)
from explainer.evaluation.sheet import Sheet
from explainer.evaluation.table import Scale
from explainer.ui import visitor
from explainer.ui.accuracy.table import show
from explainer.ui.live import live
from explainer.ui.notices import prose
from explainer.ui.state import Held
from explainer.ui.work import heavy_work

_LIGHT_BYTES = 100_000
_ALL_VISITORS_BYTES = 2 * limits.MAX_BYTES
_COLUMNS_SHOWN = 24
_BOXES = {
    "A table, or the true labels": "label,cat,dog\ncat,2.1,0.4\ndog,0.9,0.3",
    "The predictions, if they are apart": "tensor([[2.1, 0.4],\n        [0.9, 0.3]])",
}


@dataclass(frozen=True, eq=False)
class _Input:
    sources: tuple[bytes | str, ...]
    title: str

    @property
    def size(self) -> int:
        return sum(map(len, self.sources))


@dataclass(frozen=True)
class _Attempt:
    """One reading of an input. It has been carried out once it has a message."""

    given: _Input
    choices: Choices = field(default_factory=Choices)
    message: str = ""
    outcome: Literal["read", "refused", "waiting"] = "read"
    sheet: Sheet | None = None  # what it put on screen, without holding on to a large table
    layout: Layout = field(default_factory=Layout)
    notes: tuple[Note, ...] = ()
    remedies: tuple[Remedy, ...] = ()


_large_inputs: WeakSet[_Input] = WeakSet()


def import_view(state: Held[Sheet]) -> None:
    attempt: Held[_Attempt | None] = Held(f"{state.key}.import", None)
    boxes, account = st.columns([4, 5], gap="large")
    with boxes:
        _boxes(attempt)
    with account:
        if attempt.value is None:
            _what_it_reads()
        elif attempt.value.message:
            _account(state, attempt, attempt.value)
        else:
            _read(state, attempt, attempt.value)
            st.rerun()


def _boxes(attempt: Held[_Attempt | None]) -> None:
    way = st.segmented_control(
        "Way in",
        ["Paste", "Upload"],
        default="Paste",
        required=True,
        label_visibility="collapsed",
        key=f"{attempt.key}.way",
        persist_state="session",
    )
    keys = [f"{attempt.key}.{way}.{number}" for number in range(len(_BOXES))]

    def take() -> None:
        values = [value for key in keys if (value := st.session_state.get(key)) is not None]
        if way == "Upload":
            given = _Input(tuple(file.getvalue() for file in values), listed([file.name for file in values]))
        else:
            given = _Input(tuple(text for text in values if text.strip()), "the pasted text")
        attempt.set(_Attempt(given) if given.sources else None)

    if way == "Upload":
        for key, label in zip(keys, _BOXES, strict=True):
            st.file_uploader(label, key=key, on_change=take)
        return
    for key, (label, sample) in zip(keys, _BOXES.items(), strict=True):
        st.text_area(label, key=key, placeholder=sample, height=115, persist_state="session")
    st.button("Read", type="primary", on_click=take)


def _what_it_reads() -> None:
    st.markdown(
        """
**Bring what you have.** One table may hold:

- a `label` column, and a score column for each class;
- one-hot `true_*` columns and `pred_*` columns;
- true and `predicted` labels, perhaps with a `confidence`;
- a `label` column and the one score of a binary model.

Or give `y_true` and `y_pred`, together or apart. CSV, TSV, spreadsheet cells, xlsx, JSON, npy, Python lists
and printed arrays, tensors and data frames all work.
"""
    )
    prose(
        f"Up to {limits.MAX_BYTES >> 20} MB, {limits.MAX_ROWS:,} rows and {limits.MAX_CLASSES:,} classes. "
        "Nothing is written to disk or shown to other visitors."
    )


def _read(state: Held[Sheet], attempt: Held[_Attempt | None], asked: _Attempt) -> None:
    from explainer.evaluation.reading.reader import read_table  # Arrow is slow to import

    first, *second = asked.given.sources
    is_light = asked.given.size <= _LIGHT_BYTES and first[:2] != b"PK"  # a small archive may unpack large
    with nullcontext(lambda *_: None) if is_light else heavy_work("Reading") as progress:
        try:
            _make_room(asked.given)
            progress(0.3, "Reading")
            reading = read_table(first, second[0] if second else None, asked.choices)
        except ReadingError as error:
            message = f"{error} The table above is unchanged."
            found = {role for role, titles in error.layout.roles.items() if titles}
            awaits_predictions = found == {Role.TRUE} and not second
            refused = replace(asked, message=message, layout=error.layout, remedies=error.remedies)
            attempt.set(replace(refused, outcome="waiting" if awaits_predictions else "refused"))
            return
        table = reading.table
        decimal = metrics.as_decimal(table.correct, len(table))
        message = (
            f"Read {len(table.classes):,} classes from {asked.given.title}. "
            f"Accuracy: {table.correct:,} / {len(table):,} = {decimal}."
        )
        show(state, state.value.showing(table))
        sheet = replace(state.value, imported=None)
        attempt.set(replace(asked, message=message, sheet=sheet, layout=reading.layout, notes=reading.notes))


def _make_room(given: _Input) -> None:
    """Large inputs stay in memory for as long as their visitors do, so a room shares one allowance."""
    if given.size > _LIGHT_BYTES and given not in _large_inputs:
        held = sum(other.size for other in _large_inputs)
        if held + given.size > _ALL_VISITORS_BYTES and not visitor.is_at_the_server():
            raise ReadingError("The server is full of other large tables. Try later, or use a smaller file.")
        _large_inputs.add(given)


def _account(state: Held[Sheet], attempt: Held[_Attempt | None], done: _Attempt) -> None:
    if done.sheet and done.sheet != replace(state.value, imported=None):
        message = f"The table above is no longer the one read from {done.given.title}."
        again = Remedy("Show that one", done.choices)
        done = replace(done, message=message, outcome="waiting", remedies=(again,))
    layout, choices = done.layout, done.choices
    remedies = [*done.remedies, *(note.remedy for note in done.notes if note.remedy)]
    role_of = {title: role for role, titles in layout.roles.items() for title in titles}
    titles = layout.titles
    if len(titles) > _COLUMNS_SHOWN:  # ids and other strays sit at the ends
        titles = titles[: _COLUMNS_SHOWN // 2] + titles[-_COLUMNS_SHOWN // 2 :]
    data = {
        "message": done.message,
        "outcome": done.outcome,
        "remedies": [remedy.action for remedy in done.remedies],
        "notes": [
            {"text": note.text, "doubtful": note.doubtful, "remedy": note.remedy and note.remedy.action}
            for note in sorted(done.notes, key=lambda note: not note.doubtful)
        ],
        "columns": [{"title": title, "role": role_of.get(title, Role.IGNORE)} for title in titles],
        "hiddenColumns": len(layout.titles) - len(titles),
        "roles": ROLE_NAMES,
        "sheets": layout.sheets,
        "choices": {
            name: getattr(choices, name) for name in ("classes", "scale", "first_class", "swap", "sheet")
        },
    }

    def on_edit(edit: dict[str, Any]) -> None:
        offered = {remedy.action: remedy.choices for remedy in remedies}
        corrected = offered.get(edit["remedy"], choices) if "remedy" in edit else _corrected(done, edit)
        attempt.set(_Attempt(done.given, corrected))

    live("accuracy-account", data, key=f"{attempt.key}.account", on_edit=on_edit)


def _corrected(done: _Attempt, edit: dict[str, Any]) -> Choices:
    match edit:
        case {"column": str(title), "role": role}:
            # The roles on screen are those after any swap.
            return replace(done.choices, roles=done.layout.with_role(title, Role(role)), swap=False)
        case {"swap": bool(swap)}:
            return replace(done.choices, roles={}, swap=swap)
        case {"scale": scale}:
            return replace(done.choices, scale=Scale(scale) if scale else None)
        case {"fromOne": from_one}:
            return replace(done.choices, first_class=1 if from_one else None)
        case {"classes": str(names)}:
            return replace(done.choices, classes=tuple(filter(None, map(str.strip, names.split(",")))))
        case {"sheet": str(sheet)}:
            return Choices(sheet=sheet or None)
    return Choices()

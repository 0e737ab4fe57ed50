"""The Import tab: paste or upload, how it was read, the reader's questions, and corrections."""

from dataclasses import replace

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.choices import ROLE_NAMES, Choices, Role
from explainer.evaluation.reading.results import Answer, FirstCells, Reading, abridged, count_of, quoted
from explainer.views.accuracy.draft import typed_number
from explainer.views.accuracy.examples import FIRST_EXAMPLE
from explainer.views.accuracy.imports import Import, Outcome
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.blocks import Block, notice, part
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import host
from explainer.views.common.page import Data, Message, unknown_message

UNDO_NAMES = {
    "paste": "pasting text",
    "read": "reading the pasted text",
    "upload": "importing a file",
    "add-predictions": "adding predictions",
    "discard": "discarding an import",
    "answer": "answering a question",
    "point": "answering a question",
    "role": "correcting the reading",
    "correct": "correcting the reading",
    "start-again": "starting the reading again",
}

_POINTED_AT = (Role.TRUE, Role.PREDICTED)  # these questions are answered with columns
_COLUMNS_SHOWN = 24
_LONGEST_CELL = 60


def edit_import(state: AccuracyState, message: Message) -> AccuracyState:
    latest = state.latest_import
    match message:
        case {"do": "paste", "index": 0 | 1 as index, "text": str(text)}:
            file = File(text.encode(errors="replace"))
            limits.check_bytes(len(file.content), "The text is")
            return replace(state, pasted=(state.pasted[0], file) if index else (file, state.pasted[1]))
        case {"do": "read"}:
            texts = tuple(NamedFile("", file) for file in state.pasted if file.content.strip())
            if not texts:
                raise InputError(
                    "There is nothing to read. Paste a table into the first box, or choose a file."
                )
            return _trying(state, Import(texts))
        case {"do": "upload", "files": list(files)}:
            # File pickers list y_pred before y_true.
            return _trying(state, _uploaded(sorted(files, key=lambda each: "pred" in each.name.lower())))
        case {"do": "add-predictions", "files": list(files)} if latest and not latest.is_pasted:
            return _trying(state, _uploaded([latest.sources[0], *files]))
        case {"do": "discard"} if state.attempt:
            return replace(state, attempt=None)
        case {"do": "discard"}:
            others = {name: each for name, each in state.imports.items() if name != state.import_name}
            is_on_screen = state.chosen == state.import_name
            return replace(
                state.choosing(next(reversed(others), FIRST_EXAMPLE)) if is_on_screen else state,
                imports=others,
            )
    if latest is None:
        raise InputError("Paste a table or choose a file first.")
    return _trying(state, replace(latest, choices=_corrected(latest, message)))


def _uploaded(files: list[NamedFile]) -> Import:
    if not 1 <= len(files) <= 2:
        raise InputError("Choose one table, or two files: the true classes and the predictions.")
    for each in files:
        limits.check_bytes(len(each.file.content), f"{quoted(each.name)} is")
    return Import(tuple(replace(each, name=each.name or "table") for each in files))


def _trying(state: AccuracyState, attempt: Import) -> AccuracyState:
    """The table on screen stays until another has been read."""
    if attempt.outcome.reading is None:
        return replace(state, attempt=attempt)
    return state.with_import(attempt)


def _corrected(given: Import, message: Message) -> Choices:
    outcome = given.outcome
    match message:
        case {"do": "answer", "index": int(index)} if 0 <= index < len(outcome.answers):
            return outcome.answers[index].choices
        case {"do": "point", "columns": list(titles)} if outcome.about in _POINTED_AT:
            return _pointing_at(titles, given)
        case {"do": "role", "column": str(title), "role": str(role)} if (
            title in outcome.roles and role in ROLE_NAMES
        ):
            return given.choices.with_role(title, Role(role), outcome.roles)
        case {"do": "correct", "choice": "sheet", "value": str() | None as sheet}:
            return Choices(sheet=sheet)  # the other choices were about another sheet's columns
        case {"do": "correct", "choice": str(name), "value": value}:
            stored = given.choices.to_json() | {name: value}
            return Choices.from_json({name: value for name, value in stored.items() if value is not None})
        case {"do": "start-again"}:
            return Choices()
    raise unknown_message(message)


def _pointing_at(titles: list[object], given: Import) -> Choices:
    columns = [each for each in given.outcome.preview if each.title in titles]
    if not columns:
        raise InputError("Tick at least one column.")
    chosen = tuple(each.title for each in columns)
    if given.outcome.about == Role.TRUE:
        return replace(given.choices, true=chosen)
    are_scores = len(columns) > 1 or columns[0].is_fractional
    return replace(given.choices, score=chosen) if are_scores else replace(given.choices, predicted=chosen)


def import_tab(state: AccuracyState) -> list[Block]:
    if not host().is_full_app:
        return [notice("Importing your own predictions needs the full app.")]
    latest = state.latest_import
    data = {
        "pasted": state.pasted,
        "most": {"megabytes": limits.MAX_BYTES >> 20, "rows": limits.MAX_ROWS, "classes": limits.MAX_CLASSES},
        "truthFile": quoted(latest.sources[0].name) if latest and _could_take_predictions(latest) else None,
        "report": latest and _report(state, latest),
    }
    return [part("accuracy/importing", data)]


def _could_take_predictions(latest: Import) -> bool:
    """Whether a file is the truth, or may be. Another model's predictions can then be chosen for it."""
    if latest.is_pasted:
        return False
    outcome = latest.outcome
    lacks_predictions = not {Role.SCORE, Role.PREDICTED} & set(outcome.roles.values())
    return len(latest.sources) == 2 or (lacks_predictions and outcome.about in ("", "header", *_POINTED_AT))


def _report(state: AccuracyState, latest: Import) -> Data:
    outcome, reading = latest.outcome, latest.outcome.reading
    columns = abridged(list(outcome.roles.items()), _COLUMNS_SHOWN)
    is_yes_or_no = len(outcome.answers) == 1 and outcome.answers[0].is_yes
    return {
        "kind": _kind(latest),
        "message": _summary(latest, reading) if reading else outcome.problem,
        "name": state.import_name,
        "isOnScreen": state.chosen == state.import_name,
        "answers": [{"label": each.label, "columns": _columns_of(each, outcome)} for each in outcome.answers],
        "about": outcome.about,
        "isYesOrNo": is_yes_or_no,
        "isPointable": outcome.about in _POINTED_AT and not is_yes_or_no,
        "preview": _first_rows(outcome) if outcome.preview else None,
        "leftOut": [str(each) for each in reading.left_out] if reading else [],
        "notes": reading.notes if reading else (),
        "columns": [{"title": title, "role": role} for title, role in columns],
        "hiddenColumns": len(outcome.roles) - len(columns),
        "roles": ROLE_NAMES,
        "sheets": outcome.sheets,
        "choices": latest.choices.to_json(),
    }


def _kind(latest: Import) -> str:
    outcome = latest.outcome
    if outcome.reading:
        return "read"
    awaits_predictions = len(latest.sources) == 1 and set(outcome.roles.values()) - {Role.NAME} == {Role.TRUE}
    return "waiting" if outcome.answers or awaits_predictions else "refused"


def _summary(latest: Import, reading: Reading) -> str:
    table = reading.table
    fraction = f"{table.correct:,} / {len(table):,} = {metrics.as_decimal(table.correct, len(table))}"
    unbroken = fraction.replace(" ", "\N{NO-BREAK SPACE}")
    summary = f"Read {count_of(len(table), 'row')} from {latest.title}. Accuracy: {unbroken}."
    if reading.weighted_accuracy is not None:
        summary += f" Each row counts once; with the weights it is {reading.weighted_accuracy:.6g}."
    return summary


def _first_rows(outcome: Outcome) -> Data:
    """No fraction is given: the better score must not be what decides how a file is read."""
    columns = [
        {"title": each.title, "role": outcome.roles.get(each.title, Role.IGNORE), "cells": _cells(each)}
        for each in abridged(outcome.preview, _COLUMNS_SHOWN)
    ]
    hidden = len(outcome.preview) - len(columns)
    return {"columns": columns, "rows": outcome.preview[0].rows, "hiddenColumns": hidden}


def _cells(column: FirstCells) -> list[str]:
    def short(text: str) -> str:
        number = typed_number(text) if column.is_fractional and len(text) > 8 else None
        return text[:_LONGEST_CELL] if number is None else f"{number:.5g}"

    return list(map(short, column.cells))


def _columns_of(answer: Answer, outcome: Outcome) -> list[str]:
    """The columns that an answer points at."""
    way, titles = answer.choices, [each.title for each in outcome.preview]
    named = way.true if outcome.about == Role.TRUE else way.predicted + way.score + way.count
    if named and named[0] not in titles:  # a run, as in p0..p9
        first, _, last = named[0].partition("..")
        return titles[titles.index(first) : titles.index(last) + 1] if {first, last} <= set(titles) else []
    return list(named)

"""The files that export.py writes. Nothing in them is guessed at, and they answer their own questions.

Anyone may head two columns "label" and "predicted", so a download is known by the bytes that it starts with.
Each function that parses gives None for any other file.
"""

import re
import zipfile
from dataclasses import replace

from explainer.evaluation.reading import grids, labels, workbook
from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.columns import Column, Parsed
from explainer.evaluation.reading.vocabulary import fold

_CSV_START = re.compile(
    rb'\xef\xbb\xbf(?:"name",)?"label",(?:"predicted"(?:,"confidence")?\n"|"logit_|"prob_)'
)
# Spreadsheets and pandas give a sheet both its settings and its size. Our writers give one or the other.
_SHEET_START = re.compile(rb'<worksheet xmlns="[^"]+">(?:<dimension |<sheetPr>(?!.*<dimension ))')
_SHEET = "xl/worksheets/sheet1.xml"
_NPZ_ARRAYS = re.compile(
    r"classes (label_index|y_true) (logits|probabilities|predicted_index|y_pred)( name)?( confidence)?"
)
_SCALES = {"logit_": "logits", "prob_": "probabilities"}


def parse_csv(data: bytes) -> Parsed | None:
    parsed = _parse_plainly(data.removeprefix(b"\xef\xbb\xbf")) if _CSV_START.match(data) else None
    # Each row that we write starts with a quote, unlike a total that was typed under them.
    return parsed if parsed and data.count(b'\n"') >= len(parsed.columns[0]) else None


def parse_workbook(archive: zipfile.ZipFile, data: bytes) -> Parsed | None:
    if [name for name in archive.namelist() if name.startswith("xl/worksheets/")] != [_SHEET]:
        return None
    with archive.open(_SHEET) as sheet:
        is_ours = _SHEET_START.match(sheet.read(500)) and b'"predictions"' in archive.read("xl/workbook.xml")
    return _parse_plainly(grids.to_csv(workbook.rows_of_first_sheet(data))) if is_ours else None


def answers_in_npz(archive: zipfile.ZipFile) -> Choices | None:
    arrays = _NPZ_ARRAYS.fullmatch(" ".join(name.removesuffix(".npy") for name in archive.namelist()))
    return Choices(true=(arrays[1],)) if arrays else None


def with_its_own_answers(parsed: Parsed, choices: Choices) -> Choices:
    """The choices to read with. If the user has corrected a download, the corrections come first."""
    if parsed.own_answers is None:
        return choices
    answers = parsed.own_answers if choices == Choices() else choices
    return replace(answers, layout=choices.layout or "rows", whole_test=True)


def _parse_plainly(data: bytes) -> Parsed | None:
    columns = grids.plain_columns(data)
    return Parsed(columns, own_answers=answers) if columns and (answers := _answers_in(columns)) else None


def _answers_in(columns: list[Column]) -> Choices | None:
    headers = [each.header for each in columns]
    name = ("name",) if headers[0] == "name" else ()
    known = Choices(true=("label",), name=name, unlabelled="count")
    if any("" in each.labels for each in columns if each.header == "label"):  # rows were added later
        return None
    match headers[len(name) :]:
        case ["label", "predicted", *confidence] if confidence in ([], ["confidence"]):
            classes = labels.as_written(*columns[len(name) :][:2])
            if len(set(map(fold, classes))) < len(classes):  # "Cat" beside "cat" may have been typed in later
                classes = ()
            return replace(known, predicted=("predicted",), confidence=(*confidence,), classes=classes)
        case ["label", *scores] if len(scores) > 1:
            for prefix, scale in _SCALES.items():
                if all(each.startswith(prefix) for each in scores):
                    return replace(known, score=(*scores,), scale=scale)
    return None

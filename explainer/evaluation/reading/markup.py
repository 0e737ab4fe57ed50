"""The rows of a table in HTML or LaTeX, as pandas and tabulate write them."""

import html
import re

from explainer.errors import InputError
from explainer.evaluation.reading.headers import Row

START = re.compile(r"(?:^ *|>)(?:<table|\\begin\{tabular)", re.MULTILINE)


def rows(text: str) -> list[Row]:
    if len(START.findall(text)) > 1 or re.search(r"(?:row|col)span=|\\multi(?:row|column)", text):
        raise InputError("This has several tables, or merged cells. Save one table as CSV.")
    if "<table" in text:
        cells = (re.split(r"<t[dh]\b[^<>]*>", row)[1:] for row in re.split(r"<tr\b", text)[1:])
        return [[html.unescape(re.sub(r"<[^<>]*>", "", cell)).strip() for cell in row] for row in cells]
    lines = re.findall(r"(?m)^(.*&.*)\\\\", text)
    return [
        [re.sub(r"\\(?=[_%&#$])", "", cell).strip() for cell in re.split(r"(?<!\\)&", line)] for line in lines
    ]

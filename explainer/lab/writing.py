"""From assets/lab.md to a notebook. Each fenced block of Python becomes a cell, as does the prose between."""

import json
import re
from typing import Any

from explainer.paths import ASSETS

_CODE = re.compile(r"^```python\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
_SOLUTION = re.compile(r"^( *)# solution\n(.*?)^ *# end of solution\n", re.DOTALL | re.MULTILINE)
_ANSWER = re.compile(r"^<!-- answer\n(.*?)-->\n", re.DOTALL | re.MULTILINE)


def lab_notebook(*, with_solutions: bool) -> str:
    """The text of an .ipynb file."""
    source = (ASSETS / "lab.md").read_text("utf-8")
    source = _SOLUTION.sub(
        r"\2" if with_solutions else r"\1...  # Write your code in place of the dots.\n", source
    )
    source = _ANSWER.sub(
        r"**Answer.** \1" if with_solutions else "*Double-click here to add your answer.*\n", source
    )
    cells = []
    for at, piece in enumerate(_CODE.split(source)):
        # A heading starts a new cell, so that the notebook's table of contents can lead to it.
        texts = [piece] if at % 2 else re.split(r"^(?=## )", piece, flags=re.MULTILINE)
        cells += [_cell(text.strip(), is_code=at % 2 == 1) for text in texts if text.strip()]
    notebook = {
        "cells": [{"id": f"cell-{at}", **cell} for at, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _cell(text: str, *, is_code: bool) -> dict[str, Any]:
    cell = {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}
    return {**cell, "cell_type": "code", "execution_count": None, "outputs": []} if is_code else cell

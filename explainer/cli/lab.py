"""`explainer lab`: write the lab as a Jupyter notebook."""

import argparse
from pathlib import Path

from explainer.cli.output import add_force_option, write_text
from explainer.errors import InputError
from explainer.lab.writing import lab_notebook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT.ipynb", help="the notebook to write")
    parser.add_argument("--solutions", action="store_true", help="fill in the code and the answers")
    add_force_option(parser)


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out
    if out.suffix != ".ipynb" and not out.is_dir():
        raise InputError(f"Jupyter opens only files that end in .ipynb. Try {out.stem or 'lab'}.ipynb.")
    write_text(out, lab_notebook(with_solutions=arguments.solutions), force=arguments.force)
    print(f"Wrote {out}. Open it in JupyterLab, with this package's extra “notebook” installed.")

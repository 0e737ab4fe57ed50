"""All that our Python needs from Streamlit beyond its public API. A test fails if any of it goes."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

__all__ = ["is_host_allowed", "run_app", "vega_loader_path"]


@cache
def vega_loader_path() -> str:
    """The script with which Streamlit draws Altair charts. Using it spares visitors a second copy."""
    frontend = Path(st.__file__).parent / "static"
    return next(frontend.glob("static/js/loadVegaEmbed.*.js")).relative_to(frontend).as_posix()


def run_app(script: Path, flags: list[str]) -> None:
    """`streamlit run`, in this process."""
    from streamlit.web.cli import main

    main(["run", str(script), *flags], prog_name="explainer", standalone_mode=False)

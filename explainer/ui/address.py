"""Keeping a page's state in the address bar."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from explainer.errors import InputError
from explainer.links import Link, Parameters
from explainer.ui.notices import problem
from explainer.ui.state import Held, presenting

T = TypeVar("T")


@dataclass
class _Visit:
    """One stay on a page, from arriving to leaving."""

    page: str
    has_read_link: bool = False
    parameters: Callable[[], Parameters] = dict
    shared: Callable[[], Parameters] = dict
    left_out: list[str] = field(default_factory=list)


_visit: Held[_Visit | None] = Held("visit", None)
_has_written = Held("address-written", False)


def begin(page: str) -> None:
    if _visit.value is None or _visit.value.page != page:
        _visit.set(_Visit(page))
        if st.query_params.get("present") == "1":
            presenting.set(True)
    _current().left_out.clear()


def forget_visit() -> None:
    """Have the next run read the address, even if it shows the same page."""
    _visit.set(None)


def page_state(
    key: str,
    read: Callable[[Link], T],
    write: Callable[[T], Parameters],
    write_for_others: Callable[[T], Parameters] | None = None,
) -> Held[T]:
    """The state of this page: from the link on arrival, else as the visitor left it, else the default.

    After arrival the address only follows the state. A quick second click still carries the old
    address, and reading that would undo the first click.
    """
    state, visit = Held(key, read(Link({}))), _current()
    complaint = st.empty()
    if not visit.has_read_link:
        link = Link({name: values for name, values in _in_address().items() if name != "present"})
        # A link to the present state may say less than the state holds, such as an uploaded file.
        if link.parameters and link.parameters != Link(write(state.value)).parameters:
            try:
                state.set(read(link))
            except InputError as error:
                shown = "the default" if state.value is state.default else "what you had before"
                with complaint:
                    problem(f"This link is damaged, so the page shows {shown}. {error}")
        visit.has_read_link = True
    visit.parameters = lambda: write(state.value)
    visit.shared = lambda: (write_for_others or write)(state.value)
    return state


def link_leaves_out(what: str) -> None:
    """Have the Link panel say that a link cannot carry this, such as "your uploaded picture"."""
    _current().left_out.append(what)


def left_out() -> list[str]:
    return _current().left_out


def shared_parameters() -> Parameters:
    return _current().shared()


def write_address() -> None:
    link = Link({**_current().parameters(), **({"present": "1"} if presenting.value else {})})
    wanted = {name: values for name, values in link.parameters.items() if values}
    # The browser may report an address that an earlier write, still on its way, is about to replace.
    if _has_written.value or wanted != _in_address():
        _has_written.set(True)
        st.query_params.from_dict(wanted)


def _in_address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _current() -> _Visit:
    if _visit.value is None:
        raise RuntimeError("A page must be run by the shell.")
    return _visit.value

"""The first screen: the examples, and under them the editor or a list of results."""

from dataclasses import replace

import streamlit as st

from explainer.evaluation.draft import Draft
from explainer.evaluation.examples import EXAMPLES
from explainer.evaluation.rows import RowFilter
from explainer.evaluation.sheet import Results, Sheet
from explainer.links import href
from explainer.ui import address
from explainer.ui.accuracy.editor import editor_view
from explainer.ui.accuracy.listing import listing_view
from explainer.ui.accuracy.shown import listed_table, row_filter
from explainer.ui.live import live
from explainer.ui.notices import anchor
from explainer.ui.state import Held

_YOURS = "yours"
_MOST_SET_ASIDE = 20
_RESULTS = {
    Results.HORSES: (
        "Horses and humans",
        "The pixel model on the 256 real test pictures. Its one logit is set against 0.",
    ),
    Results.MINE: ("Your model", "The model that you trained, on its test pictures."),
    Results.OWN: ("Your classes", "Your own classifier, on pictures that it did not learn from."),
    Results.IMPORTED: ("Imported", "Your predictions. The address does not hold this table."),
}
_ABSENT = {
    Results.MINE: f"You have no trained model yet. {anchor('Train one', href('training', {}))}.",
    Results.OWN: f"You have no tested classifier yet. {anchor('Make one', href('classes', {}))}.",
    Results.IMPORTED: "This link was made from a table that an address cannot hold. Import it again below.",
}


def table_view(state: Held[Sheet]) -> None:
    sheet = state.value
    table = listed_table(sheet)
    last_drawn = Held(f"{state.key}.last-drawn", sheet.draft)
    if sheet.results:  # perhaps by a link from another page
        _keep(state, last_drawn.value)
    last_drawn.set(sheet.draft)
    _examples(state)
    with st.container():  # always there, so that the table below keeps its place and its focus
        if sheet.results and table is None:
            st.html(f'<p class="notice">{_ABSENT[sheet.results]}</p>')
    if table is None:
        editor_view(state)
    else:
        listing_view(state, table)
    if not sheet.fits_in_link or sheet.results in (Results.MINE, Results.OWN):
        address.link_leaves_out("this table: download it to pass it on")


def show(state: Held[Sheet], sheet: Sheet) -> None:
    """Put another table on screen. Those that the visitor typed can be brought back."""
    _keep(state, state.value.draft)
    state.set(sheet)
    row_filter(state).set(RowFilter())


def _keep(state: Held[Sheet], draft: Draft) -> None:
    if Sheet(draft).example is None:
        kept = _set_aside(state)
        kept.set((draft, *(each for each in kept.value if each != draft))[:_MOST_SET_ASIDE])


def _set_aside(state: Held[Sheet]) -> Held[tuple[Draft, ...]]:
    """The latest first."""
    return Held(f"{state.key}.set-aside", ())


def _examples(state: Held[Sheet]) -> None:
    sheet = state.value
    choices = {name: (each.title, each.point, Sheet(each.draft)) for name, each in EXAMPLES.items()}
    for results, words in _RESULTS.items():
        listed = replace(
            sheet, results=results, imported=sheet.imported if results == Results.IMPORTED else None
        )
        if listed_table(listed):
            choices[results] = (*words, listed)
    if sheet.example is None:
        where = "The address holds it." if sheet.fits_in_link else "It is too large for the address to hold."
        choices[_YOURS] = ("Your table", f"Your own table. {where}", sheet)
    earlier = [Sheet(draft) for draft in _set_aside(state).value if Sheet(draft) != sheet]
    if earlier:
        choices["earlier"] = ("Previous table", "", earlier[0])
    data = {
        "choices": [
            {"name": name, "title": title, "point": point} for name, (title, point, _) in choices.items()
        ],
        "chosen": sheet.example or _YOURS,
        "isEditable": listed_table(sheet) is None,
    }

    def on_edit(name: str) -> None:
        if name in choices and name != _YOURS:
            show(state, choices[name][2])
        if name == "earlier" and sheet.example is None:
            # The table just left goes to the back, so that pressing again reaches all the others.
            kept = _set_aside(state)
            kept.set(kept.value[1:] + kept.value[:1])

    live("accuracy-examples", data, key=f"{state.key}.examples", on_edit=on_edit)

"""The Accuracy page: a choice of tables, the chosen one with its fraction, and the tabs that explain it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from explainer.errors import InputError
from explainer.evaluation.programs import LIBRARIES
from explainer.links import Link, href
from explainer.views.accuracy import code, confidence, editing, importing, sources
from explainer.views.accuracy.confusion import confusion_tab
from explainer.views.accuracy.draft import Draft, is_editable
from explainer.views.accuracy.editor import show_editor
from explainer.views.accuracy.examples import EXAMPLES
from explainer.views.accuracy.listing import show_listing
from explainer.views.accuracy.quantities import quantities
from explainer.views.accuracy.relatives import relatives_tab
from explainer.views.accuracy.rows import RowFilter
from explainer.views.accuracy.shown import Shown
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.blocks import Block, go, notice
from explainer.views.common.host import host
from explainer.views.common.page import ONLY_THE_VIEW, Data, Message, Page
from explainer.views.common.view import Part, View

# A lesson may show any of these. The true classes and the scores are always there.
PARTS = {
    "examples": Part.PAGE_ONLY,
    "tools": Part.PAGE_ONLY,
    "one-hot": Part.USUAL,
    "predicted": Part.USUAL | Part.RESULT,
    "fraction": Part.USUAL | Part.RESULT,
    "working": Part.RESULT,
    "loss": Part.USUAL | Part.RESULT,
    "by-class": Part.USUAL | Part.RESULT,
}
_FIRST_SCREEN = tuple(part for part in PARTS if part not in ("loss", "by-class"))


def show(state: AccuracyState, parts: Collection[str] = _FIRST_SCREEN) -> Data:
    draft, results = state.draft, state.results
    point = EXAMPLES[state.chosen].point if state.chosen in EXAMPLES else results and results.origin
    return {
        "parts": list(parts),
        "choices": _choices(state),
        "chosen": state.chosen,
        "point": point,
        "canImport": host().is_full_app,
        "isReshaping": state.is_reshaping and "tools" in parts,
        "notices": _notices(state),
        "editor": draft and show_editor(draft, state.filter, parts),
        "listing": show_listing(results, state.filter) if results and not draft else None,
    }


def edit(state: AccuracyState, message: Message) -> AccuracyState:
    match message:
        case {"do": "choose", "name": str(name)}:
            return state.choosing(name)
        case {"do": "filter"}:
            link = Link({name: str(value) for name, value in message.items() if value is not None})
            return replace(state, filter=RowFilter.from_link(link))
        case {"do": "open", "editing": bool(is_open)}:
            return replace(state, is_reshaping=is_open)
        case {"do": "library", "name": name} if name in LIBRARIES:
            return replace(state, library=name)
        case {"do": "edit-a-copy"} if state.results and is_editable(state.results.table):
            return replace(state.with_draft(Draft.of(state.results.table)), filter=RowFilter())
        case {"do": action} if action in importing.UNDO_NAMES:
            return importing.edit_import(state, message)
    if state.draft is None:
        raise InputError("This table cannot be edited. Choose another one.")
    draft = editing.edit_draft(state.draft, message)
    is_same_shape = (len(draft.rows), len(draft.classes)) == (len(state.draft.rows), len(state.draft.classes))
    return replace(state.with_draft(draft), filter=state.filter if is_same_shape else RowFilter())


def _choices(state: AccuracyState) -> dict[str, dict[str, str]]:
    examples = {name: example.title for name, example in EXAMPLES.items()} | {"horses": "Horses and humans"}
    yours = {"mine": "From Training", "own": "From Own classes"}
    for number, (name, each) in enumerate(state.imports.items(), start=1):
        yours[name] = f"Import {number}: {each.sources[0].name[:24] or 'pasted'}"
    yours |= {name: name.replace("typed-", "Your table ") for name in state.typed_names}
    if state.chosen not in examples | yours:
        yours[state.chosen] = "Not in this tab"
    return {"Examples": examples, "Yours": yours}


def _notices(state: AccuracyState) -> list[Block]:
    if state.draft is None and state.results is None:
        return [_why_absent(state)]
    notices = [notice(state.results.warning)] if state.results and state.results.warning else []
    if state.attempt:
        notices.append(notice(f"Not read yet: {state.attempt.title}. See Import. This table is from before."))
    return notices


def _why_absent(state: AccuracyState) -> Block:
    if state.chosen == "mine":
        return notice("You have no trained model yet. ", go(href("training", {}), "Train one"), ".")
    if state.chosen == "own":
        return notice(
            f"{sources.why_no_own_classes(state.work)} ", go(href("classes", {}), "Open Own classes"), "."
        )
    if state.chosen in state.imports:
        outcome = state.imports[state.chosen].outcome
        return notice(outcome.problem, " Answer under Import, below." if outcome.answers else "")
    return notice("This link was made from a table that an address cannot hold. Ask for its file.")


def _explaining(
    tab: Callable[[AccuracyState, Shown], list[Block]],
) -> Callable[[AccuracyState], Sequence[Block]]:
    def blocks(state: AccuracyState) -> list[Block]:
        return (
            tab(state, state.shown)
            if state.shown
            else [notice("Finish a row above, and this will explain it.")]
        )

    return blocks


VIEW = View("accuracy/view", AccuracyState.from_link, show, quantities, edit, PARTS)
PAGE = Page(
    AccuracyState,
    show,
    edit,
    tabs={
        "Import": importing.import_tab,
        "Confusions": _explaining(confusion_tab),
        "Why other tools differ": _explaining(relatives_tab),
        "Confidence": _explaining(confidence.confidence_tab),
        "Code and downloads": _explaining(code.code_tab),
    },
    ask=code.download,
    charts={"losses": confidence.loss_chart, "reliability": confidence.reliability_chart},
    undo_names={
        **dict.fromkeys(("choose", "filter", "open", "library"), ONLY_THE_VIEW),
        "edit-a-copy": "making a copy",
        **editing.UNDO_NAMES,
        **importing.UNDO_NAMES,
    },
    views={"accuracy": VIEW},
)

"""Using the Accuracy page with no browser. Every step passes through its link and its files."""

from explainer.views.accuracy.view import PAGE
from explainer.views.common.work import Work
from tests.views.visiting import opened, reopened


def at(query="", earlier=None):
    """Opens a link, with the work of an earlier state."""
    return opened(PAGE, query, Work(earlier.to_files() if earlier else {}))


def do(state, action, **fields):
    edited = PAGE.edit(state, {"do": action, **fields})
    assert reopened(PAGE, edited) == edited
    return reopened(PAGE, edited)


def paste(state, *texts):
    for index, text in enumerate(texts):
        state = do(state, "paste", index=index, text=text)
    return do(state, "read")


def fraction(state):
    data = PAGE.show(state)
    shown = data["editor"]["answer"] if data["editor"] else data["listing"]
    return shown and (shown["fraction"]["correct"], shown["fraction"]["total"])


def report(state):
    (block,) = PAGE.tabs["Import"](state)
    return block["data"]["report"]

"""Short ways to use Own classes without a browser."""

from explainer.views.classes.view import PAGE
from tests.picture_files import sketch_file, zipped
from tests.views.visiting import opened, reopened, uploaded

FILES = {f"{kind}/{n}.png": sketch_file(kind, n) for kind in ("horse", "human", "mug") for n in range(4)}


def do(state, action, **details):
    """One edit, checked to survive a reload."""
    new = PAGE.edit(state, {"do": action, **details})
    assert reopened(PAGE, new) == new
    return new


def add(state, files, to=0, **details):
    uploads = [uploaded(name, content) for name, content in files.items()]
    return do(state, "add-pictures", id=state.classes[to].id, files=uploads, **details)


def add_zip(state, files):
    return add(state, {"all.ZIP": zipped(files)})


def empty():
    return do(opened(PAGE), "start-empty")


def counts(state):
    return {each.name: len(each.pictures) for each in state.classes}

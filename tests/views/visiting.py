"""Using a page as a host does, with no browser."""

from explainer.links import Link
from explainer.views.common.files import File, NamedFile
from explainer.views.common.work import NO_WORK, Work


def opened(page, query="", work=NO_WORK):
    return page.state.from_link(Link.parse(query), work)


def reopened(page, state):
    """The state as it comes back after a reload or an undo: from its link and its files' bytes alone."""
    files = {path: File(file.content) for path, file in state.to_files().items()}
    return page.state.from_link(Link(state.to_link()), Work(files))


def uploaded(name, content):
    return NamedFile(name, File(content))


def words(blocks):
    """All the text in some blocks."""
    if isinstance(blocks, str):
        return blocks
    if isinstance(blocks, dict):
        return words(blocks.get("children") or blocks.get("text") or blocks.get("source") or "")
    return " ".join(words(block) for block in blocks if block)

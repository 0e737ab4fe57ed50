"""Text, tables, charts and plain controls as data, for blocks.js to draw.

A string always becomes a text node, so a user's words never become markup.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Block = Mapping[str, Any] | str | None


def tag(name: str, /, *children: Block, **attributes: Any) -> Block:
    """An HTML element: `tag("p", "text", class_="caption", aria_label="…")`. None is left out."""
    named = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    return {"tag": name, "attributes": named, "children": [child for child in children if child]}


def heading(text: str) -> Block:
    return tag("h3", text)


def prose(*children: Block) -> Block:
    """A quiet paragraph of explanation, which presenter mode hides."""
    return tag("p", *children, class_="prose")


def notice(*children: Block) -> Block:
    return tag("p", *children, class_="notice")


def problem(text: str) -> Block:
    return tag("p", text, class_="notice problem", role="alert")


def go(href: str, *children: Block) -> Block:
    """A link to a page of the app, from `links.href`."""
    return tag("a", *children, class_="go", href=href)


def term(word: str, text: str = "") -> Block:
    """A word of glossary.js, which a click explains."""
    return tag("button", text or word, class_="term", type="button", data_term=word)


def row(*children: Block) -> Block:
    return tag("div", *children, class_="row")


def columns(*stacks: Sequence[Block]) -> Block:
    """Side by side, or one above another on a narrow screen."""
    return tag("div", *(tag("div", *stack, class_="stack") for stack in stacks), class_="columns")


def number_table(name: str, headings: Sequence[str], rows: Iterable[Sequence[Block]]) -> Block:
    """The first cell of a row names it. `name` is for screen readers."""
    head = tag("tr", *(tag("th", text, scope="col") for text in headings))
    body = [
        tag("tr", tag("th", title, scope="row"), *(tag("td", cell) for cell in cells))
        for title, *cells in rows
    ]
    table = tag("table", tag("thead", head), tag("tbody", *body), class_="numbers")
    return tag("div", table, class_="scrolls", role="region", tabindex=0, aria_label=name)


def button(
    text: str, message: Mapping[str, Any], *, primary: bool = False, chosen: bool | None = None
) -> Block:
    """Sends `message` to the page's `edit`. `chosen` makes it one of a set of choices."""
    return _control("button", text=text, message=message, primary=primary, chosen=chosen)


def ask_button(text: str, message: Mapping[str, Any], *, primary: bool = False) -> Block:
    """Sends `message` to the page's `ask`, and then redraws. A NamedFile under "download" is saved."""
    return _control("ask", text=text, message=message, primary=primary)


def ask_field(label: str, action: str, message: Mapping[str, Any]) -> Block:
    """A line of text and a button, which sends it to the page's `ask` as `message["text"]`."""
    return _control("field", label=label, action=action, message=message)


def upload(text: str, message: Mapping[str, Any], *, accept: str, most_megabytes: int) -> Block:
    """Sends the chosen file to the page's `edit`, with a list of NamedFiles as `message["files"]`."""
    return _control("upload", text=text, message=message, accept=accept, mostMegabytes=most_megabytes)


def code(source: str, label: str) -> Block:
    """With a Copy button."""
    return _control("code", source=source, label=label)


def chart(name: str, description: str, datasets: Mapping[str, Any], **parameters: Any) -> Block:
    """One of a page's `charts`, such as "accuracy/reliability".

    `datasets` fills each `alt.NamedData` with a list of rows, and `parameters` sets each `alt.param`.
    """
    return _control("chart", name=name, description=description, datasets=datasets, parameters=parameters)


def part(script: str, data: Mapping[str, Any]) -> Block:
    """A script of its own, such as "training/shortcut" for training/shortcut.js and shortcut.css."""
    return _control("part", script=script, data=data)


def _control(kind: str, /, **settings: Any) -> Block:
    return {"control": kind, **settings}

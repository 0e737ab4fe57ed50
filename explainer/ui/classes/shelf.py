"""Step 1: the classes, and the ways to fill them."""

from html import escape
from typing import Any

import streamlit as st

from explainer.own_classes.collection import (
    MAX_CLASSES,
    MAX_MEGABYTES,
    MAX_NAME_LENGTH,
    MIN_CLASSES,
    OwnClass,
)
from explainer.own_classes.uploads import Upload
from explainer.ui.classes.desk import Action, Desk, Job
from explainer.ui.classes.pictures import camera_frame, data_url
from explainer.ui.work import Progress

THUMBNAILS_A_PAGE = 5
MOST_LEFT_OUT_LISTED = 200


def shelf_view(desk: Desk) -> None:
    bench, added = desk.bench, desk.added
    data = {
        "classes": [_class_data(desk, each) for each in bench.collection.classes],
        "selected": bench.selected.key,
        "justSketches": bench.collection.is_just_sketches,
        "undo": bench.undo and bench.undo.what,
        "added": added
        and {
            "kept": added.kept,
            "refusals": added.refusals,
            "leftOut": added.left_out[:MOST_LEFT_OUT_LISTED],
            "leftOutCount": len(added.left_out),
        },
        "rules": {"fewest": MIN_CLASSES, "most": MAX_CLASSES, "longestName": MAX_NAME_LENGTH},
    }
    desk.show("shelf", data, lambda action: _act(desk, action))
    chosen = escape(bench.selected.name)
    st.html(f'<p class="caption">Drop pictures for <b>{chosen}</b>, or a zip of class folders:</p>')
    desk.uploader(
        "shelf",
        "Pictures for the chosen class, or a zip of class folders",
        lambda uploads: _add_later(desk, desk.bench.selected, uploads),
        megabytes=MAX_MEGABYTES,
        many=True,
    )


def _class_data(desk: Desk, shown: OwnClass) -> dict[str, Any]:
    pages = max(-(-len(shown.examples) // THUMBNAILS_A_PAGE), 1)
    page = desk.pages.get(shown.key, 0) % pages
    newest_first = shown.examples[::-1][page * THUMBNAILS_A_PAGE :][:THUMBNAILS_A_PAGE]
    return {
        "key": shown.key,
        "name": shown.name,
        "count": len(shown.examples),
        "page": page,
        "pages": pages,
        "pictures": [
            {"digest": e.digest, "name": e.name, "url": data_url(e.thumbnail)} for e in newest_first
        ],
    }


def _act(desk: Desk, action: Action) -> None:
    bench = desk.bench
    target = bench.class_with(action.get("key", ""))
    desk.added = None
    match action["do"]:
        case "add-class":
            bench.selected_key = bench.collection.add_class().key
            bench.undo = None
        case "start-empty" | "start-with-sketches" as how:
            bench.start_again(with_sketches=how == "start-with-sketches")
        case "undo":
            bench.go_back()
        case "remove-picture":
            bench.remove_picture(action["digest"])
        case "select" if target:
            bench.selected_key = target.key
        case "turn-page" if target:
            desk.pages[target.key] = desk.pages.get(target.key, 0) + int(action["by"])
        case "rename" if target:
            bench.collection.rename(target, str(action["name"]))
            bench.undo = None
        case "remove-class" if target:
            bench.remove_class(target)
        case "add-frame" if target:
            _add_later(desk, target, [camera_frame(action["frame"], f"camera picture {action['number']}")])


def _add_later(desk: Desk, to: OwnClass, uploads: list[Upload]) -> None:
    def add(progress: Progress) -> None:
        desk.added = desk.bench.add(desk.bench.class_with(to.key) or desk.bench.selected, uploads, progress)
        desk.pages.pop(to.key, None)

    desk.jobs.append(Job("Opening pictures", "shelf", add))

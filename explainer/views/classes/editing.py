"""What each message from the page does to its state."""

from dataclasses import replace

from explainer.errors import InputError
from explainer.pictures.encoding import encode
from explainer.views.classes import class_list
from explainer.views.classes.adding import add_files, add_sketches
from explainer.views.classes.pictures import opened
from explainer.views.classes.state import KINDS, ClassesState
from explainer.views.classes.training import read_model, train
from explainer.views.classes.trial import pictures_to_try
from explainer.views.common.files import File
from explainer.views.common.host import heavy_work
from explainer.views.common.page import Message, unknown_message


def edit(state: ClassesState, message: Message) -> ClassesState:
    state, classes = replace(state, added=None), state.classes
    match message:
        case {"do": "add-class"}:
            return replace(state, own=class_list.add_class(classes))
        case {"do": "remove-class", "id": int(class_id)}:
            return replace(state, own=class_list.remove_class(classes, class_list.with_id(classes, class_id)))
        case {"do": "rename", "id": int(class_id), "name": str(name)}:
            return _rename(state, class_id, name)
        case {"do": "add-pictures", "id": int(class_id), "files": files}:
            new, added = add_files(classes, class_id, files, message.get("taken", ()))
            trained = {} if added.replaced_sketches else state.trained
            return replace(state, own=new if added.kept else state.own, trained=trained, added=added)
        case {"do": "remove-picture", "digest": str(digest)}:
            return replace(state, own=class_list.remove_picture(classes, digest))
        case {"do": "add-sketches"}:
            return replace(state, own=add_sketches(classes))
        case {"do": "start-empty"}:
            return replace(state, own=class_list.EMPTY_CLASSES, trained={})
        case {"do": "back-to-sketches"}:
            return replace(state, own=None, trained={})
        case {"do": "choose", "model": str(chosen)} if chosen in KINDS or (chosen == "file" and state.loaded):
            return replace(state, chosen=chosen)
        case {"do": "train"}:
            return _train(state)
        case {"do": "load-model", "files": [upload]}:
            upload.file.read(read_model)  # refuses a damaged one
            return replace(state, loaded=upload.file, chosen="file")
        case {"do": "try", "file": upload}:
            # A PNG keeps every pixel, so the logits are those of `explainer classify` on the file.
            tried = File(encode(opened(upload.file.content, upload.name)), "image/png")
            return replace(state, tried=tried, shown=None)
        case {"do": "try-next"}:
            following = 0 if state.shown is None else state.shown + 1
            return replace(state, shown=following % max(len(pictures_to_try(state)), 1))
    raise unknown_message(message)


def _rename(state: ClassesState, class_id: int, name: str) -> ClassesState:
    old = class_list.with_id(state.classes, class_id)
    classes = class_list.rename(state.classes, old, name)
    new = class_list.with_id(classes, class_id)
    trained = {kind: each.renamed(old.name, new.name) for kind, each in state.trained.items()}
    return replace(state, own=classes, trained=trained)


def _train(state: ClassesState) -> ClassesState:
    if state.chosen not in KINDS:
        raise InputError("A loaded model is already trained. Choose pixels or learned features first.")
    with heavy_work("Training") as progress:
        result = train(state.classes, state.chosen, progress)
    return replace(state, own=state.classes, trained={**state.trained, state.chosen: result})

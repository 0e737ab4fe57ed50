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
from explainer.views.common.host import heavy_work, host
from explainer.views.common.page import ONLY_THE_VIEW, Message, unknown_message

UNDO_NAMES = {
    "add-class": "adding a class",
    "remove-class": "removing a class",
    "rename": "renaming a class",
    "add-pictures": "adding pictures",
    "remove-picture": "removing a picture",
    "add-sketches": "adding the sketches",
    "start-empty": "removing the sketches",
    "back-to-sketches": "going back to the sketches",
    "train": "training",
    "load-model": "loading a model",
    "try": "trying your picture",
    **dict.fromkeys(("choose", "choose-class", "try-next", "store-features"), ONLY_THE_VIEW),
}


def edit(state: ClassesState, message: Message) -> ClassesState:
    new = _edited(replace(state, added=None), message)
    return replace(new, features=new.features.only_of(class_list.all_pictures(new.own or ())))


def _edited(state: ClassesState, message: Message) -> ClassesState:
    classes = state.classes
    match message:
        case {"do": "add-class"}:
            return replace(state, own=class_list.add_class(classes), class_number=len(classes) + 1)
        case {"do": "remove-class", "id": int(class_id)}:
            return replace(state, own=class_list.remove_class(classes, class_list.with_id(classes, class_id)))
        case {"do": "choose-class", "id": int(class_id)}:
            number = classes.index(class_list.with_id(classes, class_id)) + 1
            return replace(state, class_number=number, shows_gallery=message.get("gallery") is True)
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
            return replace(state, own=class_list.EMPTY_CLASSES, trained={}, class_number=1)
        case {"do": "back-to-sketches"}:
            return replace(state, own=None, trained={}, tried=None, shown=0, class_number=1)
        case {"do": "choose", "model": str(chosen)} if chosen in KINDS or (chosen == "file" and state.loaded):
            return replace(state, chosen=chosen)
        case {"do": "train"}:
            return _train(state)
        case {"do": "store-features"}:
            return _with_found_features(state)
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
        result = host().supplies.once(
            "training", lambda: train(state.classes, state.chosen, state.features, progress)
        )
    trained = {**state.trained, state.chosen: result}
    return _with_found_features(replace(state, own=state.classes, trained=trained))


def _with_found_features(state: ClassesState) -> ClassesState:
    return replace(state, features=state.features.with_new_batch(class_list.all_pictures(state.classes)))

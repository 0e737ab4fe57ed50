"""Classes and trained models as files, which a browser keeps and a visitor finds in their saved zip.

pictures/cat/0001.jpg        a folder for each class, as torchvision and Keras expect
classes.json                 the classes' exact names, and notes on each picture
models/pixels.safetensors    a trained model
models/pixels.json           its answers for the test pictures
"""

import json
import re
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from explainer.errors import InputError
from explainer.pictures.opening import EXTENSIONS
from explainer.views.classes import class_list
from explainer.views.classes.class_list import Classes
from explainer.views.classes.pictures import OwnPicture
from explainer.views.classes.training import Tested, Trained
from explainer.views.common.files import File, stored_json

CLASSES_PATH = "classes.json"
# The first folder names the class, however deep the picture lies. Hidden files and folders do not count.
_PICTURE_PATH = re.compile(
    rf"pictures/(?:([^/]+)/)?(?:[^/.][^/]*/)*[^/.][^/]*\.({'|'.join(EXTENSIONS)})", re.IGNORECASE
)
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\w", re.IGNORECASE)


@dataclass(frozen=True)
class _ClassNote:
    id: int
    name: str
    folder: str


@dataclass(frozen=True)
class _PictureNote:
    name: str
    taken: float | None = None
    sketch: bool = False


@dataclass(frozen=True)
class _Notes:
    classes: list[_ClassNote] = field(default_factory=list)
    pictures: dict[str, _PictureNote] = field(default_factory=dict)  # by path


@dataclass(frozen=True)
class _Test:
    fingerprint: str
    tested: tuple[Tested, ...]


def classes_to_files(classes: Classes) -> dict[str, File]:
    files, notes = {}, _Notes()
    for each, folder in zip(classes, folder_names([each.name for each in classes]), strict=True):
        notes.classes.append(_ClassNote(each.id, each.name, folder))
        for number, picture in enumerate(each.pictures, start=1):
            path = f"pictures/{folder}/{number:04}.{picture.extension}"
            files[path] = picture.file
            notes.pictures[path] = _PictureNote(picture.name, picture.taken, picture.is_sketch)
    return files | {CLASSES_PATH: _to_json(notes)}


def classes_from_files(files: Mapping[str, File]) -> Classes | None:
    """The folders decide, so a picture or a class that was added to a saved zip, or taken out, counts."""
    notes = files[CLASSES_PATH].read(_read_notes) if CLASSES_PATH in files else _Notes()
    folders: dict[str, list[OwnPicture]] = {note.folder: [] for note in notes.classes}
    for path in sorted(files):
        if match := _PICTURE_PATH.fullmatch(path):
            folder, extension = match.groups()
            if folder is None:
                raise InputError(f"{path} is in no class folder. Move it into one, or take it out.")
            note = notes.pictures.get(path) or _PictureNote(PurePosixPath(path).name)
            picture = OwnPicture(files[path], note.name, note.taken, note.sketch, extension)
            folders.setdefault(folder, []).append(picture)
    if not folders:
        return None
    class_list.check_picture_count(sum(map(len, folders.values())))

    noted = {note.folder: note for note in notes.classes}
    classes: Classes = ()
    for folder, pictures in folders.items():
        *others, new = class_list.add_class(classes, noted[folder].name if folder in noted else folder)
        class_id = max(new.id, noted[folder].id) if folder in noted else new.id
        classes = (*others, replace(new, id=class_id, pictures=tuple(pictures)))
    return class_list.at_least_two(classes)


def trained_to_files(kind: str, trained: Trained) -> dict[str, File]:
    test = _Test(trained.fingerprint, trained.tested)
    return {f"models/{kind}.safetensors": trained.model_file, f"models/{kind}.json": _to_json(test)}


def trained_from_files(kind: str, files: Mapping[str, File]) -> Trained | None:
    model_path, test_path = f"models/{kind}.safetensors", f"models/{kind}.json"
    if model_path not in files:
        return None
    test = files[test_path].read(_read_test, test_path) if test_path in files else _Test("", ())
    trained = Trained(files[model_path], test.fingerprint, test.tested)
    units = trained.model.units
    fits = all(len(each.logits) == units and 0 <= each.true_class < units for each in test.tested)
    if not fits or trained.model.kind != kind:
        raise InputError(f"{model_path} is not the model that was saved there. Open an unchanged zip.")
    return trained


def folder_names(class_names: list[str]) -> list[str]:
    """Names that Windows, macOS and Linux all allow and tell apart.

    >>> folder_names(["cats/dogs", "cats:dogs", "NUL", "..", "café"])
    ['cats_dogs', 'cats_dogs-2', 'NUL_', 'class', 'café']
    """
    folders: dict[str, str] = {}
    for name in class_names:
        # The categories are letters, accents and numbers.
        kept = (each if each in " -" or unicodedata.category(each)[0] in "LMN" else "_" for each in name)
        plain = "".join(kept).strip(" _-") or "class"
        folder = plain = plain + "_" if _RESERVED_ON_WINDOWS.fullmatch(plain) else plain
        copies = 1
        while (comparable := unicodedata.normalize("NFKD", folder).upper().casefold()) in folders:
            copies += 1
            folder = f"{plain}-{copies}"
        folders[comparable] = folder
    return list(folders.values())


def _to_json(value: object) -> File:
    text = json.dumps(value, default=vars, ensure_ascii=False, separators=(",", ":"))
    return File(text.encode(), "application/json")


def _read_notes(content: bytes) -> _Notes:
    match stored_json(content):
        case dict(notes):
            classes, pictures = notes.get("classes", []), notes.get("pictures", {})
            if isinstance(classes, list) and isinstance(pictures, dict):
                noted = {path: _picture_note(note) for path, note in pictures.items()}
                return _Notes([_class_note(note) for note in classes], noted)
    raise _damaged(CLASSES_PATH)


def _class_note(note: Any) -> _ClassNote:
    match note:
        case {"id": int(class_id), "name": str(name), "folder": str(folder)}:
            return _ClassNote(class_id, name, folder)
    raise _damaged(CLASSES_PATH)


def _picture_note(note: Any) -> _PictureNote:
    match note:
        case {"name": str(name)} if note.get("taken") is None or _is_number(note["taken"]):
            return _PictureNote(class_list.tidy(name), note.get("taken"), note.get("sketch") is True)
    raise _damaged(CLASSES_PATH)


def _read_test(content: bytes, path: str) -> _Test:
    match stored_json(content):
        case {"fingerprint": str(fingerprint), "tested": list(tested)}:
            return _Test(fingerprint, tuple(_tested(each, path) for each in tested))
    raise _damaged(path)


def _tested(note: Any, path: str) -> Tested:
    match note:
        case {
            "name": str(name),
            "digest": str(digest),
            "group": int(group),
            "true_class": int(true_class),
            "logits": list(logits),
        } if all(map(_is_number, logits)):
            return Tested(class_list.tidy(name), digest, group, true_class, tuple(map(float, logits)))
    raise _damaged(path)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) <= sys.float_info.max


def _damaged(path: str) -> InputError:
    return InputError(f"{path} is damaged. Open an unchanged zip.")

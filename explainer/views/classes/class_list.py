"""The list of classes, and its limits. Every change gives a new list."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import count

from explainer.errors import InputError
from explainer.pictures.sketches import KINDS
from explainer.views.classes.pictures import OwnPicture

FEWEST_CLASSES, MOST_CLASSES = 2, 10
LONGEST_NAME = 40
MOST_PICTURES = 2_000


@dataclass(frozen=True)
class OwnClass:
    id: int  # stays the same when the class is renamed or another is removed
    name: str
    pictures: tuple[OwnPicture, ...] = ()


Classes = tuple[OwnClass, ...]

EMPTY_CLASSES = (OwnClass(0, "class 1"), OwnClass(1, "class 2"))


def all_pictures(classes: Classes) -> list[OwnPicture]:
    return [picture for each in classes for picture in each.pictures]


def has_only_sketches(classes: Classes) -> bool:
    return {picture.is_sketch for picture in all_pictures(classes)} == {True}


def has_given_name(each: OwnClass) -> bool:
    """Whether it is still under a name that the page gave it."""
    return each.name in KINDS or re.fullmatch(r"class \d+", each.name) is not None


def with_id(classes: Classes, class_id: int) -> OwnClass:
    for each in classes:
        if each.id == class_id:
            return each
    raise InputError("That class has been removed. Choose another.")


def named(classes: Classes, name: str) -> OwnClass | None:
    return next((each for each in classes if each.name.casefold() == name.casefold()), None)


def changed(classes: Classes, new: OwnClass) -> Classes:
    return tuple(new if each.id == new.id else each for each in classes)


def add_class(classes: Classes, name: str | None = None) -> Classes:
    if len(classes) >= MOST_CLASSES:
        raise InputError(f"That would make more than {MOST_CLASSES} classes. Remove some first.")
    if name is None:
        numbered = (f"class {number}" for number in count(len(classes) + 1))
        name = next(each for each in numbered if not named(classes, each))
    new_id = max((each.id for each in classes), default=-1) + 1
    return (*classes, OwnClass(new_id, _free_name(classes, name)))


def at_least_two(classes: Classes) -> Classes:
    return classes if len(classes) >= FEWEST_CLASSES else at_least_two(add_class(classes))


def remove_class(classes: Classes, unwanted: OwnClass) -> Classes:
    if len(classes) <= FEWEST_CLASSES:
        raise InputError(f"A classifier needs at least {FEWEST_CLASSES} classes. Add another one first.")
    return tuple(each for each in classes if each.id != unwanted.id)


def rename(classes: Classes, renamed: OwnClass, name: str) -> Classes:
    others = tuple(each for each in classes if each.id != renamed.id)
    return changed(classes, replace(renamed, name=_free_name(others, name)))


def remove_picture(classes: Classes, digest: str) -> Classes:
    return tuple(
        replace(each, pictures=tuple(picture for picture in each.pictures if picture.file.digest != digest))
        for each in classes
    )


def check_picture_count(total: int) -> None:
    if total > MOST_PICTURES:
        raise InputError(
            f"That would make {total:,} pictures, and the limit is {MOST_PICTURES:,}. "
            "Add fewer, or remove some first."
        )


def tidy(name: str) -> str:
    """With single spaces, one form for each accent and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cs")).strip()


def _free_name(others: Classes, name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A class needs a name of 1 to {LONGEST_NAME} characters, not “{name[:60]}”.")
    if named(others, name):
        raise InputError(f"There is already a class called “{name}”. Give each class its own name.")
    return name

"""One visitor's classes and their pictures, kept within the limits. A refused change changes nothing."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import uuid4

from explainer.errors import InputError
from explainer.models.resnet_weights import Progress
from explainer.own_classes.examples import SKETCH_KINDS, Example, sketch_examples
from explainer.own_classes.uploads import ClassFolders, Upload
from explainer.pictures.opening import open_picture

MIN_CLASSES = 2
MAX_CLASSES = 10
MAX_NAME_LENGTH = 40
MAX_PICTURES = 2_000
MAX_MEGABYTES = 256


@dataclass(eq=False)
class OwnClass:
    name: str
    examples: tuple[Example, ...] = ()
    key: str = field(default_factory=lambda: uuid4().hex[:12])  # outlasts renaming


@dataclass
class Added:
    """What became of some uploads."""

    kept: int = 0
    left_out: list[str] = field(default_factory=list)  # a line for each picture, with the reason
    refusals: list[str] = field(default_factory=list)  # a line for each upload that was refused whole


@dataclass
class Collection:
    classes: list[OwnClass]

    @classmethod
    def empty(cls) -> "Collection":
        return cls([OwnClass(_placeholder(number + 1)) for number in range(MIN_CLASSES)])

    @classmethod
    def of_sketches(cls) -> "Collection":
        return cls([OwnClass(kind, sketch_examples(kind)) for kind in SKETCH_KINDS])

    @property
    def examples(self) -> list[Example]:
        return [example for each in self.classes for example in each.examples]

    @property
    def contents(self) -> dict[str, frozenset[str]]:
        """All that training depends on: the digests of the pictures in each class, by the class's key."""
        return {
            each.key: frozenset(e.digest for e in each.examples) for each in self.classes if each.examples
        }

    @property
    def is_just_sketches(self) -> bool:
        return [(each.name, each.examples) for each in self.classes] == [
            (kind, sketch_examples(kind)) for kind in SKETCH_KINDS
        ]

    def copy(self) -> "Collection":
        return Collection([replace(each) for each in self.classes])

    def add_class(self) -> OwnClass:
        if len(self.classes) >= MAX_CLASSES:
            raise InputError(f"There can be at most {MAX_CLASSES} classes. Remove one first.")
        names = map(_placeholder, count(len(self.classes) + 1))
        self.classes.append(OwnClass(next(name for name in names if not _named(self.classes, name))))
        return self.classes[-1]

    def remove_class(self, unwanted: OwnClass) -> None:
        if len(self.classes) <= MIN_CLASSES:
            raise InputError(f"A classifier needs at least {MIN_CLASSES} classes. Add another one first.")
        self.classes.remove(unwanted)

    def rename(self, renamed: OwnClass, name: str) -> None:
        name = _tidy(name)
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"Give the class a name of 1 to {MAX_NAME_LENGTH} characters.")
        if _named(self.classes, name) not in (None, renamed):
            raise InputError(f"There is already a class called {name!r}. Give each class its own name.")
        renamed.name = name

    def remove_picture(self, digest: str) -> None:
        for each in self.classes:
            each.examples = tuple(example for example in each.examples if example.digest != digest)

    def add_pictures(
        self, to: OwnClass, uploads: Sequence[Upload], progress: Progress | None = None
    ) -> Added:
        """Keep every picture that can be read and is new, and list the others."""
        return _fill(self.classes, [(to, upload) for upload in uploads], progress)

    def add_folders(self, folders: ClassFolders, progress: Progress | None = None) -> Added:
        """Add each folder to the class of its name, or make one. Untouched sketches and placeholders go."""
        classes = [] if self.is_just_sketches else [each for each in self.classes if not _is_unused(each)]
        arrivals = []
        for folder, uploads in folders.pictures.items():
            name = _tidy(folder)
            if not 0 < len(name) <= MAX_NAME_LENGTH:
                raise InputError(
                    f"Rename the folder {name[:60]!r}: a class has 1 to {MAX_NAME_LENGTH} characters."
                )
            if not (target := _named(classes, name)):
                classes.append(target := OwnClass(name))
            if len(classes) > MAX_CLASSES:
                raise InputError(
                    f"The zip's {len(folders.pictures)} folders would make more than {MAX_CLASSES} classes. "
                    "Leave some folders out, or remove some classes."
                )
            arrivals += [(target, upload) for upload in uploads]
        added = _fill(classes, arrivals, progress)
        added.left_out += [f"{stray} is in no class folder." for stray in folders.strays]
        if added.kept:
            self.classes = [each for each in classes if each.examples or each in self.classes]
            while len(self.classes) < MIN_CLASSES:
                self.add_class()
        return added


def _fill(
    classes: list[OwnClass], arrivals: list[tuple[OwnClass, Upload]], progress: Progress | None
) -> Added:
    _check_room([example for each in classes for example in each.examples], [u for _, u in arrivals])
    home = {example.digest: each for each in classes for example in each.examples}
    new: dict[OwnClass, list[Example]] = {each: [] for each in classes}
    added = Added()
    for done, (target, upload) in enumerate(arrivals):
        if progress:
            progress(done / len(arrivals), f"Opening picture {done + 1:,} of {len(arrivals):,}")
        try:
            example = Example.of(open_picture(upload.open()), upload.name, upload.size)
        except InputError as error:
            added.left_out.append(str(error))
            continue
        if example.digest in home:
            added.left_out.append(f"{upload.name} is already in {home[example.digest].name!r}.")
            continue
        home[example.digest] = target
        new[target].append(example)
        added.kept += 1
    # Only now, so that an interrupted upload leaves no half of itself behind.
    for each, examples in new.items():
        each.examples += tuple(examples)
    return added


def _check_room(held: list[Example], uploads: list[Upload]) -> None:
    pictures = len(held) + len(uploads)
    if pictures > MAX_PICTURES:
        raise InputError(
            f"That would make {pictures:,} pictures, and the limit is {MAX_PICTURES:,}. "
            "Add fewer, or remove some first."
        )
    size = sum(example.file_bytes for example in held) + sum(upload.size for upload in uploads)
    if size > MAX_MEGABYTES * 2**20:
        raise InputError(
            f"That would make {-(-size // 2**20):,} MB of pictures, and the limit is {MAX_MEGABYTES} MB. "
            "Add fewer or smaller ones: only 300×300 pixels of each are used."
        )


def _tidy(name: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(character for character in spaced if unicodedata.category(character) != "Cc").strip()


def _named(classes: list[OwnClass], name: str) -> OwnClass | None:
    return next((each for each in classes if each.name.casefold() == name.casefold()), None)


def _placeholder(number: int) -> str:
    return f"class {number}"


def _is_unused(each: OwnClass) -> bool:
    return not each.examples and each.name in map(_placeholder, range(2 * MAX_CLASSES))

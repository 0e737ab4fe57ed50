"""Adding pictures to classes: loose files, zips of class folders, camera frames and the sample sketches."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from explainer.errors import InputError
from explainer.progress import no_progress
from explainer.views.classes import class_list
from explainer.views.classes.class_list import Classes, all_pictures, has_given_name, named
from explainer.views.classes.pictures import OwnPicture, stored_upload
from explainer.views.classes.sketches import sketch_classes
from explainer.views.classes.zips import Upload, read_zip
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import heavy_work, host

LONGEST_PICTURE_NAME = 120
SAME_FRAME = "The camera gave the very same picture again. Check that it is not covered or frozen."


@dataclass
class Added:
    """What became of some uploads."""

    kept: int = 0
    left_out: list[str] = field(default_factory=list)  # a sentence for each file
    replaced_sketches: bool = False


def add_files(
    classes: Classes, class_id: int, files: Sequence[NamedFile], taken: Sequence[float] = ()
) -> tuple[Classes, Added]:
    """Loose pictures go into one class, and a zip's folders into the classes of their names.

    `taken` has the time of each camera frame.
    The visitor's first pictures replace the sketches. A file that cannot be read stops no other.
    """
    added = Added()
    arrivals = _arrivals(files, taken, lambda: class_list.with_id(classes, class_id).name, added)
    has_zip = any(_is_zip(each) for each in files)
    only_sketches = class_list.has_only_sketches(classes)
    new = tuple(replace(each, pictures=()) for each in classes) if only_sketches else classes
    class_list.check_picture_count(len(all_pictures(new)) + len(arrivals))

    names = list(dict.fromkeys(name for name, _ in arrivals))
    if has_zip:
        new = tuple(each for each in new if each.name in names or each.pictures or not has_given_name(each))
    for name in names:
        new = new if named(new, name) else class_list.add_class(new, name)
    new = _fill(new, arrivals, added)
    if not added.kept:
        return classes, added
    added.replaced_sketches = only_sketches
    new = tuple(each for each in new if each.pictures or named(classes, each.name))
    return class_list.at_least_two(new), added


def add_sketches(classes: Classes) -> Classes:
    """Put the sample sketches beside the visitor's pictures, in the classes of their names."""
    present = {picture.file for picture in all_pictures(classes)}
    for sample in sketch_classes():
        target = named(classes, sample.name)
        if target is None:
            classes = class_list.add_class(classes, sample.name)
            target = classes[-1]
        missing = tuple(sketch for sketch in sample.pictures if sketch.file not in present)
        classes = class_list.changed(classes, replace(target, pictures=missing + target.pictures))
    class_list.check_picture_count(len(all_pictures(classes)))
    return classes


def _arrivals(
    files: Sequence[NamedFile], taken: Sequence[float], chosen_class: Callable[[], str], added: Added
) -> list[tuple[str, Upload]]:
    """Each picture file, with the name of the class that it is for."""
    arrivals = []
    for each, seconds in zip_longest(files, taken):
        if not _is_zip(each):
            arrivals.append((chosen_class(), Upload.of(each.name, each.file.content, seconds)))
            continue
        try:
            folders = read_zip(each.file.content, each.name)
        except InputError as error:
            added.left_out.append(str(error))
            continue
        added.left_out += [f"{stray} is in no class folder." for stray in folders.strays]
        for folder, uploads in folders.pictures.items():
            arrivals += [(class_list.tidy(folder), upload) for upload in uploads]
    return arrivals


def _fill(classes: Classes, arrivals: list[tuple[str, Upload]], added: Added) -> Classes:
    home = {picture.file: each.name for each in classes for picture in each.pictures}
    new: dict[str, list[OwnPicture]] = {each.name.casefold(): [] for each in classes}
    repeated_frames = 0
    for (class_name, upload), file in zip(arrivals, _stored([upload for _, upload in arrivals]), strict=True):
        if isinstance(file, str):
            added.left_out.append(file)
        elif file in home and upload.taken:
            repeated_frames += 1
        elif file in home:
            added.left_out.append(f"{_short_name(upload)} is already in “{home[file]}”.")
        else:
            home[file] = class_name
            new[class_name.casefold()].append(OwnPicture(file, _short_name(upload), upload.taken))
            added.kept += 1
    if repeated_frames > added.kept:  # a slow camera repeats a few, which is no cause for alarm
        added.left_out.append(SAME_FRAME)
    return tuple(replace(each, pictures=(*each.pictures, *new[each.name.casefold()])) for each in classes)


def _stored(uploads: list[Upload]) -> list[File | str]:
    """For each upload its stored picture, or the reason why it has none."""
    # Camera frames are too quick to wait in line behind other visitors' work.
    is_quick = all(upload.taken for upload in uploads)
    with nullcontext(no_progress) if is_quick else heavy_work("Opening pictures") as progress:

        def store(done: int) -> File | str:
            progress(done / len(uploads), f"Opening picture {done + 1:,} of {len(uploads):,}")
            try:
                return stored_upload(uploads[done].read(), _short_name(uploads[done]))
            except InputError as error:
                return str(error)

        return host().supplies.each("uploads", store, range(len(uploads)))


def _short_name(upload: Upload) -> str:
    return class_list.tidy(upload.name)[-LONGEST_PICTURE_NAME:]


def _is_zip(upload: NamedFile) -> bool:
    return upload.name.lower().endswith(".zip")

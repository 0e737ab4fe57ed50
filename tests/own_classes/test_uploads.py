import io
import random
import zipfile
from contextlib import suppress

import pytest

from explainer.errors import InputError
from explainer.own_classes import uploads
from explainer.own_classes.uploads import read_zip
from tests.picture_files import zipped


def listing(*names):
    folders = read_zip(io.BytesIO(zipped(dict.fromkeys(names, b"x"))))
    return {name: len(found) for name, found in folders.pictures.items()}, folders.strays


@pytest.mark.parametrize(
    "names",
    [
        ["cat/1.png", "cat/2.JPG", "dog/1.heic"],
        ["pets/", "pets/cat/", "pets/cat/1.png", "pets/cat/2.png", "pets/dog/1.png"],
        ["a/b/cat/1.png", "a/b/cat/2.png", "a/b/dog/1.png"],
        ["pets\\cat\\1.png", "pets\\cat\\2.png", "pets\\dog\\1.png"],
        ["./cat/1.png", "/cat/2.png", "../dog/1.png"],
        ["cat/1.png", "cat/kittens/2.png", "dog/1.png"],
        ["set/train/cat/1.png", "set/Validation/cat/1.png", "set/train/dog/1.png"],
    ],
)
def test_every_usual_layout_gives_the_same_classes(names):
    clutter = ["__MACOSX/pets/cat/._1.png", "__MACOSX/x.png", ".DS_Store", "docs/read.txt", "cat/._1.png"]
    assert listing(*names, *clutter, ".thumbnails/1.png", "cat/Thumbs.db") == ({"cat": 2, "dog": 1}, [])


def test_pictures_outside_class_folders_are_listed():
    found = listing("cover.png", "pets/logo.png", "pets/cat/1.png", "pets/dog/1.png")
    assert found == ({"cat": 1, "dog": 1}, ["cover.png", "pets/logo.png"])


@pytest.mark.parametrize(("stored", "name"), [("café".encode(), "café"), (b"caf\x82s", "cafés")])
def test_accented_names_from_macos_and_windows(stored, name):
    content = zipped({"xxxxx/1.png": b"x"}).replace(b"xxxxx", stored)
    assert list(read_zip(io.BytesIO(content)).pictures) == [name]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a zip"),
        (zipped({"cat/1.png": b"x"})[:-30], "damaged"),
        (zipped({"1.png": b"x"}), "no folders"),
        (zipped({}), "no folders"),
    ],
    ids=["empty", "cut short", "flat", "no entries"],
)
def test_an_unusable_zip_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_zip(io.BytesIO(content))


def test_the_entry_limit(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_ZIP_ENTRIES", 2)
    assert listing("a/1.png", "a/2.png")[0] == {"a": 2}
    with pytest.raises(InputError, match="over 2 entries"):
        listing("a/1.png", "a/2.png", "a/3.png")


def test_an_entry_that_cannot_be_unpacked_within_its_size_is_refused():
    understated = bytearray(zipped({"a/1.png": bytes(10**6)}))
    size_at = understated.rindex(b"PK\x01\x02") + 24
    understated[size_at : size_at + 4] = (10).to_bytes(4, "little")
    for content in understated, zipped({"a/1.png": b"x"}, zipfile.ZIP_BZIP2):
        with pytest.raises(InputError, match=r"a/1\.png"):
            read_zip(io.BytesIO(content)).pictures["a"][0].read()


def test_damage_anywhere_is_only_ever_an_input_error():
    whole, chance, survivors = zipped({"cat/1.png": b"one" * 9, "dog/2.png": b"two" * 9}), random.Random(0), 0
    for _ in range(3000):
        content = bytearray(whole)
        content[chance.randrange(len(whole))] = chance.randrange(256)
        with suppress(InputError):
            for found in read_zip(io.BytesIO(content)).pictures.values():
                survivors += found[0].read() in (b"one" * 9, b"two" * 9)
    assert survivors > 1000

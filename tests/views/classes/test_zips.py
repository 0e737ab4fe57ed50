import random
import zipfile
from contextlib import suppress

import pytest

from explainer.errors import InputError
from explainer.views.classes import zips
from explainer.views.classes.zips import read_zip
from tests.picture_files import zipped


def listing(*names):
    folders = read_zip(zipped(dict.fromkeys(names, b"x")), "a.zip")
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
        ["TrainSet/cat/1.png", "test 2/cat/1.png", "TrainSet/dog/1.png"],
        ["seg_train/seg_train/cat/1.png", "seg_test/seg_test/cat/1.png", "seg_test/seg_test/dog/1.png"],
        ["cat/train/1.png", "cat/test/1.png", "dog/train/1.png"],
        ["cat/images/1.png", "cat/images/2.png", "dog/images/1.png"],
        ["cat/DCIM/100APPLE/1.png", "cat/DCIM/101APPLE/2.png", "dog/DCIM/100APPLE/1.png"],
        ["cat/siamese/1.png", "cat/persian/1.png", "dog/pug/1.png"],
        ["cat/1.png", "cat/more/1.png", "dog/more/1.png"],
    ],
)
def test_every_usual_layout_gives_the_same_classes(names):
    clutter = ["__MACOSX/pets/cat/._1.png", "__MACOSX/x.png", ".DS_Store", "docs/read.txt", "cat/._1.png"]
    assert listing(*names, *clutter, ".thumbnails/1.png", "cat/Thumbs.db") == ({"cat": 2, "dog": 1}, [])


def test_a_lone_class_keeps_the_folder_inside_it():
    assert listing("cat/1.png", "cat/more/2.png") == ({"cat": 2}, [])


def test_a_class_may_be_called_train():
    assert listing("train/1.png", "car/1.png")[0] == {"train": 1, "car": 1}
    assert listing("train/train/1.png", "train/car/1.png", "test/train/1.png")[0] == {"train": 2, "car": 1}


def test_pictures_outside_class_folders_are_listed():
    found = listing("cover.png", "pets/logo.png", "pets/cat/1.png", "pets/dog/1.png")
    assert found == ({"cat": 1, "dog": 1}, ["cover.png", "pets/logo.png"])


@pytest.mark.parametrize(("stored", "name"), [("café".encode(), "café"), (b"caf\x82s", "cafés")])
def test_names_with_no_stated_encoding_are_utf8_or_cp437(stored, name):
    content = zipped({"xxxxx/1.png": b"x"}).replace(b"xxxxx", stored)
    assert list(read_zip(content, "a.zip").pictures) == [name]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a zip"),
        (zipped({"cat/1.png": b"x"})[:-30], "damaged"),
        (zipped({"1.png": b"x"}), "no folders"),
        (zipped({}), "no folders"),
        (zipped({"cat/indoor/1.png": b"x", "dog/indoor/1.png": b"y"}), "such as “cat”.*such as “indoor”"),
    ],
    ids=["empty", "cut short", "flat", "no entries", "two ways"],
)
def test_an_unusable_zip_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_zip(content, "a.zip")


def test_the_entry_limit(monkeypatch):
    monkeypatch.setattr(zips, "MOST_ENTRIES", 2)
    assert listing("a/1.png", "a/2.png")[0] == {"a": 2}
    with pytest.raises(InputError, match="over 2 entries"):
        listing("a/1.png", "a/2.png", "a/3.png")


def test_a_zip_is_refused_on_what_it_would_unpack_to(monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED_MEGABYTES", 1)
    assert read_zip(zipped({"a/1.bmp": bytes(2**20)}), "a.zip").pictures
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        read_zip(zipped({"a/1.bmp": bytes(2**20), "a/2.bmp": b"x"}), "a.zip")


def test_an_entry_that_cannot_be_unpacked_within_its_size_is_refused():
    understated = bytearray(zipped({"a/1.png": bytes(10**6)}))
    size_at = understated.rindex(b"PK\x01\x02") + 24
    understated[size_at : size_at + 4] = (10).to_bytes(4, "little")
    for content in understated, zipped({"a/1.png": b"x"}, zipfile.ZIP_BZIP2):
        with pytest.raises(InputError, match=r"a/1\.png"):
            read_zip(content, "a.zip").pictures["a"][0].read()


def test_damage_anywhere_is_only_ever_an_input_error():
    whole, chance, survivors = zipped({"cat/1.png": b"one" * 9, "dog/2.png": b"two" * 9}), random.Random(0), 0
    for _ in range(3000):
        content = bytearray(whole)
        content[chance.randrange(len(whole))] = chance.randrange(256)
        with suppress(InputError):
            for found in read_zip(content, "a.zip").pictures.values():
                survivors += found[0].read() in (b"one" * 9, b"two" * 9)
    assert survivors > 1000

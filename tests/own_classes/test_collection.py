import io
from dataclasses import replace

import pytest

from explainer.errors import InputError
from explainer.own_classes.collection import Collection
from explainer.own_classes.examples import sketch_examples
from explainer.own_classes.uploads import Upload, read_zip
from explainer.pictures.sketches import draw_sketch
from tests.picture_files import encoded, sketch_file, zipped

FILES = [sketch_file("mug", seed) for seed in range(11)]


def counts(collection):
    return {each.name: len(each.examples) for each in collection.classes}


def add_zip(collection, files):
    return collection.add_folders(read_zip(io.BytesIO(zipped(files))))


def test_unreadable_and_repeated_pictures_are_listed_and_the_rest_kept():
    collection = Collection.of_sketches()
    files = {
        "a.png": FILES[0],
        "cut.png": FILES[1][:500],
        "b.png": FILES[0],
        "c.bmp": encoded(draw_sketch("mug", 3), "BMP"),
    }
    added = collection.add_pictures(collection.classes[0], [Upload.of(*each) for each in files.items()])
    assert added.kept == 1 and counts(collection) == {"horse": 41, "human": 40, "mug": 40}
    assert "cut.png" in added.left_out[0]
    assert added.left_out[1:] == ["b.png is already in 'horse'.", "c.bmp is already in 'mug'."]
    assert counts(Collection.of_sketches())["horse"] == 40  # other visitors' sketches are untouched


@pytest.mark.parametrize("start", [Collection.of_sketches, Collection.empty])
def test_a_zip_replaces_sketches_and_placeholders_but_joins_real_classes(start):
    collection = start()
    add_zip(collection, {"cat/1.png": FILES[0], "dog/1.png": FILES[1]})
    assert counts(collection) == {"cat": 1, "dog": 1}
    add_zip(collection, {"CAT/1.png": FILES[2], "eel/1.png": FILES[3], "junk/1.png": b"?"})
    assert counts(collection) == {"cat": 2, "dog": 1, "eel": 1}


def test_a_zip_with_nothing_readable_changes_nothing():
    collection = Collection.of_sketches()
    assert len(add_zip(collection, {"cat/1.png": b"?", "dog/1.png": b""}).left_out) == 2
    assert collection.is_just_sketches


def test_a_zip_of_one_class_leaves_room_for_a_second():
    collection = Collection.empty()
    add_zip(collection, {"cat/1.png": FILES[0]})
    assert counts(collection) == {"cat": 1, "class 2": 0}


def test_two_to_ten_classes():
    collection = Collection.empty()
    with pytest.raises(InputError, match="at least 2"):
        collection.remove_class(collection.classes[0])
    with pytest.raises(InputError, match="more than 10"):
        add_zip(collection, {f"{n}/1.png": FILES[n] for n in range(11)})
    assert counts(collection) == {"class 1": 0, "class 2": 0}
    assert add_zip(collection, {f"{n}/1.png": FILES[n] for n in range(10)}).kept == 10
    with pytest.raises(InputError, match="at most 10"):
        collection.add_class()


@pytest.mark.parametrize(
    ("held", "file_bytes", "message"),
    [(1999, 0, "2,001 pictures"), (1, 256 * 2**20 - len(FILES[0]), "257 MB")],
)
def test_each_limit_is_met_exactly_and_refused_before_unpacking(held, file_bytes, message):
    collection = Collection.empty()
    first, second = collection.classes
    first.examples = held * (replace(sketch_examples("horse")[0], file_bytes=file_bytes),)
    assert collection.add_pictures(second, [Upload.of("a.png", FILES[0])]).kept == 1
    with pytest.raises(InputError, match=message):
        collection.add_pictures(second, [Upload("b.png", 1, pytest.fail)])
    assert len(collection.examples) == held + 1


def test_an_interrupted_upload_leaves_no_half():
    def interrupt(fraction, _):
        if fraction > 0:
            raise KeyboardInterrupt

    collection = Collection.empty()
    with pytest.raises(KeyboardInterrupt):
        collection.add_pictures(collection.classes[0], [Upload.of("a", f) for f in FILES[:2]], interrupt)
    assert not collection.examples


def test_names_are_tidied_and_checked():
    collection = Collection.empty()
    first, second = collection.classes
    collection.rename(first, "  cafe\u0301 \t cup\x00 ")
    assert first.name == "café cup"
    collection.rename(first, "Café cup")
    collection.rename(second, "x" * 40)
    for name in "", " \n", "x" * 41, "CAFÉ CUP":
        with pytest.raises(InputError):
            collection.rename(second, name)
    collection.rename(second, "class 3")
    assert collection.add_class().name == "class 4"

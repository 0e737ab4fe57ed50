import io

import numpy as np
import pytest
from PIL import Image

from explainer.errors import InputError
from explainer.pictures.sketches import draw_sketch
from explainer.views.classes import adding, class_list
from explainer.views.classes.view import PAGE
from tests.picture_files import encoded, sketch_file, zipped
from tests.views.classes.using import add, add_zip, counts, do, empty
from tests.views.visiting import opened, uploaded

FILES = [sketch_file("mug", seed) for seed in range(11)]


def test_unreadable_and_repeated_files_are_listed_and_the_rest_kept():
    same_as_a_bitmap = encoded(draw_sketch("mug", 1000), "BMP")
    state = add(
        empty(), {"a.png": FILES[0], "cut.png": FILES[1][:500], "b.bmp": same_as_a_bitmap, "x.zip": b"?"}
    )
    assert counts(state) == {"class 1": 1, "class 2": 0} and state.added.kept == 1
    not_a_zip, cut, repeated = state.added.left_out
    assert "x.zip is not a zip" in not_a_zip and "cut.png" in cut
    assert repeated == "b.bmp is already in “class 1”."


def test_a_frozen_camera_is_named_once_and_an_untested_model_has_no_next_picture():
    state = add(empty(), {f"{n}.jpg": FILES[0] for n in range(10)}, taken=range(100, 110))
    assert state.added.kept == 1 and state.added.left_out == [adding.SAME_FRAME]
    assert not add(state, {"a.jpg": FILES[0], "b.jpg": FILES[2]}, taken=[200, 201]).added.left_out
    shown = PAGE.show(do(add(state, {"a.png": FILES[1]}, to=1), "train"))
    assert shown["canTry"] and not shown["hasNextPicture"]


def test_own_pictures_replace_the_sketches_and_their_model_unless_asked():
    state = do(do(opened(PAGE), "rename", id=0, name="pony"), "train")
    state = add(state, {"a.png": FILES[0]}, to=2)
    assert counts(state) == {"pony": 0, "human": 0, "mug": 1}
    assert state.added.replaced_sketches and state.model is None
    state = add(do(state, "add-sketches"), {"b.png": FILES[1]}, to=2)
    assert counts(state) == {"pony": 0, "human": 40, "mug": 42, "horse": 40}
    assert counts(opened(PAGE)) == {"horse": 40, "human": 40, "mug": 40}  # as other visitors see them


@pytest.mark.parametrize(
    "start", [empty, lambda: opened(PAGE), lambda: do(opened(PAGE), "remove-class", id=1)]
)
def test_a_zip_replaces_sketches_and_unnamed_classes_but_joins_real_ones(start):
    state = add_zip(start(), {"cat/1.png": FILES[0], "dog/1.png": FILES[1]})
    assert counts(state) == {"cat": 1, "dog": 1}
    state = add_zip(state, {"CAT/1.png": FILES[2], "eel/1.png": FILES[3], "junk/1.png": b"?"})
    assert counts(state) == {"cat": 2, "dog": 1, "eel": 1}


def test_a_second_zip_arrives_though_the_first_removed_the_class_that_both_were_dropped_on():
    state = do(empty(), "add-class")
    for name, content in ("cat", FILES[0]), ("dog", FILES[1]):
        state = do(state, "add-pictures", id=2, files=[uploaded("a.zip", zipped({f"{name}/1.png": content}))])
    assert counts(state) == {"cat": 1, "dog": 1}


def test_a_zip_with_nothing_readable_changes_nothing():
    state = add_zip(opened(PAGE), {"cat/1.png": b"?", "dog/1.png": b""})
    assert state == opened(PAGE) and len(state.added.left_out) == 2


def test_a_zip_of_one_class_leaves_room_for_a_second():
    assert counts(add_zip(empty(), {"cat/1.png": FILES[0]})) == {"cat": 1, "class 2": 0}


def test_two_to_ten_classes():
    with pytest.raises(InputError, match="at least 2"):
        do(empty(), "remove-class", id=0)
    with pytest.raises(InputError, match="more than 10"):
        add_zip(empty(), {f"{n}/1.png": FILES[n] for n in range(11)})
    full = add_zip(empty(), {f"{n}/1.png": FILES[n] for n in range(10)})
    assert len(full.classes) == 10
    with pytest.raises(InputError, match="more than 10"):
        do(full, "add-class")


def test_too_many_pictures_are_refused_before_any_is_opened(monkeypatch):
    monkeypatch.setattr(class_list, "MOST_PICTURES", 2)
    state = add(empty(), {"a.png": FILES[0], "b.png": FILES[1]})
    monkeypatch.setattr(adding, "stored_upload", pytest.fail)
    for files in {"c.png": FILES[2]}, {"c.zip": zipped({"cat/c.png": FILES[2]})}:
        with pytest.raises(InputError, match="3 pictures, and the limit is 2"):
            add(state, files)


def test_a_stored_picture_is_close_to_the_upload_and_is_not_saved_a_second_time():
    first = add(empty(), {"a.png": FILES[0]}).classes[0].pictures[0].file
    stored, original = (np.asarray(Image.open(io.BytesIO(each)), float) for each in (first.content, FILES[0]))
    assert np.abs(stored - original).mean() < 1
    assert add(empty(), {"0001.jpg": first.content}).classes[0].pictures[0].file == first


def test_where_a_photo_was_taken_is_not_stored():
    exif = Image.Exif()
    exif[270] = "12 Home Street"
    photo = encoded(draw_sketch("mug", 0), "JPEG", exif=exif)
    assert b"Home Street" in photo
    assert b"Home Street" not in add(empty(), {"a.jpg": photo}).classes[0].pictures[0].file.content


def test_names_are_tidied_and_checked():
    state = do(empty(), "rename", id=0, name="  cafe\u0301 \t cup\x00 ")
    assert state.classes[0].name == "café cup"
    state = do(do(state, "rename", id=0, name="Café cup"), "rename", id=1, name="x" * 40)
    for name in "", " \n", "x" * 41, "CAFÉ CUP":
        with pytest.raises(InputError):
            do(state, "rename", id=1, name=name)
    state = do(do(state, "rename", id=1, name="class 3"), "add-class")
    assert list(counts(state)) == ["Café cup", "class 3", "class 4"]


def test_a_repeated_removal_takes_nothing_else():
    state = do(do(opened(PAGE), "add-class"), "remove-class", id=1)
    with pytest.raises(InputError, match="has been removed"):
        do(state, "remove-class", id=1)
    digest = PAGE.show(do(state, "choose-class", id=2, gallery=True))["gallery"][0]["digest"]
    state = do(do(state, "remove-picture", digest=digest), "remove-picture", digest=digest)
    assert counts(state) == {"horse": 40, "mug": 39, "class 4": 0}

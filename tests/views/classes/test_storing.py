import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.views.classes.storing import folder_names
from explainer.views.classes.view import PAGE
from explainer.views.common import supplies
from explainer.views.common.files import File
from explainer.views.common.work import Work
from tests.views.classes.using import FILES, add, add_zip, counts, do, empty
from tests.views.visiting import opened, reopened

STORED = Path(__file__).parent / "stored"


def stored_files():
    paths = [path for path in STORED.rglob("*") if path.is_file()]
    return {path.relative_to(STORED).as_posix(): File(path.read_bytes()) for path in paths}


def test_stored_work_opens_with_the_same_classes_and_numbers():
    state = opened(PAGE, "", Work(stored_files()))
    assert counts(state) == {"Horses/ponies": 4, "mug": 4, "class 3": 0}
    assert state.classes[1].pictures[0].taken == 100 and not state.its_results().is_stale
    logits = [row["logit"] for row in PAGE.show(state)["trial"]["answer"]["rows"]]
    assert logits == pytest.approx(state.result.tested[0].logits, abs=1e-9)
    assert [each.digest for each in do(state, "train").result.tested] == [
        each.digest for each in state.result.tested
    ]


def test_the_picture_folder_holds_one_folder_for_each_filled_class_and_nothing_else():
    state = do(add(empty(), {"a.png": FILES["mug/0.png"], "b.png": FILES["mug/1.png"]}), "add-class")
    state = add(do(state, "rename", id=0, name="../cups"), {"c.png": FILES["mug/2.png"]}, to=2)
    assert sorted(state.to_files()) == [
        "classes.json",
        "pictures/class 3/0001.jpg",
        "pictures/cups/0001.jpg",
        "pictures/cups/0002.jpg",
    ]


def test_untouched_sketches_are_not_work():
    assert do(empty(), "back-to-sketches").to_files() == {}


def test_opening_and_showing_decode_only_the_picture_on_show(monkeypatch):
    state, calls, open_picture = do(add_zip(empty(), FILES), "train"), [], supplies.open_picture
    monkeypatch.setattr(supplies, "open_picture", lambda file: calls.append(1) or open_picture(file))
    state = reopened(PAGE, state)
    assert state.its_results() and not calls
    PAGE.show(state)
    assert len(calls) == 1


def test_pictures_added_to_a_saved_zip_or_taken_out_count():
    files = stored_files() | {"pictures/cat/tom.PNG": File(FILES["human/0.png"])}
    files["pictures/mug/Thumbs.db"] = files.pop("pictures/mug/0002.jpg")
    state = opened(PAGE, "", Work(files))
    assert counts(state) == {"Horses/ponies": 4, "mug": 3, "class 3": 0, "cat": 1}
    assert state.its_results().is_stale and reopened(PAGE, state) == state


def test_a_picture_in_a_folder_inside_a_class_joins_it_and_one_in_no_class_is_named():
    picture = File(FILES["human/0.png"])
    state = opened(
        PAGE,
        "",
        Work(
            stored_files() | {"pictures/mug/blue/tall/a.png": picture, "pictures/mug/.cache/b.png": picture}
        ),
    )
    assert counts(state) == {"Horses/ponies": 4, "mug": 5, "class 3": 0} and reopened(PAGE, state) == state
    with pytest.raises(InputError, match=r"pictures/stray\.png is in no class folder"):
        opened(PAGE, "", Work(stored_files() | {"pictures/stray.png": picture}))


def test_stored_features_are_used_with_no_network():
    state = opened(PAGE, "inputs=features", Work(stored_files()))
    assert PAGE.show(state)["withoutFeatures"] == 0 and do(state, "train").its_results().table.correct == 2


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("classes.json", b"{"),
        ("classes.json", b'{"classes": [{"id": 0, "name": "", "folder": "a"}]}'),
        ("classes.json", b'{"pictures": {"a": {"name": "a", "taken": NaN}}}'),
        ("classes.json", b'{"classes": 3}'),
        ("models/pixels.safetensors", b"?"),
        ("models/loaded.safetensors", b"?"),
        ("models/pixels.json", b'{"fingerprint": "", "tested": [{"name": 1}]}'),
    ],
)
def test_damaged_work_is_refused(path, content):
    with pytest.raises(InputError):
        opened(PAGE, "", Work(stored_files() | {path: File(content)}))


awkward = st.sampled_from(["CON", "com1", "nul.txt", "a", "A", "a.", "a-2", "ı", "I", "é", "e\u0301", "."])


@given(st.lists(awkward | st.text(min_size=1, max_size=40), max_size=10))
def test_folder_names_are_safe_and_distinct_on_every_system(names):
    folders = folder_names(names)
    for same_to_a_disk in str.upper, lambda name: unicodedata.normalize("NFD", name).casefold():
        assert len(set(map(same_to_a_disk, folders))) == len(names)
    for folder in folders:
        assert re.fullmatch(r'[^<>:"/\\|?*.\x00-\x1f]+', folder) and folder == folder.strip()
        assert folder.upper() not in ("CON", "COM1", "NUL") and len(folder.encode()) < 255

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from explainer import InputError, open_picture
from explainer.links import Link
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES
from explainer.views.common.files import File
from explainer.views.common.work import Work
from explainer.views.pictures.names import Place, browsing_order, named_picture
from explainer.views.pictures.state import DRAWERS, MODELS, PicturesState
from explainer.views.pictures.view import PAGE, edit
from tests.views.pictures.strategies import alterations, names, points
from tests.views.visiting import opened, reopened, uploaded


def wide_png():
    file = io.BytesIO()
    Image.fromarray(named_picture("sketches:test:7")).resize((800, 400)).save(file, "PNG")
    return file.getvalue()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@given(
    st.builds(
        PicturesState,
        names,
        st.sampled_from(SIDES),
        st.sampled_from(MODELS),
        alterations,
        st.sampled_from(DRAWERS),
        st.none() | points,
        st.integers(1, 4),
    )
)
def test_the_state_survives_its_link(state):
    assert reopened(PAGE, state) == state


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("picture=zebra", "“picture” should be"),
        ("picture=sketches:test:256", "0 to 255"),
        ("side=7", "“side” should be one of"),
        ("blank=1,2,3", "four whole numbers"),
        ("blank=9,2,3,4", "right"),
        ("brighten=1.5", "whole number"),
        ("at=300,0", "from 0 to 299"),
        ("open=attic", "“open” should be one of"),
    ],
)
def test_a_damaged_link_names_what_is_wrong(query, cause):
    with pytest.raises(InputError, match=cause):
        PicturesState.from_link(Link.parse(query))


def test_an_upload_is_work_that_outlasts_other_pictures():
    state = edit(opened(PAGE), {"do": "upload", "files": [uploaded("wide.png", wide_png())]})
    assert state.link_leaves_out() == ["your uploaded picture"]
    elsewhere = reopened(PAGE, edit(state, {"do": "choose", "picture": "mug"}))
    assert elsewhere.work_made() == ["your picture"]
    back = edit(elsewhere, {"do": "choose", "picture": "upload"})
    assert back == state
    assert back.subject.picture.title == "the centre of your 800×400 picture"
    assert np.array_equal(back.subject.altered, open_picture(io.BytesIO(wide_png())))


@pytest.mark.parametrize(
    "message",
    [
        {"do": "upload", "files": [uploaded("wide.png", wide_png())]},
        {"do": "choose", "picture": "mug"},
    ],
    ids=["upload", "thumbnail"],
)
def test_the_next_picture_starts_as_it_is(message):
    broken = opened(PAGE, "right=20&down=4&mirror=1&brighten=9&blank=0,0,50,50")
    state = reopened(PAGE, edit(broken, message))
    assert (state.alteration, state.drawer) == (Alteration(), "break")


def test_a_file_that_is_no_picture_is_refused_by_name():
    with pytest.raises(InputError, match=r"'notes\.png' is not a picture"):
        edit(opened(PAGE), {"do": "upload", "files": [uploaded("notes.png", b"words")]})


def test_saved_work_opens_as_it_was_stored():
    header = b"\x93NUMPY\x01\x00v\x00{'descr': '|u1', 'fortran_order': False, 'shape': (300, 300, 3), }"
    stored = {
        "picture.npy": header.ljust(127) + b"\n" + bytes([10, 20, 30]) * 90_000,
        "whole.jpg": b"only ever shown",
        "size.json": b"[600, 900]",
    }
    files = {path: File(content) for path, content in stored.items()}
    state = opened(PAGE, "picture=upload", Work(files))
    assert state.subject.altered[299, 0].tolist() == [10, 20, 30]
    assert state.subject.picture.title == "the centre of your 600×900 picture"
    assert state.to_files() == files


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("picture.npy", b""),
        ("picture.npy", npy(np.zeros((300, 300, 3), np.uint8))[:-1]),
        ("picture.npy", npy(np.zeros((300, 300, 3)))),
        ("picture.npy", npy(np.array([{}]))),
        ("size.json", b"[1]"),
        ("size.json", b"[Infinity, null]"),
    ],
    ids=["empty", "cut-short", "floats", "objects", "one-number", "not-numbers"],
)
def test_damaged_work_names_its_file(path, content):
    files = {"picture.npy": File(npy(named_picture("empty"))), path: File(content)}
    with pytest.raises(InputError, match=path):
        opened(PAGE, "", Work(files))


def test_browsing_reaches_every_real_picture_once(real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    order = browsing_order(Place("real", "train", 0))
    assert np.sort([place.index for place in order]).tolist() == list(range(1027))
    assert [place.true_class for place in order[:4]] == ["horse", "human"] * 2

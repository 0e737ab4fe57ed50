"""Edits that train little, if at all."""

from hypothesis import strategies as st

from explainer.models.shipped import pixel_model_path
from explainer.views.training.state import CELLS
from tests.views.visiting import uploaded

FILES = [uploaded("five.safetensors", pixel_model_path(5).read_bytes()), uploaded("notes.txt", b"no model")]
SETTINGS = [
    *(("side", "5"), ("side", "7"), ("epochs", "5"), ("preset", "too-high"), ("preset", "tutorial")),
    *(
        ("seed", "3"),
        ("seed", "-1"),
        ("set", "real"),
        ("set", "sketches"),
        ("rate", "0.3"),
        ("pictures", "4"),
    ),
]


def message(do, **fields):
    return st.fixed_dictionaries({"do": st.just(do), **fields})


parts = st.sampled_from(["step", "plane", "slope", "hidden"])
messages = st.one_of(
    message("epoch", epoch=st.integers(-1, 250)),
    message("threshold", threshold=st.floats(allow_nan=False)),
    message("cell", cell=st.sampled_from(["mistakes", *CELLS])),
    message("swap", swapped=st.booleans()),
    message("load", files=st.sampled_from(FILES).map(lambda file: [file])),
    message("use", file=st.booleans()),
    message("remove"),
    message("stage", stage=st.sampled_from(["step", "plane", "slope", "hidden", "run", "other"])),
    message("open", name=st.sampled_from(["pixel", "weight", "settings", "threshold", "roc", "other"])),
    message("look", index=st.integers(-1, 256)),
    st.one_of(
        message("step", part=parts),
        message("restart", part=parts),
        message("play", part=parts, steps=st.integers(-1, 40)),
        message("pick", part=parts, index=st.integers(-1, 21)),
        message("line", part=parts, line=st.lists(st.floats(-20, 20), min_size=3, max_size=3)),
        message(
            "move",
            part=parts,
            index=st.integers(0, 20),
            size=st.lists(st.integers(50, 300), min_size=2, max_size=2),
        ),
        message("rate", part=st.just("slope"), rate=st.sampled_from([0.2, 50, 7])),
        message("units", part=st.just("hidden"), units=st.integers(-1, 9)),
        message("another-start", part=st.just("hidden")),
    ),
    st.sampled_from([{"do": "setting", "name": name, "value": value} for name, value in SETTINGS]),
)

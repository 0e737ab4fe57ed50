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


messages = st.one_of(
    message("epoch", epoch=st.integers(-1, 250)),
    message("threshold", threshold=st.floats(allow_nan=False)),
    message("cell", cell=st.sampled_from(["mistakes", *CELLS])),
    message("swap", swapped=st.booleans()),
    message("load", files=st.sampled_from(FILES).map(lambda file: [file])),
    message("use", file=st.booleans()),
    message("remove"),
    message("stage", stage=st.sampled_from(["step", "plane", "run", "other"])),
    message("step", part=st.sampled_from(["step", "plane"])),
    st.sampled_from([{"do": "setting", "name": name, "value": value} for name, value in SETTINGS]),
)

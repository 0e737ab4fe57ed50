from hypothesis import strategies as st

from tests.picture_files import sketch_file, zipped
from tests.views.visiting import uploaded

UPLOADS = [
    *(uploaded(f"{n}.png", sketch_file("mug", n)) for n in range(3)),
    uploaded(
        "pets.zip", zipped({"cat/1.png": sketch_file("horse", 0), "dog/1.png": sketch_file("human", 0)})
    ),
    uploaded("damaged.png", b"?"),
]


def message(action, **fields):
    return st.fixed_dictionaries({"do": st.just(action), **fields})


ids = st.integers(0, 3)
messages = st.one_of(
    *map(message, ["add-class", "start-empty", "back-to-sketches", "add-sketches", "try-next"]),
    message("remove-class", id=ids),
    message("choose-class", id=ids, gallery=st.booleans()),
    message("rename", id=ids, name=st.sampled_from(["CON", "a/b", "a:b", "Mug"]) | st.text(max_size=5)),
    message("add-pictures", id=ids, files=st.lists(st.sampled_from(UPLOADS), min_size=1, max_size=2)),
    message("choose", model=st.sampled_from(["pixels", "features", "file"])),
    message("try", file=st.sampled_from(UPLOADS)),
)

"""Some work on every page, made as a visitor would."""

from explainer.models.shipped import pixel_model_path
from tests.picture_files import sketch_file, zipped
from tests.views.visiting import uploaded

TABLE = b"label,cat,dog\ncat,2,1\ndog,3,1\ndog,0,4\n"


def pets():
    kinds = {"cat": "horse", "dog": "mug"}
    return zipped({f"{name}/{n}.png": sketch_file(kind, n) for name, kind in kinds.items() for n in range(5)})


def give_work_to(tab):
    tab.open("scores", "logits=0,1.84&label=horse&label=human&reference=human")
    tab.open("training", "side=5&epochs=5")
    tab.open("lesson", "step=2")
    edits = [
        ("pictures", {"do": "upload", "files": [uploaded("mine.png", sketch_file("human", 3))]}),
        (
            "training",
            {"do": "load", "files": [uploaded("five.safetensors", pixel_model_path(5).read_bytes())]},
        ),
        ("accuracy", {"do": "upload", "files": [uploaded("pets.csv", TABLE)]}),
        ("classes", {"do": "add-pictures", "id": 0, "files": [uploaded("pets.zip", pets())]}),
        ("classes", {"do": "train"}),
    ]
    for page, message in edits:
        assert tab.edit(page, message)["refusal"] is None

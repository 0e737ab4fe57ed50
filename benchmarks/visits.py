"""What the visitors in a room do. Each visit yields before every action, and checks what came back."""

from collections.abc import Iterator
from random import Random

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.inputs import phone_photo, upload
from benchmarks.session import Session
from explainer.pictures.preparing import SIDES
from explainer.views.lesson.source import current_lesson

# Yields the name under which the next action is timed.
Visit = Iterator[str]


def scores(session: Session, chance: Random) -> Visit:
    yield "Scores"
    board = session.open("scores")["board"]
    for _ in range(4):
        yield "Scores"
        logits = [round(chance.uniform(-5, 5), 1) for _ in board["logits"]]
        changed = board | {"logits": logits, "labels": [*board["labels"][:3], session.name]}
        assert session.edit({"do": "set", "board": changed})["answer"]["index"] == logits.index(max(logits))


def pictures(session: Session, chance: Random) -> Visit:
    yield "Pictures"
    session.open("pictures")
    for _ in range(2):
        yield "Pictures"
        session.edit({"do": "choose", "picture": f"real:test:{chance.randrange(256)}"})
    yield "Pictures"
    side = chance.choice(SIDES)
    assert session.edit({"do": "model", "model": "pixels", "side": side})["side"] == side
    yield "Pictures"
    shift = chance.randint(-100, 100)
    assert session.edit({"do": "alter", "alteration": {"shift_x": shift}})["alteration"]["shift_x"] == shift


def accuracy(session: Session, chance: Random) -> Visit:
    yield "Accuracy"
    session.open("accuracy")
    yield "Accuracy"
    assert session.name in str(session.edit({"do": "name-row", "index": 0, "name": session.name}))
    for row in range(3):
        yield "Accuracy"
        text = f"{chance.uniform(0, 1):.4f}"
        assert text in str(session.edit({"do": "score", "row": row, "column": 0, "text": text}))


def lesson(session: Session, chance: Random) -> Visit:
    yield "Lesson"
    session.open("lesson", f"at={chance.choice(list(current_lesson().by_id))}")
    for _ in range(4):
        yield "Lesson"
        session.edit({"do": "forward"})


def training_and_uploading(session: Session, chance: Random) -> Visit:
    yield "training"
    session.open("training", "stage=run")
    for _ in range(2):
        yield "training"
        seed = str(chance.randrange(1_000_000))
        session.edit({"do": "setting", "name": "seed", "value": seed})
        assert f"seed={seed}" in session.tab.snapshots["training"]["link"]
    yield "Pictures"
    session.open("pictures")
    yield "uploading"
    session.edit({"do": "upload", "files": [upload("photo.jpg", phone_photo())]})


def one_slider(session: Session, chance: Random) -> Visit:
    yield "one slider"
    session.rerun("")
    for _ in range(19):
        yield "one slider"
        session.rerun("", WidgetState(id=session.slider, double_array_value={"data": [chance.random()]}))


STUDENT = (scores, pictures, accuracy, lesson)

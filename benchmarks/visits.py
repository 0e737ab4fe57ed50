"""What the visitors in a room do. Each visit yields before every action, and checks what came back."""

import io
import random
import re
from collections.abc import AsyncIterator
from functools import cache

import numpy as np
from PIL import Image
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.session import Session
from explainer.pictures.preparing import SIDES
from explainer.pictures.sketches import draw_sketch

# Yields the name of the page that the next action is on.
Visit = AsyncIterator[str]


def expect(session: Session, holds: bool, what: str) -> None:
    if not holds:
        session.faults.append(what)


def sees_only_own(session: Session, mark: str) -> None:
    seen = set(re.findall(r"visitor-\d+", session.text))
    expect(session, seen == {mark}, f"{mark} saw {sorted(seen)}")


async def scores(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "Scores"
    await session.open("")
    for _ in range(4):
        yield "Scores"
        board = session.data("board")["board"]
        logits = [round(chance.uniform(-5, 5), 1) for _ in board["logits"]]
        await session.edit("board", board | {"logits": logits, "labels": [*board["labels"][:3], mark]})
        expect(session, session.data("board")["answer"]["index"] == logits.index(max(logits)), "wrong winner")
        sees_only_own(session, mark)


async def pictures(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "Pictures"
    await session.open("pictures")
    for _ in range(2):
        yield "Pictures"
        gallery = session.data("gallery")
        name = chance.choice([gallery["later"], *(name for name, _ in gallery["pictures"][:4])])
        await session.edit("gallery", name)
        expect(session, session.data("gallery")["chosen"] == name, "another picture came back")
        yield "Pictures"
        settings = session.data("flow")["settings"]
        settings["side"], settings["alteration"]["shift_x"] = chance.choice(SIDES), chance.randint(-100, 100)
        await session.edit("flow", settings)
        expect(session, session.data("flow")["settings"] == settings, "other settings came back")


async def accuracy(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "Accuracy"
    await session.open("accuracy")
    for _ in range(4):
        yield "Accuracy"
        draft = session.data("accuracy-editor")["draft"]
        draft["rows"][0]["name"] = mark
        chance.choice(draft["rows"])["scores"][0] = f"{chance.uniform(-2, 2):.2f}"
        await session.edit("accuracy-editor", {"draft": draft, "filtered": False})
        sees_only_own(session, mark)


async def lesson(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "Lesson"
    await session.open("lesson")
    first = chance.randint(1, len(session.data("guide")["outline"]) - 1)
    for number in (first, first + 1):
        place, name = session.data("guide")["place"], session.data("guide")["outline"][number - 1]["id"]
        for change in ({"step": number}, {"step": number, "answers": place["answers"] | {name: 1}}):
            yield "Lesson"
            await session.edit("guide", place | change)
            expect(session, session.data("guide")["place"] == place | change, "another's place came back")


async def training_and_uploading(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "training"
    await session.open("training")
    for _ in range(2):
        yield "training"
        view = session.data("training")["view"]
        view["settings"]["seed"] = chance.randrange(1_000_000)
        await session.edit("training", view)
        expect(
            session, session.data("training")["view"]["settings"] == view["settings"], "another run came back"
        )
    await session.open("pictures")
    yield "uploading"
    await session.upload("photo.jpg", photograph())
    expect(session, session.data("gallery")["chosen"] == "upload", "the upload was not shown")


async def one_slider(session: Session, chance: random.Random, mark: str) -> Visit:
    yield "minimal app"
    await session.open("")
    for _ in range(19):
        yield "minimal app"
        await session.rerun(
            WidgetState(id=session.widgets["slider"], double_array_value={"data": [chance.random()]})
        )


@cache
def photograph() -> bytes:
    """A JPEG with a phone photograph's size and grain: 12 megapixels, about 4 MB."""
    enlarged = np.asarray(Image.fromarray(draw_sketch("human", 0)).resize((4000, 3000)))
    grain = np.random.default_rng(0).integers(0, 16, enlarged.shape, dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(np.maximum(enlarged, grain) - grain).save(file, "JPEG", quality=92)
    return file.getvalue()


STUDENT = (scores, pictures, accuracy, lesson)

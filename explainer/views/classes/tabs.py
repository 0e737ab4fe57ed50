"""Under the first screen: the test pictures, the weights, the model as a file, and the method."""

import numpy as np

from explainer.evaluation.table import PredictionTable
from explainer.links import href
from explainer.models.files import MAX_BYTES, SUFFIX
from explainer.models.fitting import CLASSES_BATCH_SIZE, CLASSES_STEPS
from explainer.models.model import Model
from explainer.pictures.encoding import encode
from explainer.views.classes.class_list import MOST_PICTURES, all_pictures
from explainer.views.classes.splitting import BURST_SECONDS
from explainer.views.classes.state import MODEL_NAMES, ClassesState
from explainer.views.classes.training import Tested
from explainer.views.common import blocks
from explainer.views.common.blocks import Block, heading, notice, prose, tag
from explainer.views.common.files import File
from explainer.views.common.host import host
from explainer.views.scores.state import ScoresState

MODEL_FILE_NAME = f"own-classes{SUFFIX}"
MOST_TESTED_SHOWN = 60  # of each class
_TOO_FEW_TO_TEST = "There were too few different pictures to keep any aside. Add some, and train again."


def tested_pictures(state: ClassesState) -> list[Block]:
    if state.result is None or (table := state.result.table()) is None:
        return [notice(_why_untested(state))]
    files = {picture.file.digest: picture.file for picture in all_pictures(state.classes)}
    content = [
        notice("The pictures have changed since. Train again.") if state.is_stale(state.result) else None,
        prose(f"The answers of {MODEL_NAMES[state.chosen]}, mistakes first. Each opens on Scores."),
    ]
    for number, name in enumerate(table.classes):
        rows = sorted(np.flatnonzero(table.truth == number).tolist(), key=lambda row: table.right[row])
        if not rows:
            content += [heading(f"{name}: never tested"), prose(_TOO_FEW_TO_TEST)]
            continue
        shown = [(row, each) for row in rows if (each := state.result.tested[row]).digest in files]
        cards = [_card(table, row, each, files[each.digest]) for row, each in shown[:MOST_TESTED_SHOWN]]
        content += [
            heading(f"{name}: {table.right[rows].sum()} / {len(rows)} right"),
            tag("div", *cards, class_="picture-cards"),
            prose(f"{len(rows) - len(cards)} more are not shown.") if len(cards) < len(rows) else None,
        ]
    return [*content, blocks.go(href("accuracy", {"example": "own"}), "Open these results on Accuracy →")]


def weights(state: ClassesState) -> list[Block]:
    if state.model is None:
        return [notice(f"{_not_trained(state)} Training starts with every weight and every bias at 0.")]
    return _weights(state.model)


def save_and_load(state: ClassesState) -> list[Block]:
    saving = [notice(f"{_not_trained(state)} Train it, and you can save it here.")]
    if state.model_file:
        saving = [
            prose(
                f"This saves {MODEL_NAMES[state.chosen]}: weights, biases and class names, but no pictures."
            ),
            blocks.ask_button("Save the model", {"do": "save-model"}),
            prose("In a terminal, the saved model gives the same logits:"),
            blocks.code(f"explainer classify photo.jpg --model {MODEL_FILE_NAME} --json", "The command"),
        ]
    loading = [
        prose("Load a saved model to try it on pictures. Your classes and their models stay as they are."),
        blocks.upload("Load a model", {"do": "load-model"}, accept="", most_megabytes=MAX_BYTES // 10**6),
    ]
    return [blocks.columns(saving, loading)]


def method(state: ClassesState) -> list[Block]:
    where = "None of them leaves this device."
    if host().is_full_app:
        where = "The server works on them in its memory, and stores none."
    points = {
        "Test pictures": "A quarter of each class is put aside before training, and only those are scored. "
        f"Near copies, and camera frames taken within {BURST_SECONDS} seconds of each other, stay on one "
        "side, or the model would be tested on what it has seen.",
        "Still flattering": "Pictures from one room share their light and background, so the model can pass "
        "by knowing the room. The honest test is a new picture, taken somewhere else.",
        "Training": "One layer with a logit for each class starts at zero. It takes about "
        f"{CLASSES_STEPS} steps of gradient descent on the loss, {CLASSES_BATCH_SIZE} pictures at a time. "
        "Its inputs are 30 × 30 × 3 pixel values, or 512 features from a network that is never changed.",
        "No “none of these”": "The shares always sum to 100%, so anything at all gets one of your classes.",
        "Your pictures": f"Up to {MOST_PICTURES:,} are kept in your browser, cropped to 300 × 300. " + where,
    }
    return [tag("p", tag("b", f"{title}. "), text) for title, text in points.items()]


def _not_trained(state: ClassesState) -> str:
    return f"{MODEL_NAMES[state.chosen].capitalize()} is not trained yet."


def _why_untested(state: ClassesState) -> str:
    if state.chosen == "file":
        return "A loaded model has no test pictures here."
    if state.result:
        return f"This model was never tested. {_TOO_FEW_TO_TEST}"
    return f"{_not_trained(state)} Training keeps a quarter of each class for a test."


def _card(table: PredictionTable, row: int, tested: Tested, file: File) -> Block:
    predicted, outcome = table.classes[table.predicted[row]], "right" if table.right[row] else "wrong"
    sign = tag("span", "✓ " if table.right[row] else "✕ ", class_=f"sign {outcome}", aria_hidden="true")
    return blocks.go(
        href("", ScoresState(tested.logits, table.classes, table.classes[tested.true_class]).to_link()),
        tag("img", src=file, alt=f"{tested.name}, {outcome}:", loading="lazy"),
        tag("small", sign, predicted),
    )


def _weights(model: Model) -> list[Block]:
    if model.side is None:
        return [prose("A weight for a learned feature belongs to no one place, so it cannot be drawn.")]
    scaled = model.weights.T.reshape(-1, model.side, model.side, 3) / (np.abs(model.weights).max() or 1)
    files = [File(encode(each), "image/png") for each in (127.5 + 127.5 * scaled).astype(np.uint8)]
    figures = [
        tag(
            "figure", tag("img", src=file, alt="The weights for", class_="pixelated"), tag("figcaption", name)
        )
        for name, file in zip(model.labels[-model.units :], files, strict=True)
    ]
    return [
        prose(
            "Each class's weights, laid out as the pixels that they multiply. Grey is zero. A picture "
            "raises the logit where it is light and the weights are light, or dark and they are dark."
        ),
        tag("div", *figures, class_="classes-weights"),
    ]

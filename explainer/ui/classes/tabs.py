"""Under the first screen: the model as a file, what it learned, and how it was trained and tested."""

from html import escape

import numpy as np
import streamlit as st

from explainer.models.files import MAX_BYTES, SUFFIX, model_to_bytes
from explainer.models.model import PICTURE_SIDE, Model
from explainer.own_classes.collection import MAX_MEGABYTES, MAX_PICTURES
from explainer.own_classes.training import BATCH_SIZE, STEPS, Kind
from explainer.own_classes.uploads import Upload
from explainer.ui.classes.desk import Desk, Job
from explainer.ui.classes.pictures import picture_url
from explainer.ui.notices import notice, problem, prose

FILE_NAME = f"own-classes{SUFFIX}"


def file_view(desk: Desk, kind: Kind) -> None:
    bench = desk.bench
    model = bench.model(kind)

    def take(uploads: list[Upload]) -> None:
        desk.jobs.append(Job("Loading the model", "file", lambda _: bench.load(uploads[0].open())))

    saving, loading = st.columns(2, gap="large")
    with saving:
        prose("The file holds the weights, the biases and the class names, and none of your pictures.")
        st.download_button(
            "Save the model",
            lambda: model_to_bytes(model),
            FILE_NAME,
            "application/octet-stream",
            on_click="ignore",
            disabled=not bench.loaded and kind not in bench.trained,
        )
        prose("In a terminal, the saved model gives the same logits:")
        st.html(f"<code>explainer classify photo.jpg --model {FILE_NAME} --json</code>")
    with loading:
        prose("Load a saved model to try it on new pictures. Your classes stay as they are.")
        desk.uploader("file", "A saved model", take, megabytes=MAX_BYTES // 10**6)
        if "file" in desk.problems:
            problem(desk.problems["file"])
        elif bench.loaded:
            notice(f"Loaded a model of {bench.loaded.kind} for: {', '.join(bench.loaded.labels)}.")


def weights_view(model: Model) -> None:
    if model.downscale is None:
        prose(
            "A features model has a weight for each of 512 features. They belong to no place in the picture, "
            "so they cannot be drawn as one. Choose pixels to see weights that can."
        )
        return
    prose(
        "Each class's weights, laid out as the pixels that they multiply. Grey is zero. A picture "
        "raises the logit where it is light and the weights are light, or dark and they are dark."
        + ("" if model.weights.any() else " Nothing is trained yet, so all is grey.")
    )
    side = PICTURE_SIDE // model.downscale
    scaled = model.weights.T.reshape(-1, side, side, 3) / (np.abs(model.weights).max() or 1)
    figures = "".join(
        f'<figure><img class="pixelated" alt="The weights for {escape(label)}" src="{picture_url(drawn)}">'
        f"<figcaption>{escape(label)}</figcaption></figure>"
        for label, drawn in zip(
            model.labels[-model.units :], (127.5 + 127.5 * scaled).astype(np.uint8), strict=True
        )
    )
    st.html(f'<div class="classes-weights">{figures}</div>')


def method_view() -> None:
    st.markdown(
        f"""
- **Held out.** A quarter of each class is put aside before training, and only those pictures are scored.
  A picture can be added once, and copies that were resized or saved again stay on one side of the split.
- **Still flattering.** Camera frames taken moments apart share their light and background, so the model can
  pass by knowing the room. The honest test is a new picture, taken somewhere else.
- **Training.** One `objax.nn.Linear` layer with a unit for each class starts at zero, and takes about {STEPS}
  steps of plain SGD on softmax cross-entropy, {BATCH_SIZE} pictures at a time. The network is never changed.
- **No "none of these".** The shares always sum to 100%, so anything at all gets one of your labels.
- **Your pictures** stay in the server's memory, for you alone, until you close or reload this tab.
  There is room for {MAX_PICTURES:,} of them, or {MAX_MEGABYTES} MB.
"""
    )

"""The visitor's model: using it on the other pages, downloading it, and loading a file in its place."""

from dataclasses import replace

from explainer.links import href, query_of
from explainer.models.files import MAX_BYTES, SUFFIX, model_to_bytes
from explainer.number_format import percent
from explainer.views.common import blocks
from explainer.views.common.blocks import Block
from explainer.views.common.files import File, NamedFile
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.training.model_file import ModelFile
from explainer.views.training.state import RunState


def your_model_tab(state: RunState) -> list[Block]:
    loading = [
        blocks.upload("Load a model file", {"do": "load"}, accept=SUFFIX, most_megabytes=MAX_BYTES // 10**6),
        blocks.prose("One that you downloaded here, or made with “explainer train”."),
    ]
    if state.file:
        choices = blocks.row(
            blocks.button("The run", {"do": "use", "file": False}, chosen=not state.wants_file),
            blocks.button(state.file.name, {"do": "use", "file": True}, chosen=state.wants_file),
            blocks.button("Remove the file", {"do": "remove"}),
        )
        loading.append(choices)
    return [blocks.columns(_using_it(state), loading)]


def _using_it(state: RunState) -> list[Block]:
    if not state.was_visited:
        return [
            blocks.notice("You have no model to keep yet. It comes from a whole run."),
            blocks.button("Train one", {"do": "stage", "stage": "run"}),
        ]
    if state.is_playing:
        return [blocks.notice("The run is playing. Your model will be the epoch at which it stops.")]
    model, results = state.model(), state.results()
    on_pictures = {"side": str(model.side), "model": "mine", "run": query_of(state.model_link())}
    return [
        blocks.notice(
            f"Your model is {state.model_title}: {model.weights.size:,} weights and a bias. At threshold "
            f"{state.threshold_text} it gets {results.correct} of {len(results)} test "
            f"{state.picture_noun} right, {percent(results.accuracy)}."
        ),
        blocks.row(
            blocks.ask_button("Download the model", {"do": "download"}),
            blocks.go(href("pictures", on_pictures), "Use it on Pictures"),
            blocks.go(href("accuracy", {"example": "mine"}), "Score it on Accuracy"),
        ),
        blocks.prose("The file holds no threshold. In a terminal: explainer classify PICTURE --model FILE"),
    ]


def edit(state: RunState, message: Message) -> RunState:
    """Each model starts at threshold 0, since another's logits may have another scale."""
    match message:
        case {"do": "load", "files": [NamedFile(name, file)]}:
            return replace(state, file=ModelFile.checked(name, file), wants_file=True, threshold=0.0)
        case {"do": "use", "file": bool(wants_file)}:
            return state if wants_file == state.wants_file else _choosing(state, wants_file)
        case {"do": "remove"}:
            return replace(_choosing(state, False) if state.chosen_file else state, file=None)
    raise unknown_message(message)


def _choosing(state: RunState, wants_file: bool) -> RunState:
    return replace(state, wants_file=wants_file, threshold=0.0)


def ask(state: RunState, message: Message) -> Data:
    if message.get("do") != "download":
        raise unknown_message(message)
    return {"download": NamedFile(f"horse-or-human{SUFFIX}", File(model_to_bytes(state.model())))}

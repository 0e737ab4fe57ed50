"""Offering the data set and the network, wherever a page needs one that is not here yet."""

from explainer.downloads import dataset, network
from explainer.errors import InputError
from explainer.jax_support import has_jax
from explainer.views.common.blocks import Block, ask_button, ask_field, notice, tag
from explainer.views.common.host import host
from explainer.views.common.page import Message

FETCH = "fetch"  # the message that hosts pass to `fetch`, on any page


def offer_dataset() -> list[Block]:
    if not host().is_full_app:
        return [notice("The real data set needs the full app: run “explainer offline”, then “explainer”.")]
    return _offer("dataset", "Download the real pictures (154 MB)", "a folder with its zips or pictures")


def offer_network() -> list[Block]:
    if not host().is_full_app:
        return [notice("Learned features need the full app: run “explainer offline”, then “explainer”.")]
    if not has_jax():
        return [notice("Learned features need JAX, which cannot be installed on this kind of computer.")]
    return [
        tag(
            "p",
            "Learned features come from ResNet-18, a network trained on a million photographs. "
            "Get it once, and it works offline.",
        ),
        *_offer(
            "network", f"Download it ({network.DOWNLOAD_MB} MB)", "the folder with its model.safetensors"
        ),
    ]


def fetch(message: Message) -> None:
    source = dataset if message["what"] == "dataset" else network
    if "text" not in message:
        source.download(host().progress)
    elif host().is_at_the_server:
        # A file manager's "copy as path" adds the quotes.
        source.import_from(message["text"].strip().strip("\"'"))
    else:
        raise InputError("Only someone at the server can name one of its folders.")


def _offer(what: str, text: str, copy: str) -> list[Block]:
    message = {"do": FETCH, "what": what}
    return [
        ask_button(text, message, primary=True),
        ask_field(f"Or use a copy: {copy}", "Import", message) if host().is_at_the_server else None,
    ]

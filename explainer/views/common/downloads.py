"""Offering the data set and the network, wherever a page needs one that is not here yet."""

from explainer.downloads import dataset, network
from explainer.errors import InputError
from explainer.views.common.blocks import Block, ask_button, ask_field, notice, part, tag
from explainer.views.common.host import host
from explainer.views.common.page import Message

FETCH = "fetch"  # the message that hosts pass to `fetch`, on any page


def offer_dataset() -> list[Block]:
    if not host().is_full_app:
        return [notice("The real data set needs the full app: run “explainer offline”, then “explainer”.")]
    return _offer("dataset", "Download the real pictures (154 MB)", "a folder with its zips or pictures")


def offer_network() -> list[Block]:
    supplies = host().supplies
    if problem := supplies.network_problem():
        return [notice(problem)]
    megabytes = supplies.network_megabytes()
    about = tag("p", "ResNet-18 finds the features. It is a network trained on a million photographs.")
    if not host().is_full_app:
        download = {"message": {"do": FETCH, "what": "network"}, "megabytes": megabytes}
        return [about, part("common/network-offer", {"automatic": download})]
    return [
        about,
        *_offer("network", f"Download it ({megabytes} MB)", "the folder with its model.safetensors"),
        part("common/network-offer", {}),
    ]


def fetch(message: Message) -> None:
    is_dataset = message["what"] == "dataset"
    if "text" not in message:
        (dataset.download if is_dataset else host().supplies.download_network)(host().progress)
    elif host().is_at_the_server:
        # A file manager's "copy as path" adds the quotes.
        (dataset if is_dataset else network).import_from(message["text"].strip().strip("\"'"))
    else:
        raise InputError("Only someone at the server can name one of its folders.")


def _offer(what: str, text: str, copy: str) -> list[Block]:
    message = {"do": FETCH, "what": what}
    return [
        ask_button(text, message, primary=True),
        ask_field(f"Or use a copy: {copy}", "Import", message) if host().is_at_the_server else None,
    ]

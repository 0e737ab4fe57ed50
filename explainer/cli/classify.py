"""`explainer classify`: a label for each picture, from the pixel model, learned features or a saved model."""

import argparse
import json
import sys
from typing import Any

from explainer.downloads import network
from explainer.errors import InputError
from explainer.models.explaining import Explanation, explain
from explainer.models.files import load_model
from explainer.models.model import Model
from explainer.models.shipped import features_model, pixel_model
from explainer.pictures.opening import open_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="pictures to classify")
    parser.add_argument(
        "--model",
        default="pixels",
        metavar="pixels|features|FILE",
        help="a shipped horse-or-human model, or a saved one (default: pixels)",
    )
    parser.add_argument("--json", action="store_true", help="print a list of file, label, logit and share")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--download-network",
        action="store_true",
        help=f"first download the network that learned features need ({network.DOWNLOAD_MB} MB, once)",
    )
    source.add_argument("--network-from", metavar="FOLDER", help="first import a copy of that network")


def run(arguments: argparse.Namespace) -> None:
    if arguments.download_network or arguments.network_from:
        _get_network(arguments.network_from)
    elif not arguments.files:
        raise InputError("Name at least one picture, as in `explainer classify photo.jpg`.")
    model = _chosen_model(arguments.model)

    results, problems = [], []
    for file in arguments.files:
        try:
            picture = open_picture(file)
        except InputError as error:
            problems.append(str(error))
            continue
        results.append({"file": file} | _result(explain(model, picture)))
        if not arguments.json:
            print("{file}: {label}, share {share:.1%}, logit {logit:+.4f}".format(**results[-1]))
    if arguments.json and results:
        print(json.dumps(results, indent=2))
    if problems:
        others = f" Unreadable pictures in all: {len(problems)}." if len(problems) > 1 else ""
        raise InputError(problems[0] + others)


def _chosen_model(choice: str) -> Model:
    if choice.lower() == "pixels":
        return pixel_model()
    return features_model() if choice.lower() == "features" else load_model(choice)


def _result(explanation: Explanation) -> dict[str, Any]:
    model, logits, decision = explanation.model, explanation.logits, explanation.decision()
    if model.units == 1:
        return {"label": decision.label, "logit": float(logits[0]), "share": decision.share}
    return {
        "label": decision.label,
        "logit": float(logits[decision.index]),
        "share": decision.share,
        "labels": model.labels,
        "logits": logits.tolist(),
    }


def _get_network(folder: str | None) -> None:
    def show(fraction: float, doing: str) -> None:
        if sys.stderr.isatty() and fraction < 1:
            print(f"{doing:50}", end="\r", file=sys.stderr)

    if folder:
        network.import_from(folder)
    else:
        network.download(show)
    print(f"The network is ready, and works offline: {network.weights_path()}", file=sys.stderr)

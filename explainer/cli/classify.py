"""`explainer classify`: a label for each picture, from the pixel model, learned features or a saved model."""

import argparse
import json
import os
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from explainer.cli.terminal import expand_wildcards, progress_lines, stopping_at_once
from explainer.downloads import network
from explainer.errors import InputError
from explainer.models.explaining import Explanation, explain
from explainer.models.files import load_model
from explainer.models.model import Model
from explainer.models.shipped import features_model, pixel_model
from explainer.number_format import percent
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import Picture
from explainer.progress import no_progress

_OPENED_AHEAD = 4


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
    with stopping_at_once():
        _classify(expand_wildcards(arguments.files), _chosen_model(arguments.model), arguments.json)


def _classify(files: list[str], model: Model, as_json: bool) -> None:
    results: list[dict[str, Any]] = []
    problems = []
    for file, opening in zip(files, _opened_ahead(files), strict=True):
        try:
            picture = opening.result()
        except InputError as error:
            problems.append(str(error))
            continue
        results.append({"file": file} | _result(explain(model, picture)))
        if not as_json:
            label, share, logit = (results[-1][key] for key in ("label", "share", "logit"))
            print(f"{file}: {label}, share {percent(share)}, logit {logit:+.4f}", flush=True)
    if as_json and results:
        print(json.dumps(results, indent=2))
    if problems:
        others = f" Unreadable pictures in all: {len(problems)}." if len(problems) > 1 else ""
        raise InputError(problems[0] + others)
    if results and not as_json:
        print(_what_it_knows(model), file=sys.stderr)


def _opened_ahead(files: list[str]) -> Iterator[Future[Picture]]:
    """Decoding a photograph takes longer than classifying it, so the next few are opened meanwhile."""
    with ThreadPoolExecutor(_OPENED_AHEAD) as threads:
        waiting: deque[Future[Picture]] = deque()
        for file in files:
            waiting.append(threads.submit(open_picture, file))
            if len(waiting) > _OPENED_AHEAD:
                yield waiting.popleft()
        yield from waiting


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


def _what_it_knows(model: Model) -> str:
    classes = ", ".join(model.labels[:-1]) + f" and {model.labels[-1]}"
    sees = f"{model.side} by {model.side} pixels" if model.side else "learned features"
    return f"This model knows only {classes}, from {sees}. It must pick one, whatever a picture shows."


def _get_network(folder: str | None) -> None:
    if folder:
        network.import_from(folder)
    else:
        network.download(progress_lines(sys.stderr) if os.isatty(2) else no_progress)
    print(f"The network is ready, and works offline: {network.weights_path()}", file=sys.stderr)

"""One picture through the chosen model: for each class, evidence + bias = logit → share."""

from dataclasses import dataclass
from operator import add

import numpy as np

from explainer.links import href
from explainer.models.explaining import Explanation, explain, explain_features
from explainer.models.model import Model
from explainer.number_format import fixed
from explainer.views.classes.pictures import feature_map, opened
from explainer.views.classes.state import ClassesState
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import host
from explainer.views.common.page import Data
from explainer.views.common.sums import places_that_add_up
from explainer.views.scores.state import ScoresState


@dataclass(frozen=True)
class Trial:
    file: File
    name: str
    true_class: str | None = None


def pictures_to_try(state: ClassesState) -> list[Trial]:
    """The chosen model's test pictures that are still here. For a loaded model, every picture."""
    here = {
        picture.file.digest: Trial(picture.file, picture.name, each.name)
        for each in state.classes
        for picture in each.pictures
    }
    digests = [each.digest for each in state.result.tested] if state.result else sorted(here)
    return [here[digest] for digest in digests if digest in here]


def shown_trial(state: ClassesState) -> Trial | None:
    if state.shown is None and state.tried:
        return Trial(state.tried, "your picture")
    pictures = pictures_to_try(state)
    return pictures[(state.shown or 0) % len(pictures)] if pictures else None


def can_run(kind: str) -> bool:
    return kind == "pixels" or host().supplies.has_network()


def explained(model: Model, trial: Trial) -> Explanation:
    if model.kind == "features":
        return explain_features(model, trial.file.read(feature_map, trial.name))
    return explain(model, opened(trial.file.content, trial.name))


def answer(explanation: Explanation, true_class: str | None = None) -> Data:
    names = explanation.model.labels
    true_class = true_class if true_class in names else None
    decision = explanation.decision(true_class)
    logits = tuple(explanation.class_logits.tolist())
    maps, sums = explanation.maps, _written_sums(explanation)
    if len(maps) == 1:  # a lone unit's logit competes with 0
        maps, sums = np.concatenate([np.zeros_like(maps), maps]), ["", *sums]
    return {
        "rows": [
            {"name": name, "sum": written, "logit": logit, "share": share}
            for name, written, logit, share in zip(names, sums, logits, decision.shares, strict=True)
        ],
        "maps": File.of_array(maps.astype(np.float32)),
        "predicted": decision.index,
        "tied": decision.tied,
        "isRight": decision.correct,
        "trueClass": true_class,
        "link": href("", ScoresState(logits, names, true_class).to_link()),
    }


def _written_sums(explanation: Explanation) -> list[str]:
    """Each unit's evidence + bias, with enough decimals to give its logit."""
    sums = []
    for evidence, bias, logit in zip(explanation.evidence, explanation.bias, explanation.logits, strict=True):
        places = places_that_add_up(add, [evidence, bias], logit, fewest=2, result_places=2)
        sums.append(f"{fixed(evidence, places)} {'−' if bias < 0 else '+'} {fixed(abs(bias), places)}")
    return sums


def show_trial(state: ClassesState) -> Data | None:
    if state.model is None or (shown := shown_trial(state)) is None:
        return None
    explanation = explained(state.model, shown)
    return {"picture": shown.file, "name": shown.name, "answer": answer(explanation, shown.true_class)}


def live_answer(model: Model, frame: NamedFile) -> Data:
    """The answer for one frame from the live camera. The frame is not kept."""
    # Each frame waits for a turn of its own, so that one camera cannot starve the room.
    with host().wait_for_turn():
        return answer(host().supplies.once("frame", lambda: explained(model, Trial(frame.file, frame.name))))


def for_preview(model: Model) -> Data | None:
    """With a model of pixels, the browser follows the camera by itself."""
    if model.side is None:
        return None
    return {
        "labels": model.labels,
        "side": model.side,
        "weights": File.of_array(model.weights.T),
        "bias": model.bias,
    }

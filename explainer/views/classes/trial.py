"""One picture through the chosen model: for each class, evidence + bias = logit → share."""

from dataclasses import dataclass

import numpy as np

from explainer import features
from explainer.links import href
from explainer.models.explaining import Explanation, explain, explain_features
from explainer.models.model import Floats32, Model
from explainer.views.classes.pictures import opened
from explainer.views.classes.state import ClassesState
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import host
from explainer.views.common.page import Data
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
    return kind == "pixels" or features.is_available()


def explained(model: Model, trial: Trial) -> Explanation:
    if model.kind == "features":
        return explain_features(model, trial.file.read(_feature_map, trial.name))
    return explain(model, opened(trial.file.content, trial.name))


def answer(explanation: Explanation, true_class: str | None = None) -> Data:
    names = explanation.model.labels
    true_class = true_class if true_class in names else None
    decision = explanation.decision(true_class)
    logits = tuple(explanation.class_logits.tolist())
    maps = explanation.maps
    if len(maps) == 1:  # a lone unit's logit competes with 0
        maps = np.concatenate([np.zeros_like(maps), maps])
    # The maps share one scale, on which the strongest 1% is at full colour.
    strengths = np.rint(100 * maps / (np.percentile(np.abs(maps), 99) or 1)).astype(int)
    return {
        "rows": [
            {"name": name, "logit": logit, "share": share, "map": strength.ravel().tolist()}
            for name, logit, share, strength in zip(names, logits, decision.shares, strengths, strict=True)
        ],
        "predicted": decision.index,
        "tied": decision.tied,
        "isRight": decision.correct,
        "trueClass": true_class,
        "link": href("", ScoresState(logits, names, true_class).to_link()),
    }


def show_trial(state: ClassesState) -> Data | None:
    if state.model is None or (shown := shown_trial(state)) is None:
        return None
    explanation = explained(state.model, shown)
    return {"picture": shown.file, "name": shown.name, "answer": answer(explanation, shown.true_class)}


def live_answer(model: Model, frame: NamedFile) -> Data:
    """The answer for one frame from the live camera. The frame is not kept."""
    # Each frame waits for a turn of its own, so that one camera cannot starve the room.
    with host().wait_for_turn():
        return answer(explain(model, opened(frame.file.content, frame.name)))


def _feature_map(content: bytes, name: str) -> Floats32:
    return features.feature_map(opened(content, name))

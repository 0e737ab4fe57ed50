"""The model that a state names, or the built-in one where a link came without it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from explainer.links import Link, query_of
from explainer.models.model import Model
from explainer.models.shipped import features_model, pixel_model
from explainer.views.common.host import host
from explainer.views.common.work import NO_WORK, Work

if TYPE_CHECKING:
    from explainer.views.training.state import RunState


@dataclass(frozen=True)
class FoundModel:
    choice: str  # "pixels", "features", "mine", or "linked" for a link's run that is not the one on Training
    model: Model
    title: str
    threshold: float = 0.0
    fallback_reason: str = ""  # why this is not quite the one that was asked for


def find_model(choice: str, side: int, run_query: str, work: Work) -> FoundModel:
    built_in = FoundModel("pixels", pixel_model(side), f"The {side}×{side} pixel model")
    if choice == "pixels":
        return built_in
    if choice == "features":
        if host().supplies.has_network():
            return FoundModel(choice, features_model(), "The model of learned features")
        return replace(
            built_in, fallback_reason="Learned features are not here yet, so this is the pixel model."
        )
    run = named_run(run_query, work)
    if not run:
        reason = "You have no model from Training in this tab, so this is the built-in one."
        return replace(built_in, fallback_reason=reason)
    if run.wants_file and not run.chosen_file:
        reason = "A link cannot carry a model file, so this is the built-in model. Load the file on Training."
        return replace(built_in, fallback_reason=reason)
    return _model_of(run, run_on_training(work))


def run_on_training(work: Work) -> "RunState | None":
    """The run or the model file that the visitor has opened there."""
    link, its_work = work.elsewhere("training")
    if its_work is NO_WORK:
        return None
    run = _read_run(link, its_work)
    return run if run.was_visited else None


def named_run(run_query: str, work: Work) -> "RunState | None":
    """The run that a link carries, or else the one on Training."""
    if run_query:
        return _read_run(Link.parse(run_query), work.elsewhere("training")[1])
    return run_on_training(work)


def query_of_run(run: "RunState") -> str:
    return query_of(run.link_for_others())


def _model_of(run: "RunState", own: "RunState | None") -> FoundModel:
    is_own = own and _identity(own) == _identity(run)
    choice, owner = ("mine", "Your model") if is_own else ("linked", "The link’s model")
    found = FoundModel(choice, run.model(), f"{owner} ({run.model_title})", run.threshold)
    if run.set_name == "real" and run.pictures().name != "real" and not run.chosen_file:
        reason = "This link’s run learned from the real pictures. They are not here, so it used the sketches."
        return replace(found, fallback_reason=reason)
    return found


def _identity(run: "RunState") -> object:
    return run.threshold, run.wants_file or (run.recipe, run.epoch, run.pictures().name)


def _read_run(link: Link, work: Work) -> "RunState":
    from explainer.views.training.state import RunState  # most visits never need Training's code

    return RunState.from_link(link, work)

"""The results of models: the one that comes with the app, and the visitor's own from other pages."""

from functools import cache

from explainer.models import shipped
from explainer.models.predictions import predictions
from explainer.pictures.sets import LABELS
from explainer.views.accuracy.shown import Shown
from explainer.views.common.work import Work


@cache
def horses() -> Shown:
    truth, logits = shipped.test_results()
    table = predictions(LABELS, truth, logits, [f"test {index}" for index in range(len(truth))])
    return Shown(table, "The 100×100 pixel model on the 256 real test pictures, with a threshold of 0.")


def from_training(work: Work) -> Shown | None:
    from explainer.views.training.state import RunState

    experiment = RunState.from_link(*work.elsewhere("training"))
    table = experiment.its_results()
    if table is None:
        return None
    origin = (
        f"From Training: {experiment.model_title}, on {len(table)} test {experiment.picture_noun}, "
        f"with a threshold of {experiment.threshold_text}."
    )
    return Shown(table, origin)


def from_own_classes(work: Work) -> Shown | None:
    from explainer.views.classes.state import ClassesState

    results = ClassesState.from_link(*work.elsewhere("classes")).its_results()
    if results is None:
        return None
    origin = f"From Own classes: {results.model_name}, on test pictures. The largest logit wins."
    warning = "Your pictures have changed since this model was trained. Train it again on Own classes."
    return Shown(results.table, origin, warning if results.is_stale else "")


def why_no_own_classes(work: Work) -> str:
    from explainer.views.classes.state import ClassesState

    return ClassesState.from_link(*work.elsewhere("classes")).why_no_results()

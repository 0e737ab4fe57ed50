"""Links as people have bookmarked them. Add to these; never change one."""

from explainer.evaluation.table import Scale
from explainer.links import Link
from explainer.models.recipe import Recipe
from explainer.pictures.alterations import Alteration
from explainer.views.accuracy.draft import Draft, DraftRow
from explainer.views.accuracy.state import AccuracyState
from explainer.views.classes.state import ClassesState
from explainer.views.lesson.state import LessonState, Stop
from explainer.views.pictures.state import PicturesState
from explainer.views.scores.state import ScoresState
from explainer.views.training.stages import TrainingState
from explainer.views.training.state import RunState


def test_scores():
    assert ScoresState.from_link(Link.parse("?example=D")).logits == (1.1, -0.2, 0.3, 1.1)
    link = "?logits=0,1.84&label=horse&label=a+human&reference=a+human&temperature=2&pin=0.25,0.75"
    expected = ScoresState(
        (0, 1.84), ("horse", "a human"), "a human", temperature=2, pinned=(0.25, 0.75), opened=("settings",)
    )
    assert ScoresState.from_link(Link.parse(link)) == expected


def test_pictures():
    link = (
        "?picture=sketches:test:2&side=15&model=mine&right=12&down=-6&mirror=1&brighten=40&blank=0,10,90,99"
    )
    alteration = Alteration(shift_x=12, shift_y=-6, mirror=True, brightness=40, blank=(0, 10, 90, 99))
    assert PicturesState.from_link(Link.parse(link)) == PicturesState(
        "sketches:test:2", 15, "mine", alteration
    )


def test_training():
    link = (
        "?preset=tutorial&set=sketches&side=30&rate=0.01&batch=64&pictures=100&seed=7"
        "&epoch=3&threshold=-0.5&cell=horse-as-human&swapped=1"
    )
    recipe = Recipe(
        learning_rate=0.01,
        epochs=20,
        batch_size=64,
        keep_short_batch=True,
        downscale=10,
        start="random",
        pictures=100,
        seed=7,
    )
    expected = RunState(
        recipe, "sketches", chosen_epoch=3, threshold=-0.5, cell="horse-as-human", swapped=True
    )
    assert TrainingState.from_link(Link.parse(link)) == TrainingState("run", experiment=expected)
    assert TrainingState.from_link(Link.parse("?stage=plane")).stage == "plane"


def test_accuracy():
    link = "?class=cat&class=dog&row=1:0.2,0.8:Rex&row=:0.5,&scale=probabilities"
    rows = (DraftRow(1, ("0.2", "0.8"), "Rex"), DraftRow(None, ("0.5", ""), ""))
    assert AccuracyState.from_link(Link.parse(link)).draft == Draft(("cat", "dog"), rows, Scale.PROBABILITIES)


def test_lesson():
    link = "?step=12&answers=tie.2,half.1&solved=half&view=%3Fexample%3DE"
    progress = LessonState.from_link(Link.parse(link))
    assert (progress.answers, progress.solved) == ({Stop("tie"): "2", Stop("half"): "1"}, {"half"})
    assert progress.view_state.example == "E"


def test_own_classes():
    assert ClassesState.from_link(Link.parse("?inputs=features")) == ClassesState(chosen="features")

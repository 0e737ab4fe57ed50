"""What the Training page shows: a recipe, the pictures and the place in the run, or a loaded model file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from explainer.evaluation.metrics import confusion_matrix
from explainer.evaluation.table import PredictionTable
from explainer.links import Link, Parameters, number_text, without_empty
from explainer.models.model import Floats32, Model
from explainer.models.predictions import predictions
from explainer.models.presets import PRESETS
from explainer.models.recipe import Recipe
from explainer.models.runs import Run
from explainer.models.scoring import EpochResult
from explainer.pictures.sets import LABELS, PictureSet, default_set_name, picture_set
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.training.model_file import ModelFile
from explainer.views.training.settings import recipe_from_link, recipe_to_link
from explainer.views.training.shared_runs import model_at, shared_run

# A cell of the confusion matrix: its name in a link, and (true class, predicted class).
CELLS = {
    f"{LABELS[truth]}-as-{LABELS[predicted]}": (truth, predicted) for truth, predicted in np.ndindex(2, 2)
}
MAX_THRESHOLD = 1e9
_MOST_TEST_PICTURES = 256
_RUN_PARAMETERS = (
    *("preset", "side", "rate", "epochs", "batch", "short", "start", "pictures", "seed"),
    *("set", "epoch", "threshold", "cell", "model", "looked-at"),
)
_SET_NAMES = {"real": "the real pictures", "sketches": "sketches"}


def usual_stage(link: Link) -> str:
    """The stage for a link that names none."""
    return "run" if any(name in link for name in (*_RUN_PARAMETERS, "swapped")) else "step"


@dataclass(frozen=True)
class RunState(PageState):
    recipe: Recipe = field(default_factory=PRESETS["steady"].recipe_at)
    set_name: str = ""  # "real", "sketches", or empty for the real pictures if they are here
    chosen_epoch: int | None = None  # the epoch on show; None is the last
    threshold: float = 0.0
    cell: str = "mistakes"  # whose pictures are on show: that, or one of CELLS
    swapped: bool = False  # the backgrounds in the shortcut experiment
    file: ModelFile | None = None  # it stays while the run is on show
    wants_file: bool = False
    looked_at: int | None = None  # the test picture last opened from the gallery, to come back to
    was_visited: bool = field(default=True, compare=False)  # only then is the run the visitor's model
    is_playing: bool = field(default=False, compare=False)  # so the epoch on show is not known here

    @property
    def epoch(self) -> int:
        return self.recipe.epochs if self.chosen_epoch is None else self.chosen_epoch

    @property
    def chosen_file(self) -> ModelFile | None:
        return self.file if self.wants_file else None

    @property
    def model_title(self) -> str:
        if not self.chosen_file:
            return f"the run at epoch {self.epoch}"
        learned_from = self.chosen_file.set_name
        if learned_from in _SET_NAMES and learned_from != self.pictures().name:
            return f"the file {self.chosen_file.name} (trained on {_SET_NAMES[learned_from]})"
        return f"the file {self.chosen_file.name}"

    @property
    def threshold_text(self) -> str:
        return number_text(self.threshold).replace("-", "−")

    @property
    def picture_noun(self) -> str:
        return "pictures" if self.pictures().name == "real" else "sketches"

    def pictures(self) -> PictureSet:
        """A file is tested on the kind of picture that it learned from, so it scores as when it was saved."""
        of_file = self.chosen_file.set_name if self.chosen_file else ""
        wanted = of_file if of_file in _SET_NAMES else self.set_name
        return picture_set("sketches" if wanted == "sketches" else default_set_name())

    def run(self) -> Run:
        return shared_run(self.pictures(), self.recipe)

    def score(self) -> EpochResult:
        """The run's loss and accuracy at the epoch on show, with the threshold at 0."""
        return self.run().scores[self.epoch]

    def model(self) -> Model:
        return self.chosen_file.model if self.chosen_file else model_at(self.run(), self.epoch)

    def test_logits(self) -> Floats32:
        if self.chosen_file:
            return self.chosen_file.test_logits(self.pictures())
        return self.run().test_logits[self.epoch]

    def results(self) -> PredictionTable:
        """Each test picture's verdict, from the model and the threshold on show."""
        test = self.pictures().test
        names = [f"test picture {index}" for index in range(len(test))]
        return predictions(LABELS, test.labels, self.test_logits(), names, self.threshold)

    def confusion(self) -> NDArray[np.intp]:
        """Counts of test pictures [true class, predicted class]."""
        return confusion_matrix(self.results())

    def accuracy(self) -> float:
        return self.results().accuracy

    def its_model(self) -> Model | None:
        """For other pages, which must also use `threshold`."""
        return self.model() if self.was_visited else None

    def its_results(self) -> PredictionTable | None:
        return self.results() if self.was_visited else None

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        recipe = recipe_from_link(link)
        epoch = link.integer("epoch", recipe.epochs, 0, recipe.epochs)
        file = ModelFile.from_files(work.files)
        is_on_show = link.text("stage", usual_stage(link)).strip().casefold() == "run"
        is_named = link.flag("ran") or any(name in link for name in _RUN_PARAMETERS)
        return cls(
            recipe,
            set_name=link.choice("set", ("real", "sketches"), ""),
            chosen_epoch=None if epoch == recipe.epochs else epoch,
            threshold=link.number("threshold", 0.0, -MAX_THRESHOLD, MAX_THRESHOLD),
            cell=link.choice("cell", ("mistakes", *CELLS), "mistakes"),
            swapped=link.flag("swapped"),
            file=file,
            wants_file=link.choice("model", ("run", "file"), "run") == "file",
            looked_at=link.integer("looked-at", 0, 0, _MOST_TEST_PICTURES - 1)
            if "looked-at" in link
            else None,
            was_visited=is_on_show or is_named or file is not None,
        )

    def to_link(self) -> Parameters:
        place = without_empty(
            set=self.set_name,
            epoch=self.chosen_epoch is not None and str(self.chosen_epoch),
            threshold=self.threshold != 0 and number_text(self.threshold),
            cell=self.cell in CELLS and self.cell,
            swapped=self.swapped,
            model=self.wants_file and "file",
        )
        looked_at = {} if self.looked_at is None else {"looked-at": str(self.looked_at)}
        return {**recipe_to_link(self.recipe), **place, **looked_at}

    def model_link(self) -> Parameters:
        """Just what another page needs to make this model again, in any tab."""
        return replace(self, cell="mistakes", swapped=False, looked_at=None).link_for_others()

    def arriving_after(self, earlier: Self) -> Self:
        """Back leads to the address as it was before a picture was opened, so remember which that was."""
        is_same = replace(earlier, looked_at=self.looked_at, set_name=self.set_name) == self
        looked_at = earlier.looked_at if is_same else self.looked_at
        return replace(self, looked_at=looked_at, was_visited=self.was_visited or earlier.was_visited)

    def to_files(self) -> Mapping[str, File]:
        return self.file.to_files() if self.file else {}

    def link_for_others(self) -> Parameters:
        """It names the pictures, as another machine may have other ones by default."""
        return replace(self, set_name=self.pictures().name).to_link()

    def link_leaves_out(self) -> Sequence[str]:
        return ["the model file that you loaded"] if self.chosen_file else []

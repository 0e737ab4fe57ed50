"""The state of the Pictures page, and its link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from explainer.features.filters import CHANNELS
from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import FULL_SIDE, SIDES, Picture
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.pictures.models import find_model, named_run, query_of_run
from explainer.views.pictures.names import OTHERS, UPLOAD, Place, opening_place
from explainer.views.pictures.photo import Photo, built_in_file, read_picture
from explainer.views.pictures.subject import FoundPicture, Subject, find_picture

MODELS = ("pixels", "features", "mine")
DRAWERS = ("none", "trace", "break", "filter", "model")  # one is open at a time


@dataclass(frozen=True)
class PicturesState(PageState):
    picture: str
    side: int = SIDES[0]
    model: str = MODELS[0]
    alteration: Alteration = field(default_factory=Alteration)
    drawer: str = ""  # one of DRAWERS; left out, it is the usual one
    point: tuple[int, int] | None = None  # x and y of the traced pixel, or of the filter's patch
    filter: int = 1
    run: str = ""  # the query of a run on Training, which "mine" then means
    photo: Photo | None = None  # kept while another picture is on screen
    work: Work = field(default=NO_WORK, compare=False, repr=False)  # leads to the model on Training

    def __post_init__(self) -> None:
        object.__setattr__(self, "drawer", self.drawer or self._usual_drawer)

    @property
    def _usual_drawer(self) -> str:
        return "none" if self.alteration == Alteration() else "break"

    @cached_property
    def found_picture(self) -> FoundPicture:
        return find_picture(self.picture, self.photo)

    @property
    def altered(self) -> Picture:
        return alter(self.found_picture.file.read(read_picture), self.alteration)

    @cached_property
    def subject(self) -> Subject:
        chosen = find_model(self.model, self.side, self.run, self.work)
        return Subject(self.found_picture, chosen, self.alteration)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        picture = link.text("picture") or str(opening_place())
        if picture not in OTHERS and Place.parse(picture).is_here:
            built_in_file(picture)  # refuses a number past the end of the split
        blank = link.numbers("blank")
        if blank and not (len(blank) == 4 and all(edge.is_integer() for edge in blank)):
            raise link.refusal("blank", "four whole numbers: left, top, right, bottom")
        at = link.numbers("at")
        if at and not (len(at) == 2 and all(along.is_integer() and 0 <= along < FULL_SIDE for along in at)):
            raise link.refusal("at", f"two whole numbers from 0 to {FULL_SIDE - 1}: x and y")
        model, run = link.choice("model", MODELS, MODELS[0]), link.text("run")
        return cls(
            picture,
            side=int(link.choice("side", [str(side) for side in SIDES], str(SIDES[0]))),
            model=model,
            alteration=Alteration(
                shift_x=link.integer("right", 0, -FULL_SIDE, FULL_SIDE),
                shift_y=link.integer("down", 0, -FULL_SIDE, FULL_SIDE),
                mirror=link.flag("mirror"),
                brightness=link.integer("brighten", 0, -255, 255),
                blank=(int(blank[0]), int(blank[1]), int(blank[2]), int(blank[3])) if blank else None,
            ),
            drawer=link.choice("open", DRAWERS, ""),
            point=(int(at[0]), int(at[1])) if at else None,
            filter=link.integer("filter", 1, 1, len(CHANNELS)),
            run=run if model == "mine" else "",
            photo=Photo.from_files(work.files),
            work=work,
        )

    def to_link(self) -> Parameters:
        change = self.alteration
        return without_empty(
            picture=self.picture,
            side=self.side != SIDES[0] and self.side,
            model=self.model != MODELS[0] and self.model,
            right=change.shift_x,
            down=change.shift_y,
            mirror=change.mirror,
            brighten=change.brightness,
            blank=numbers_text(change.blank or ()),
            open=self.drawer != self._usual_drawer and self.drawer,
            filter=self.filter != 1 and self.filter,
            at=numbers_text(self.point or ()),
            run=self.run,
        )

    def link_for_others(self) -> Parameters:
        """They have no run on Training, so the link carries it."""
        run = self.model == "mine" and named_run(self.run, self.work)
        return replace(self, run=self.run or query_of_run(run)).to_link() if run else self.to_link()

    def to_files(self) -> Mapping[str, File]:
        return self.photo.to_files() if self.photo else {}

    def place(self) -> str:
        return self.picture

    def link_leaves_out(self) -> list[str]:
        run = self.model == "mine" and named_run(self.run, self.work)
        on_screen = {
            "your uploaded picture": self.picture == UPLOAD,
            "the model file that you loaded": run and run.chosen_file,
        }
        return [thing for thing, is_shown in on_screen.items() if is_shown]

    def work_made(self) -> list[str]:
        return ["your picture"] if self.photo else []

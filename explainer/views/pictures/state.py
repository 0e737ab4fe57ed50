"""The state of the Pictures page, and its link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from explainer.links import Link, Parameters, numbers_text, without_empty
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import FULL_SIDE, SIDES
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.pictures.names import OTHERS, UPLOAD, Place, opening_place
from explainer.views.pictures.photo import Photo, built_in_file
from explainer.views.pictures.subject import Subject, find_model, find_picture

MODELS = ("pixels", "features", "mine")


@dataclass(frozen=True)
class PicturesState(PageState):
    picture: str
    side: int = SIDES[0]
    model: str = MODELS[0]
    alteration: Alteration = field(default_factory=Alteration)
    photo: Photo | None = None  # kept while another picture is on screen
    work: Work = field(default=NO_WORK, compare=False, repr=False)  # leads to the model on Training

    @cached_property
    def subject(self) -> Subject:
        picture = find_picture(self.picture, self.photo)
        return Subject(picture, find_model(self.model, self.side, self.work), self.alteration)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        picture = link.text("picture") or str(opening_place())
        if picture not in OTHERS and Place.parse(picture).is_here:
            built_in_file(picture)  # refuses a number past the end of the split
        blank = link.numbers("blank")
        if blank and not (len(blank) == 4 and all(edge.is_integer() for edge in blank)):
            raise link.refusal("blank", "four whole numbers: left, top, right, bottom")
        return cls(
            picture,
            side=int(link.choice("side", [str(side) for side in SIDES], str(SIDES[0]))),
            model=link.choice("model", MODELS, MODELS[0]),
            alteration=Alteration(
                shift_x=link.integer("right", 0, -FULL_SIDE, FULL_SIDE),
                shift_y=link.integer("down", 0, -FULL_SIDE, FULL_SIDE),
                mirror=link.flag("mirror"),
                brightness=link.integer("brighten", 0, -255, 255),
                blank=(int(blank[0]), int(blank[1]), int(blank[2]), int(blank[3])) if blank else None,
            ),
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
        )

    def to_files(self) -> Mapping[str, File]:
        return self.photo.to_files() if self.photo else {}

    def place(self) -> str:
        return self.picture

    def link_leaves_out(self) -> list[str]:
        on_screen = {
            "your uploaded picture": self.picture == UPLOAD,
            "your trained model": self.model == "mine",
        }
        return [thing for thing, is_shown in on_screen.items() if is_shown]

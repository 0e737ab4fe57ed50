"""The state of the Pictures page, and its link."""

from dataclasses import dataclass, field
from typing import Self

from explainer.inspection.names import UNLABELLED, Place, named_picture, opening_place
from explainer.links import Link, Parameters, numbers_text
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import FULL_SIDE, SIDES
from explainer.pictures.sets import default_set_name

MODELS = ("pixels", "features", "mine")


@dataclass(frozen=True)
class Inspection:
    picture: str
    side: int = SIDES[0]
    model: str = MODELS[0]
    alteration: Alteration = field(default_factory=Alteration)

    @property
    def place(self) -> Place | None:
        return None if self.picture in UNLABELLED else Place.parse(self.picture)

    @property
    def needs_data_set(self) -> bool:
        """Whether the picture is a real one, and the data set is not here."""
        return self.picture.startswith("real:") and default_set_name() != "real"

    @classmethod
    def from_link(cls, link: Link) -> Self:
        blank = link.numbers("blank")
        if blank and not (len(blank) == 4 and all(edge.is_integer() for edge in blank)):
            raise link.refusal("blank", "four whole numbers: left, top, right, bottom")
        inspection = cls(
            picture=link.text("picture") or str(opening_place()),
            side=int(link.choice("side", [str(side) for side in SIDES], str(SIDES[0]))),
            model=link.choice("model", MODELS, MODELS[0]),
            alteration=Alteration(
                shift_x=link.integer("right", 0, -FULL_SIDE, FULL_SIDE),
                shift_y=link.integer("down", 0, -FULL_SIDE, FULL_SIDE),
                mirror=link.flag("mirror"),
                brightness=link.integer("brighten", 0, -255, 255),
                blank=(int(blank[0]), int(blank[1]), int(blank[2]), int(blank[3])) if blank else None,
            ),
        )
        if inspection.place and not inspection.needs_data_set:
            named_picture(inspection.picture)  # refuses a number past the end of the split
        return inspection

    def to_link(self) -> Parameters:
        change = self.alteration
        optional = {
            "side": self.side != SIDES[0] and self.side,
            "model": self.model != MODELS[0] and self.model,
            "right": change.shift_x,
            "down": change.shift_y,
            "mirror": int(change.mirror),
            "brighten": change.brightness,
            "blank": change.blank and numbers_text(change.blank),
        }
        return {"picture": self.picture} | {name: str(value) for name, value in optional.items() if value}

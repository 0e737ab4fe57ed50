"""Pictures that no line can part: the horses lie between humans who stand and humans who lie down."""

from functools import cache

from explainer.views.training.field.pictures import Field, Placed, placed_at

FIELD = Field(widths=range(55, 296), heights=range(55, 296))

# Each sketch is drawn at a width and a height that keep the thumbnails apart.
_STANDING = {41: (112, 274), 15: (74, 244), 223: (148, 270), 53: (98, 206), 33: (72, 150)}
_LYING = {145: (274, 112), 135: (244, 74), 277: (270, 148), 265: (206, 98), 47: (150, 72)}
_HORSES = {294: (142, 128), 222: (146, 164), 280: (182, 150), 164: (180, 192), 6: (218, 180)}
_HORSES |= {198: (196, 228), 58: (232, 214), 84: (268, 224), 128: (228, 256), 4: (266, 266)}
_SIZES = _STANDING | _HORSES | _LYING
COUNT = len(_SIZES)
# One of each group, to show large.
EXAMPLES = (3, 11, 18)


@cache
def before_moves() -> tuple[Placed, ...]:
    return placed_at("hidden", _SIZES, lying=_LYING)

"""A person turned a little to the right, about 190 units tall, with the hips at the origin."""

from random import Random
from typing import NamedTuple

from explainer.pictures.sketches.pen import Pen, between, mix, shade, swing

_Limb = tuple[float, float]  # the swing of its upper and its lower part


class _Pose(NamedTuple):
    arms: tuple[_Limb, _Limb]  # left of the picture, then right
    legs: tuple[_Limb, _Limb]
    lean: float = 0
    striding: bool = False  # both feet point forwards


class _Look(NamedTuple):
    skin: str
    hair: str
    hairstyle: str
    top: str
    sleeves: str
    bottom: str
    cut: str
    shoes: str


_APART, _AT_EASE = ((-8, -6), (8, 6)), ((-2, 0), (13, 2))
_POSES = (
    _Pose(((-12, -4), (12, 5)), _AT_EASE),  # standing
    _Pose(((-13, -5), (72, 165)), _AT_EASE, -2),  # waving
    _Pose(((-40, 38), (88, 172)), _APART, -2),  # waving, with a hand on the hip
    _Pose(((-40, 38), (40, -38)), _APART),  # hands on hips
    _Pose(((-132, -160), (132, 160)), ((-12, -10), (12, 10))),  # cheering
    _Pose(((-34, -100), (34, 104)), _APART),  # arms open
    _Pose(((-40, 38), (26, 108)), _AT_EASE, 1),  # explaining
    _Pose(((-26, -10), (20, 52)), ((-12, -28), (22, 8)), 3, striding=True),  # walking
    _Pose(((-58, 15), (38, 128)), ((-24, -78), (52, -2)), 10, striding=True),  # running
    _Pose(((-120, -168), (76, 62)), ((0, 2), (46, -22)), -7),  # dancing
)
_SKINS = ("#f2c0a2", "#e9b28c", "#dfa276", "#c68659", "#a56a43", "#855234", "#66402b")
_HAIRS = ("#241d28", "#241d28", "#3f2a24", "#68402a", "#a8502a", "#d9a648", "#a9a6ad")
_HAIRSTYLES = ("short", "short", "quiff", "long", "bob", "bun", "ponytail", "curls")
_TOPS = (
    "#e0594b",
    "#ee9440",
    "#edbf45",
    "#3f9c82",
    "#3a8fc0",
    "#4760c4",
    "#8660b8",
    "#e5809c",
    "#36415e",
    "#2f7f86",
)
_BOTTOMS = ("#2e3a59", "#40629a", "#34313d", "#7d5a44", "#5f6f55", "#8a3f4c", "#7c8aa3")
_CREAM = "#f7f1e6"
_INK = "#241a22"


def draw_human(pen: Pen, chance: Random) -> None:
    pose, look = chance.choice(_POSES), _choose_look(chance)
    build = chance.uniform(0.9, 1.16)

    def loosened(limb: _Limb, by: float) -> _Limb:
        return limb[0] + chance.uniform(-by, by), limb[1] + chance.uniform(-by, by)

    body = pen.at(0, turn=pose.lean + chance.uniform(-1.5, 1.5))
    head = body.at(1 - 78j, turn=chance.uniform(-7, 7), scale=1.08)
    _hair_behind(head, look)
    far_look = look._replace(top=shade(look.top, 0.1), bottom=shade(look.bottom, 0.16 * pose.striding))
    _arm(body, 13.5 * build - 50j, loosened(pose.arms[1], 5), far_look)
    _leg(pen, 6.6 * build, loosened(pose.legs[1], 2), far_look, build, toes=1)
    _leg(pen, -6.6 * build, loosened(pose.legs[0], 2), look, build, toes=1 if pose.striding else -1)
    if look.cut in ("skirt", "dress"):
        _skirt(pen, pose, look, build)
    _torso(body, look, build, chance)
    _arm(body, -13.5 * build - 50j, loosened(pose.arms[0], 5), look)
    _face(head, look, chance)


def _choose_look(chance: Random) -> _Look:
    top = chance.choice(_TOPS)
    cut = chance.choice(("trousers", "trousers", "trousers", "shorts", "skirt", "dress"))
    return _Look(
        skin=chance.choice(_SKINS),
        hair=chance.choice(_HAIRS),
        hairstyle=chance.choice(_HAIRSTYLES),
        top=top,
        sleeves=chance.choice(("short", "long")),
        bottom=top if cut == "dress" else chance.choice(_BOTTOMS),
        cut=cut,
        shoes=chance.choice(("#2b2733", "#2b2733", "#7a4630", "#c9483e", "#d9a441")),
    )


def _arm(pen: Pen, shoulder: complex, angles: _Limb, look: _Look) -> None:
    elbow = shoulder + 27 * swing(angles[0])
    wrist = elbow + 24 * swing(angles[1])
    pen.stroke((shoulder, elbow), (5, 3.9), look.skin)
    pen.stroke((elbow, between(elbow, wrist, 0.4), wrist), (3.9, 3.7, 2.5), look.skin)
    hand = pen.at(wrist, turn=-angles[1])
    hand.stroke((0, 4.5j, 8.5j), (2.5, 3.5, 2.3), look.skin)
    thumb = 1 if shoulder.real < 0 else -1
    hand.stroke((2j, thumb * 4.4 + 5.4j), (1.8, 1.2), look.skin)
    if look.sleeves == "long":
        pen.stroke((shoulder, elbow), (6.2, 4.9), look.top)
        _tube(pen, elbow, between(elbow, wrist, 0.9), (4.9, 3.6), look.top)
    else:
        _tube(pen, shoulder, between(shoulder, elbow, 0.6), (6.2, 5.6), look.top)


def _leg(pen: Pen, hip: complex, angles: _Limb, look: _Look, build: float, toes: int) -> None:
    knee = hip + 43 * swing(angles[0])
    ankle = knee + 42 * swing(angles[1])
    if look.cut != "trousers":
        pen.stroke((hip, knee), (7.2 * build, 5), look.skin)
    pen.stroke((knee, between(knee, ankle, 0.35), ankle), (5, 5.1, 2.8), look.skin)
    foot = pen.at(ankle, turn=-angles[1] * (0.8 if angles[1] < -15 else 0.2))
    shoe = ((-3.6, 0), (3, 0), (8, 3), (13.5, 5), (14, 8), (14, 8), (-4.4, 8), (-4.4, 8))
    foot.blob([complex(toes * x, y) for x, y in shoe], look.shoes)
    foot.stroke((-3.8 * toes + 8j, 13.4 * toes + 8j), 1.1, mix(look.shoes, _CREAM, 0.7))
    if look.cut == "trousers":
        pen.stroke((hip, knee), (8.2 * build, 6.3), look.bottom)
        _tube(pen, knee, between(knee, ankle, 0.92), (6.3, 4.6), look.bottom)
    elif look.cut == "shorts":
        _tube(pen, hip, between(hip, knee, 0.72), (8.2 * build, 7.2 * build), look.bottom)


def _tube(pen: Pen, start: complex, end: complex, radii: tuple[float, float], colour: str) -> None:
    """A sleeve or a trouser leg: round at the joint and cut straight at the cuff."""
    aside = 1j * (end - start) / abs(end - start)
    near, far = aside * radii[0], aside * radii[1]
    pen.oval(start.real, start.imag, radii[0], radii[0], colour)
    pen.polygon((start + near, end + far, end - far, start - near), colour)


def _skirt(pen: Pen, pose: _Pose, look: _Look, build: float) -> None:
    left = -7 * build + 39 * swing(min(pose.legs[0][0], -4)) - 12
    right = 7 * build + 39 * swing(pose.legs[1][0]) + 12 * swing(pose.legs[1][0] + 90)
    waist = 12 * build
    hem = between(left, right, 0.5) + 5j
    sides = (waist - 14j, waist - 14j, between(waist - 14j, right, 0.4) + 2.5, right, right, hem, left, left)
    pen.blob((*sides, between(-waist - 14j, left, 0.4) - 1.5, -waist - 14j, -waist - 14j), look.bottom)
    for fold in (0.3, 0.68):
        end = between(left, right, fold)
        pen.stroke((between(-10j, end, 0.4), end), (0.2, 0.9), shade(look.bottom, 0.18))


def _torso(pen: Pen, look: _Look, build: float, chance: Random) -> None:
    def wide(*points: complex) -> list[complex]:
        return [complex(point.real * build, point.imag) for point in points]

    hem = -3j if look.cut in ("trousers", "shorts") else -12j
    waist = 14.6 if hem == -3j else 12.8
    if hem == -3j:
        pen.polygon(wide(-13 - 8j, 13 - 8j, 14 + 2j, 9j, -14 + 2j), look.bottom)
    corners = (waist + hem, waist + hem, hem + 1j, -waist + hem, -waist + hem)
    pen.blob(
        wide(
            -5 - 58.5j,
            5 - 58.5j,
            15 - 54.5j,
            15.5 - 42j,
            13.4 - 23j,
            *corners,
            -13.4 - 23j,
            -15.5 - 42j,
            -15 - 54.5j,
        ),
        look.top,
    )
    detail = chance.random()
    if look.cut == "dress":
        pen.stroke(wide(-12.2 - 15j, -14j, 12.2 - 15j), 1.5, shade(look.top, 0.4))
    elif detail < 0.25:  # stripes
        for y, half in ((-42j, 14.2), (-34j, 13.4), (-26j, 12.5), (-18j, 12.2)):
            pen.stroke(wide(-half + y, y + 1j, half + y), 1.3, mix(look.top, _CREAM, 0.8))
    elif detail < 0.55 and look.sleeves == "long":  # an open jacket
        pen.polygon((-4.5 - 58j, 6.5 - 58j, 7 + hem + 0.8j, -3 + hem + 0.8j), _CREAM)
    pen.stroke((1 - 68j, 1 - 57.5j), (4, 4.6), look.skin)
    pen.stroke((1 - 68j, 1.2 - 64.5j), 4.1, shade(look.skin, 0.14))


def _hair_behind(pen: Pen, look: _Look) -> None:
    if look.hairstyle == "long":
        pen.blob(
            (-15j, 11 - 10j, 14.5 + 4j, 17 + 22j, 10 + 30j, -10 + 30j, -18 + 22j, -15 + 4j, -12 - 10j),
            look.hair,
        )
    elif look.hairstyle == "bob":
        pen.blob((-15j, 11 - 10j, 14.5 + 3j, 13 + 13j, 13j, -14 + 13j, -15.5 + 3j, -12 - 10j), look.hair)
    elif look.hairstyle == "bun":
        pen.oval(-4, -17, 6.5, 6, look.hair)
    elif look.hairstyle == "ponytail":
        pen.stroke((-8 - 11j, -16 - 9j, -19 + 3j, -23 + 16j), (3, 4.4, 4.6, 0.4), look.hair)
    elif look.hairstyle == "curls":
        for angle in range(70, 300, 32):
            curl = -0.5 - 3j + 11.5 * swing(angle)
            pen.oval(curl.real, curl.imag, 6.4, 6.4, look.hair)


def _face(pen: Pen, look: _Look, chance: Random) -> None:
    pen.oval(-0.6, -3.5, 11.8, 11.2, look.hair)
    pen.blob((-11j, 8.5 - 8j, 10.6 + 1j, 8 + 9.5j, 2 + 13j, -6 + 10j, -10 + 1j, -8 - 8j), look.skin)
    hairline: tuple[complex, ...]
    if look.hairstyle in ("short", "quiff", "curls"):
        hairline = (10.6 - 3j, 10.6 - 3j, 7 - 7j, -1 - 6.5j, -6 - 6j, -8.4 + 1j, -8.4 + 1j)
    else:
        hairline = (11 + 0j, 11 + 0j, 7.5 - 4j, 4 - 8j, 4 - 8j, -2 - 3.6j, -9 + 1j, -9 + 1j)
    pen.blob((*hairline, -11.6 - 3j, -8 - 11.5j, 1 - 14j, 9 - 10.5j), look.hair)
    if look.hairstyle == "quiff":
        pen.stroke((-6 - 11j, 3 - 13j, 12 - 13j), (3, 4.4, 1.2), look.hair)
    if look.hairstyle not in ("long", "bob"):
        pen.oval(-10, 2.4, 2.2, 2.8, look.skin)
    bearded = (
        look.hairstyle in ("short", "quiff") and look.cut in ("trousers", "shorts") and chance.random() < 0.4
    )
    if bearded:
        jaw = (10.6 + 2j, 10.6 + 2j, 8.6 + 10.5j, 2 + 15j, -6 + 11.5j, -8.8 + 0j, -8.8 + 0j)
        pen.blob((*jaw, -5 + 6j, 2 + 5.2j, 8 + 5.6j), look.hair)
    else:
        for x in (-4.2, 7.4):
            pen.oval(x, 4.8, 2, 1.5, mix(look.skin, "#e2574c", 0.3))
    for x in (-2, 5.8):
        pen.oval(x, 0.6, 0.95, 1.2, _INK)
    pen.stroke((2.6 + 2j, 3.2 + 4j), 0.6, shade(look.skin, 0.2))
    smile = look.skin if bearded else mix(shade(look.skin, 0.6), "#7a1f2b", 0.3)
    pen.stroke((-0.6 + 7j, 2.2 + 8.4j, 4.8 + 7j), (0.35, 0.55, 0.35), smile)

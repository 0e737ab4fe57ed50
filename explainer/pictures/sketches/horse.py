"""A horse from the side, facing right, about 105 units tall at the shoulder."""

from random import Random
from typing import NamedTuple

from explainer.pictures.sketches.pen import Pen, between, heading, mix, shade, swing

_Leg = tuple[float, float, float]  # the swing of its upper part, its lower part and its hoof


class _Pose(NamedTuple):
    fore: tuple[_Leg, _Leg]  # far, then near
    hind: tuple[_Leg, _Leg]
    neck: tuple[float, float]  # least and most degrees above level
    tail: float  # 0 hangs, 1 streams
    rear: float = 0  # degrees by which the body tips back


class _Coat(NamedTuple):
    body: str
    hair: str
    dark_legs: bool = False


_STANDING = _Pose(((-7, -7, 8), (4, 3, 20)), ((-12, 12, 25), (-32, -4, 15)), (42, 64), 0.05)
_POSES = (
    _STANDING,
    _STANDING._replace(neck=(-35, -29), fore=((-11, -11, 5), (11, 10, 25))),  # grazing
    _Pose(((-14, -18, -5), (18, 12, 25)), ((-2, 20, 30), (-42, -16, -5)), (30, 56), 0.25),  # walking
    _Pose(((-6, -6, 12), (68, -18, -55)), ((8, 2, -35), (-36, -10, 10)), (50, 66), 0.5),  # prancing
    _Pose(((-20, -24, -5), (52, 8, -10)), ((-52, -36, -45), (4, 26, 35)), (36, 54), 0.65),  # trotting
    _Pose(((66, -12, -50), (40, 34, 45)), ((-44, -30, -30), (-68, -56, -62)), (26, 42), 1),  # galloping
    _Pose(((72, -30, -65), (44, -42, -75)), ((-30, 0, 0), (-62, -24, -15)), (34, 46), 0.75, 32),  # rearing
)
_COATS = (
    _Coat("#9c5a35", "#33242a", dark_legs=True),  # bay
    _Coat("#b9682f", "#6e3620"),  # chestnut
    _Coat("#a9552e", "#efcf9b"),  # flaxen
    _Coat("#cf9448", "#efd9ad"),  # palomino
    _Coat("#c4935a", "#3d2e2e", dark_legs=True),  # buckskin
    _Coat("#45404d", "#211e29"),  # black
    _Coat("#6b4535", "#2c2026", dark_legs=True),  # brown
    _Coat("#a9adb8", "#585b6b", dark_legs=True),  # grey
    _Coat("#cdc6c0", "#857b78"),  # pale grey
)
_MARKING = "#f3eadc"
_INK = "#1f1a24"

_BACK = (24 - 106j, 4 - 100j, -16 - 99j, -38 - 104j, -55 - 98j, -63 - 83j, -58 - 68j, -42 - 63j)
_BELLY_AND_CHEST = (-27 - 64j, -8 - 57j, 16 - 55j, 35 - 57j, 49 - 66j, 54 - 80j, 46 - 96j)
_EAR = (3 - 1j, 0 - 9j, -9 - 15j, -9 - 15j, -8 - 5j, -3 + 2j)
_HEAD = (
    -4 - 7j,
    8 - 9.5j,
    24 - 7j,
    38 - 4.5j,
    44.5 + 0j,
    44 + 7j,
    37 + 10j,
    27 + 10j,
    16 + 14j,
    4 + 13j,
    -6 + 4j,
)


def draw_horse(pen: Pen, chance: Random) -> None:
    pose, coat = chance.choice(_POSES), chance.choice(_COATS)
    coat = coat._replace(body=mix(coat.body, chance.choice(("#ffd9a8", "#40262a")), chance.uniform(0, 0.12)))
    far_coat = coat._replace(body=shade(coat.body, 0.26))
    socks = chance.choice((0, 0, 0.5, 1))
    pen = pen.at(0, turn=-pose.rear)

    def leg(angles: _Leg) -> _Leg:
        nudge = chance.uniform(-3, 3)
        return angles[0] + nudge, angles[1] + nudge, angles[2]

    _tail(pen, coat.hair, pose.tail + chance.uniform(-0.05, 0.12))
    _hind_leg(pen.at(3), leg(pose.hind[0]), far_coat, chance.random() < socks)
    _fore_leg(pen.at(-2), leg(pose.fore[0]), far_coat, chance.random() < socks)
    pen.blob(_BACK + _BELLY_AND_CHEST, coat.body)
    pen.blob(
        (-30 - 66j, -30 - 66j, -8 - 57j, 16 - 55j, 34 - 57j, 34 - 57j, 18 - 62j, -6 - 64j),
        shade(coat.body, 0.13),
    )
    _hind_leg(pen, leg(pose.hind[1]), coat, chance.random() < socks)
    _fore_leg(pen, leg(pose.fore[1]), coat, chance.random() < socks)
    _neck_and_head(pen, chance.uniform(*pose.neck), coat, pose.tail, chance)
    _markings(pen, coat, chance)


def _fore_leg(pen: Pen, angles: _Leg, coat: _Coat, sock: bool) -> None:
    elbow = 36 - 66j + 5 * swing(angles[0]).real
    knee = elbow + 33 * swing(angles[0])
    pen.stroke(
        (elbow, between(elbow, knee, 0.4), between(elbow, knee, 0.8), knee), (10, 7, 4.4, 4.2), coat.body
    )
    _lower_leg(pen, knee, 21, angles, coat, sock)


def _hind_leg(pen: Pen, angles: _Leg, coat: _Coat, sock: bool) -> None:
    hip = -43 - 83j
    stifle = hip + 22 * swing(angles[0] * 0.8 + 28)
    hock = stifle + 28 * swing(angles[0])
    pen.stroke((hip, stifle), (19, 12), coat.body)
    pen.stroke((stifle, between(stifle, hock, 0.6), hock), (12, 6.4, 4.6), coat.body)
    _lower_leg(pen, hock, 24, angles, coat, sock)


def _lower_leg(pen: Pen, joint: complex, length: float, angles: _Leg, coat: _Coat, sock: bool) -> None:
    colour = mix(coat.body, coat.hair, 0.8) if coat.dark_legs and not sock else coat.body
    fetlock = joint + length * swing(angles[1])
    shin = between(joint, fetlock, 0.45)
    pen.stroke((joint, shin, fetlock), (4.4, 2.9, 3.5), coat.body)
    colour = mix(_MARKING, coat.body, 0.15) if sock else colour
    pen.stroke((shin, between(shin, fetlock, 0.5), fetlock), (3, 3, 3.6), colour)
    foot = pen.at(fetlock, turn=-angles[2])
    foot.stroke((0, 5j), 3.4, colour)
    hoof = foot.at(6j, turn=20 if angles[2] > 0 else 8)
    hoof.polygon((-3.9 - 0.5j, 3.5 - 1.5j, 6.2 + 5.5j, -4.3 + 5.5j), "#3a3036")


def _tail(pen: Pen, colour: str, lift: float) -> None:
    for spread, length, width in ((16, 0.8, 0.6), (-9, 0.88, 0.7), (2, 1, 1)):
        points = [-53 - 97j]
        for hanging, streaming in ((-68, -118), (-18, -80), (0, -62), (-14, -88)):
            angle = hanging + (streaming - hanging) * lift - spread * (len(points) - 1) / 2
            points.append(points[-1] + 17 * length * swing(angle))
        pen.stroke(points, (3, 5 * width, 7.5 * width, 6 * width, 0.3), colour)


def _neck_and_head(pen: Pen, rise: float, coat: _Coat, wind: float, chance: Random) -> None:
    grazing = rise < 0
    base, along = 32 - 83j + (4 + 2j) * grazing, heading(-rise)
    poll = base + (62 if grazing else 58) * along
    arch = between(base, poll, 0.55) - 4j * along
    pen.stroke((base, arch, poll), (21.5, 14.5, 10), coat.body)
    head = pen.at(poll, turn=74 if grazing else chance.uniform(32, 52))
    head.at(-1 - 5j, turn=18).blob(_EAR, shade(coat.body, 0.26))
    head.blob(_HEAD, coat.body)
    muzzle = (35 - 5.2j, 35 - 5.2j, 41 - 3.2j, 44.8 + 1j, 44 + 7j, 37 + 10j, 32 + 10j, 32 + 10j, 32.5 + 2j)
    head.blob(muzzle, shade(coat.body, 0.3))
    if chance.random() < 0.45:
        head.stroke((9 - 7.6j, 22 - 5.6j, 37 - 3.4j), (1.6, 1.8, 1.2), _MARKING)
    head.stroke((5 + 11j, 14 + 11j, 19 + 7j), (0.2, 0.8, 0.2), shade(coat.body, 0.16))
    head.oval(13, -1.5, 2.2, 2, _INK)
    head.oval(13.2, -2.3, 0.7, 0.7, "#ffffff")
    head.oval(39.5, 1, 1.7, 1.2, _INK)
    _mane(
        pen, (base - 20j * along + 3 * along, arch - 13j * along, poll - 9j * along), coat.hair, wind, chance
    )
    head.at(-3 - 3j, turn=-6).blob(_EAR, coat.body)
    head.at(-4 - 5j, turn=-6, scale=0.55).blob(_EAR, shade(coat.body, 0.35))
    head.stroke((-2 - 8j, 5 - 9j, 14 - 7j), (2.2, 3, 0.3), coat.hair)


def _mane(
    pen: Pen, crest: tuple[complex, complex, complex], colour: str, wind: float, chance: Random
) -> None:
    """Locks along the crest, which fall on the neck in still air and fly out behind in the wind."""
    start, middle, end = crest
    pen.stroke(crest, (0.4, 4.5, 3.5), colour)
    back = (start - end) / abs(start - end)
    fall = back * heading(38 if wind > 0.6 else -42)
    for step in range(1, 9):
        t = step / 8.4
        root = start * (1 - t) * (1 - 2 * t) + middle * 4 * t * (1 - t) + end * t * (2 * t - 1)
        length = chance.uniform(15, 20) * (1 - abs(t - 0.6) * 0.9)
        tip = root + length * fall
        pen.stroke((root, between(root, tip, 0.5) + 1.6j * fall, tip), (3.6, 3.6, 0.3), colour)


def _markings(pen: Pen, coat: _Coat, chance: Random) -> None:
    kind = chance.random()
    if kind < 0.2:  # dapples
        for x, y in (
            (-50, -90),
            (-41, -95),
            (-42, -85),
            (-32, -90),
            (-52, -80),
            (-33, -80),
            (-23, -86),
            (-43, -75),
        ):
            size = chance.uniform(1.4, 2.8)
            pen.oval(x + chance.uniform(-2, 2), y, size * 1.15, size, mix(coat.body, _MARKING, 0.55))
    elif kind < 0.4:  # a saddle cloth
        cloth = chance.choice(("#c8483f", "#2f7f86", "#3f5fae", "#e2a93b"))
        top = (14 - 104j, 14 - 104j, 2 - 101j, -10 - 99.8j, -20 - 100.6j, -20 - 100.6j)
        pen.blob((*top, -21 - 84j, -17 - 76j, -3 - 75j, 11 - 76j, 15 - 85j), cloth)
        pen.stroke((-16 - 81j, -3 - 79.6j, 10 - 81j), 0.9, _MARKING)

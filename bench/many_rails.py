"""Prints a case of a slider as detailed as a production one: 25 rails, 600 points and 30 wall profiles."""

import json
import math

POINTS = 24  # A rail.
DIRECTIONS = 15  # Milling leaves a different wall in each direction, at each of the two depths.
STEP, CAVITY = 170, 1600  # nm


def rounded(*corners):
    """A polygon with each corner cut to a curve. Lengths are in µm."""
    count = POINTS // len(corners)
    points = []
    for before, corner, after in zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True):
        for k in range(count):
            back, on = 0.2 * (1 - k / (count - 1)) ** 2, 0.2 * (k / (count - 1)) ** 2
            points.append([c + back * (b - c) + on * (a - c) for b, c, a in zip(before, corner, after, strict=True)])
    return points


def mirrored(points):
    return [[x, 700 - y] for x, y in reversed(points)]


def oval(x, y):
    return [[x + 16 * math.cos(math.tau * k / POINTS), y + 11 * math.sin(math.tau * k / POINTS)] for k in range(POINTS)]


def rail(points, recess):
    edges = zip(points, points[1:] + points[:1], strict=True)
    directions = (int(math.atan2(q[1] - p[1], q[0] - p[0]) % math.tau / math.tau * DIRECTIONS) for p, q in edges)
    return {
        "recess": f"{recess} nm",
        "wall": [f"from {recess}, {k % DIRECTIONS}" for k in directions],
        "points": points,
    }


def profile(top, bottom, width, direction):
    width *= 1 + 0.3 * math.sin(math.tau * direction / DIRECTIONS)
    return [[f"{width * k / 7:.3f} um", f"{bottom - (bottom - top) * (1 - k / 7) ** 2:.1f} nm"] for k in range(8)]


half = [(15, 40), (520, 40), (580, 90), (520, 160), (330, 160), (270, 260)]
front = rounded((100, 65), (250, 65), (250, 325), (100, 325), (160, 235), (160, 155))
side = rounded((410, 60), (510, 60), (545, 92), (510, 140), (410, 140), (450, 100))
steps = [
    rounded(*half, *mirrored(half)),
    rounded((590, 330), (670, 235), (835, 235), (835, 465), (670, 465), (590, 370)),
    *(oval(x, y) for x in (630, 700, 770) for y in (70, 150, 550, 630)),
]
pads = [
    *(front, mirrored(front), side, mirrored(side)),
    rounded((710, 260), (805, 260), (830, 295), (830, 405), (805, 440), (710, 440), (770, 380), (770, 320)),
    *(oval(55, y) for y in (170, 290, 410, 530)),
    *(oval(330, y) for y in (100, 600)),
]
slider = {
    "length": "850 um",
    "width": "700 um",
    "base_recess": f"{CAVITY} nm",
    "crown": "10 nm",
    "camber": "2 nm",
    "walls": {
        f"from {top}, {k}": profile(top, bottom, width, k)
        for top, bottom, width in ((0, STEP, 4), (STEP, CAVITY, 12))
        for k in range(DIRECTIONS)
    },
    "point_unit": "um",
    "rails": [rail(points, STEP) for points in steps] + [rail(points, 0) for points in pads],
}
case = {
    "slider": slider,
    "disk": {"rotation": "7200 rpm", "radius": "24 mm", "skew": "3 deg"},
    "suspension": {"load": "2.5 gf", "load_point": ["480 um", "350 um"]},
    "grid": {"nodes": [401, 401]},
}
print(json.dumps(case))

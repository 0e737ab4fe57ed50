"""The built-in pictures: horses, people and mugs, each drawn from a seed."""

import numpy as np
from PIL import Image, ImageDraw

from explainer.pictures.preparing import Picture


def draw_sketch(kind: str, seed: int, background: str | None = None) -> Picture:
    """A block figure of a horse, a human or a mug."""
    x, y = np.random.default_rng(seed).integers(110, 190, 2).tolist()
    across, up = {"horse": (80, 45), "human": (25, 95), "mug": (45, 45)}[kind]
    image = Image.new("RGB", (300, 300), {"grass": "#8fc46d", "sand": "#f0d9a0", None: "white"}[background])
    ImageDraw.Draw(image).ellipse((x - across, y - up, x + across, y + up), "#8a5a3a")
    return np.array(image)

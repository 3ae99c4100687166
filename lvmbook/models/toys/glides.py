"""Two sources with three kinds of ball, which can be drawn in a triangle (chapter 11)."""

import numpy as np

from .. import plca


def two_glides() -> tuple[np.ndarray, np.ndarray]:
    """Counts (3, 200) from two toy sources, whose frames move along curves that never meet."""
    u = np.linspace(0, 1, 200)
    blend = np.array([(1 - u) ** 2, 2 * u * (1 - u), u**2])
    red = [[0.75, 0.15, 0.1], [0.1, 0.05, 0.45], [0.15, 0.8, 0.45]]
    blue = [[0.55, 0.35, 0.12], [0.3, 0.25, 0.73], [0.15, 0.4, 0.15]]
    return plca.sample(red, blend, 1500, seed=0), plca.sample(blue, blend, 1500, seed=1)

"""The camera. Lengths on the picture are points; lengths in the world are kilometres."""

import numpy as np

WIDTH, HEIGHT = 960, 600
SCALE = 2  # Drawn with this many pixels to a point, then shrunk.
HORIZON = 376
FOCAL_LENGTH = 900
SUN_X, SUN_Y = 742, 292

Y, X = (np.mgrid[: HEIGHT * SCALE, : WIDTH * SCALE] + 0.5) / SCALE
# The part above the lake.
LAND_X, LAND_Y = X[: HORIZON * SCALE], Y[: HORIZON * SCALE]

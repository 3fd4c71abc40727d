"""Reads pictures of radiance, and measures their noise and their agreement."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def read_pfm(path: str) -> NDArray[np.float32]:
    return np.frombuffer(Path(path).read_bytes().split(b"\n", 3)[3], "<f4").reshape(-1, 3)


def noise(pair: list[NDArray[np.float32]], level: NDArray[np.float32]) -> float:
    """Relative variance from two independent images, less the worst thousandth of the pixels."""
    per_pixel = np.sort(((pair[0] - pair[1]) ** 2 / 2 / (level**2 + (0.1 * level.mean()) ** 2)).mean(axis=1))
    return float(per_pixel[: -max(1, len(per_pixel) // 1000)].mean())


def agreeing(one: NDArray[np.float32], other: NDArray[np.float32], width: int) -> float:
    """The share of 32-pixel blocks whose brightness is the same within 15%, dark ones forgiven."""
    a, b = (block_means(image, width).mean(axis=2) for image in (one, other))
    return float((abs(a - b) <= 0.15 * b + 0.02 * b.mean()).mean())


def block_means(pixels: NDArray[np.float32], width: int) -> NDArray[np.float32]:
    """Over each whole block of 32 by 32 pixels, for each primary."""
    image = pixels.reshape(-1, width, 3)
    rows, columns = len(image) // 32, width // 32
    means: NDArray[np.float32] = image[: rows * 32, : columns * 32].reshape(rows, 32, columns, 32, 3).mean(axis=(1, 3))
    return means

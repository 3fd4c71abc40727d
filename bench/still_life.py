#!/usr/bin/env python3
"""Writes the example scene: a candle, glass, glazed clay and fruit on a table. Needs numpy and Pillow."""

import argparse
import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from modelling import Array, Glb, Shape, box, lathe, look, quads, unit

# Outlines to turn, as radius and height in millimetres. A repeated point is a sharp corner.
CANDLESTICK = """0,0 52,0 52,0 53,6 44,9 40,14 16,20 8,34 17,46 17,50 6,58 7,84 15,104 14,112 5,122 8,132 32,136 34,141
    30,140 13,140 14,150 17,164 17,164 11,164 0,164"""
CANDLE = "0,160 11,160 11,160 11,200 11,232 11,238 9,239 6,235 0,235"
WICK = "0,234 0.7,234 0.7,244 0,245"
FLAME = "0,241 4,244 5.5,251 3,263 0,275"
JAR = """0,0 40,0 40,0 42,6 68,50 90,115 84,170 40,208
    28,222 30,244 42,256 39,259 26,246 23,220 34,203 0,200"""
GOBLET = """0,0 36,0 37,2 30,4 6,8 3.5,24 3.5,66 6,76 30,88 45,116 42,152 34,180 33,182 32,180 39.5,152 42.5,117
    29,92 8,84 0,84"""
TUMBLER = "0,0 30,0 36,1 38,10 41,60 43,92 41.5,95 40,92 37,56 33,20 26,15 0,15"
BOWL = "0,0 36,0 36,0 37,7 72,16 102,46 108,60 105,63 101,58 92,42 66,22 30,14 0,14"
PEAR = "0,5 10,0 28,4 38,24 34,46 20,64 16,82 9,93 2,92 0,90"
STALK = "0,88 1.3,88 1.3,104 2,110 0,110"


def turned(outline: str, segments: int = 48, smoothing: int = 2) -> Shape:
    """Rounds an outline by cutting its corners, and turns it about the Y axis."""
    points = np.array([pair.split(",") for pair in outline.split()], dtype=float) / 1000
    for _ in range(smoothing):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    points = points[np.concatenate([[True], np.abs(np.diff(points, axis=0)).sum(axis=1) > 0])]
    shape = lathe([(radius, height) for radius, height in points], len(points), segments)
    slope = unit(np.gradient(points, axis=0))[:, None]
    angle = np.linspace(0, 2 * math.pi, segments + 1)
    normals = np.broadcast_arrays(slope[..., 1] * np.cos(angle), -slope[..., 0], slope[..., 1] * np.sin(angle))
    shape.normals = np.stack(normals, axis=-1).reshape(-1, 3)
    return shape


def sphere(radius: float) -> Shape:
    angles = np.linspace(0, math.pi, 25)
    return turned(" ".join(f"{radius * math.sin(a)},{radius - radius * math.cos(a)}" for a in angles), 40, 0)


def noise(rng: np.random.Generator, size: int, falloff: float, stretch: float = 1) -> Array:
    """A square that tiles, with a deviation of 1. `stretch` draws its features out along the rows."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size) * stretch) * size + 2
    values = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(size, size))) / frequency**falloff)
    return np.asarray((values - values.mean()) / values.std())


def blend(share: Array, low: ArrayLike, high: ArrayLike) -> Array:
    return np.asarray(low + share.clip(0, 1)[..., None] * np.subtract(high, low))


def build() -> Glb:
    glb = Glb()
    rng = np.random.default_rng(4)

    def material(name: str, colour: Any, roughness: float, metallic: float = 0, **extensions: Any) -> int:
        base = {"baseColorTexture": glb.texture(colour)} if np.ndim(colour) == 3 else {"baseColorFactor": [*colour, 1]}
        named = {f"KHR_materials_{key}": value for key, value in extensions.items()}
        glb.json["extensionsUsed"] = sorted({*glb.json.get("extensionsUsed", []), *named})
        pbr = base | {"roughnessFactor": roughness, "metallicFactor": metallic}
        return glb.add("materials", {"name": name, "pbrMetallicRoughness": pbr, "extensions": named})

    def glass(name: str, colour: list[float]) -> int:
        volume = {"thicknessFactor": 0.01, "attenuationColor": colour, "attenuationDistance": 0.01}
        return material(name, (1, 1, 1), 0, transmission={"transmissionFactor": 1}, volume=volume)

    def glow(name: str, colour: list[float], strength: float) -> int:
        number = material(name, (0, 0, 0), 1, emissive_strength={"emissiveStrength": strength})
        glb.json["materials"][number]["emissiveFactor"] = colour
        return number

    def put(name: str, parts: list[tuple[Shape, int]], *places: dict[str, Any]) -> None:
        mesh = glb.add("meshes", {"primitives": [glb.primitive(*part) for part in parts]})
        for place in places or [{}]:
            glb.add("nodes", {"name": name, "mesh": mesh} | place)

    def at(x: float, z: float, y: float = 0.0001, **more: Any) -> dict[str, Any]:
        return {"translation": [x, y, z]} | more

    rings = np.sin(np.linspace(0, 44 * math.pi, 512)[:, None] + 5 * noise(rng, 512, 2.4, 5))
    grain = 0.5 + 0.13 * rings + 0.13 * noise(rng, 512, 0.6, 30)
    wood = material("walnut", blend(grain, (0.24, 0.14, 0.08), (0.55, 0.37, 0.22)), 0.38)
    table = box((0, -0.02, 0.1), (2.4, 0.04, 0.9))
    table.uvs *= 3.5
    put("table", [(table, wood)])
    plaster = material("plaster", blend(0.5 + 0.1 * noise(rng, 256, 1.1), (0.16, 0.23, 0.26), (0.3, 0.38, 0.4)), 0.9)
    put("wall", [(box((0, 0.4, -0.4), (3, 1.6, 0.1)), plaster)])

    coat = {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.03}
    brass = material("brass", (0.93, 0.69, 0.32), 0.22, 1)
    dark = material("wick", (0.04, 0.025, 0.015), 0.8)
    candle = [(turned(CANDLESTICK), brass), (turned(CANDLE, 24), material("wax", (0.9, 0.82, 0.66), 0.45))]
    candle += [(turned(WICK, 6, 0), dark), (turned(FLAME, 12), glow("flame", [1, 0.72, 0.12], 5))]
    put("candle", candle, at(0.035, -0.1))
    put("jar", [(turned(JAR, 64), material("glaze", (0.015, 0.06, 0.3), 0.5, clearcoat=coat))], at(-0.16, -0.12))
    put("goblet", [(turned(GOBLET), glass("crystal", [0.98, 0.995, 0.99]))], at(-0.04, 0.06))
    put("tumbler", [(turned(TUMBLER), glass("amber", [0.95, 0.6, 0.14]))], at(-0.255, 0.05))
    put("bowl", [(turned(BOWL, 64), material("porcelain", (0.85, 0.83, 0.78), 0.3, clearcoat=coat))], at(0.2, -0.02))

    skin = blend(0.45 + 0.22 * noise(rng, 256, 1.5) + 0.08 * noise(rng, 256, 0), (0.66, 0.68, 0.16), (0.82, 0.55, 0.14))
    pear = [(turned(PEAR, 32), material("pear", skin, 0.42)), (turned(STALK, 8, 0), dark)]
    tilted = [
        at(0.182, -0.035, 0.016, rotation=[0, 0, 0.1, 0.995]),
        at(0.232, 0.0, 0.027, rotation=[0.1, 0, -0.22, 0.97]),
    ]
    put("pear", pear, at(0.1, 0.13), *tilted)
    put("steel", [(sphere(24), material("steel", (0.85, 0.86, 0.88), 0.04, 1))], at(-0.14, 0.15))
    put(
        "marble",
        [(sphere(12), material("lacquer", (0.55, 0.02, 0.02), 0.4, clearcoat=coat))],
        at(0.02, 0.19),
        at(0.21, 0.17),
    )

    # Four panes of a window, out of view on the left.
    centres = np.array([[-1.0, y, z] for y in (0.5, 0.86) for z in (0.3, 0.62)])
    panes = quads(centres, np.tile([0, 0, -0.145], (4, 1)), np.tile([0, 0.165, 0], (4, 1)), np.zeros((16, 2)))
    put("window", [(panes, glow("daylight", [1, 0.95, 0.88], 26))])

    eye = [0.03, 0.27, 0.95]
    lens = glb.add("cameras", {"name": "front", "type": "perspective", "perspective": {"yfov": 0.41, "znear": 0.01}})
    glb.add("nodes", {"name": "front", "camera": lens, "translation": eye, "rotation": look(eye, (0, 0.105, 0))})
    glb.add("scenes", {"nodes": list(range(len(glb.json["nodes"])))})
    return glb


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    build().save(parser.parse_args().output)

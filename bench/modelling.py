"""Simple shapes as numpy arrays, and a writer of GLB files. Needs numpy and Pillow."""

import io
import json
import math
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Array = NDArray[Any]


@dataclass
class Shape:
    positions: Array
    normals: Array
    uvs: Array
    triangles: Array

    def at(self, offset: ArrayLike, yaw: float = 0.0) -> "Shape":
        c, s = math.cos(yaw), math.sin(yaw)
        turn = np.array([[c, 0, -s], [0, 1, 0], [s, 0, c]])
        return Shape(self.positions @ turn + offset, self.normals @ turn, self.uvs, self.triangles)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def join(shapes: list[Shape]) -> Shape:
    starts = np.cumsum([0] + [len(s.positions) for s in shapes])
    return Shape(
        np.concatenate([s.positions for s in shapes]),
        np.concatenate([s.normals for s in shapes]),
        np.concatenate([s.uvs for s in shapes]),
        np.concatenate([s.triangles + start for s, start in zip(shapes, starts[:-1], strict=True)]),
    )


def sheet(points: Array, uvs: Array) -> Shape:
    """A smooth surface through a rows x columns x 3 grid of points."""
    rows, columns = points.shape[:2]
    normals = unit(np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1)))
    a = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).ravel()
    corners = np.stack([a, a + columns, a + 1, a + 1, a + columns, a + columns + 1], axis=1)
    return Shape(points.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), corners.reshape(-1, 3))


def quads(centres: Array, right: Array, up: Array, uvs: Array) -> Shape:
    signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    corners = centres[:, None] + signs[:, :1] * right[:, None] + signs[:, 1:] * up[:, None]
    triangles = np.arange(len(centres))[:, None] * 4 + [0, 1, 2, 0, 2, 3]
    normals = np.repeat(unit(np.cross(right, up)), 4, axis=0)
    return Shape(corners.reshape(-1, 3), normals, uvs, triangles.reshape(-1, 3))


def box(centre: ArrayLike, size: ArrayLike) -> Shape:
    axes = np.diag(np.asarray(size) / 2)
    out = np.concatenate([axes, -axes])
    shape = quads(centre + out, out[[1, 2, 0, 2, 0, 1]], out[[2, 0, 1, 1, 2, 0]], np.empty(0))
    x, y, z = shape.positions.T
    nx, ny, _ = np.abs(shape.normals.T) > 0.5
    shape.uvs = np.stack([np.where(nx, z, x), np.where(ny, z, -y)], axis=1) / 2
    return shape


def lathe(profile: list[tuple[float, float]], rings: int, segments: int) -> Shape:
    """Turns a (radius, height) profile about the Y axis."""
    steps = np.linspace(0, len(profile) - 1, rings)
    radius, height = (np.interp(steps, range(len(profile)), v)[:, None] for v in zip(*profile, strict=True))
    angle = np.linspace(0, 2 * math.pi, segments + 1)[None, :]
    points = np.stack(np.broadcast_arrays(radius * np.cos(angle), height, radius * np.sin(angle)), -1)
    return sheet(points, np.stack(np.broadcast_arrays(angle / (2 * math.pi), steps[:, None] / 4), -1))


def ball(radius: float, rings: int = 9) -> Shape:
    angles = np.linspace(0.05, math.pi - 0.05, rings)
    return lathe([(radius * math.sin(a), -radius * math.cos(a)) for a in angles], rings, rings + 3)


def look(eye: ArrayLike, target: ArrayLike) -> list[float]:
    """The quaternion that turns -Z from eye towards target."""
    x, y, z = unit(np.subtract(target, eye, dtype=float))
    yaw, pitch = math.atan2(-x, -z) / 2, math.asin(y) / 2
    cy, sy, cp, sp = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    return [cy * sp, sy * cp, -sy * sp, cy * cp]


class Glb:
    def __init__(self) -> None:
        self.blob = io.BytesIO()
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data: bytes) -> int:
        offset = self.blob.tell()
        self.blob.write(data + bytes(-len(data) % 4))
        return self.add("bufferViews", {"buffer": 0, "byteOffset": offset, "byteLength": len(data)})

    def accessor(self, values: Array, dtype: str = "<f4") -> int:
        values = values.astype(dtype).reshape(len(values), -1)
        return self.add("accessors", {
            "bufferView": self.view(values.tobytes()), "count": len(values),
            "componentType": {"<f4": 5126, "<u2": 5123, "<u4": 5125}[dtype],
            "type": ["SCALAR", "VEC2", "VEC3", "VEC4"][values.shape[1] - 1],
            "min": values.min(0).tolist(), "max": values.max(0).tolist(),
        })  # fmt: skip

    def primitive(self, shape: Shape, material: int) -> dict[str, Any]:
        streams = {"POSITION": shape.positions, "NORMAL": shape.normals, "TEXCOORD_0": shape.uvs}
        return {
            "attributes": {name: self.accessor(values) for name, values in streams.items()},
            "indices": self.accessor(shape.triangles.ravel(), "<u2" if len(shape.uvs) < 65535 else "<u4"),
            "material": material,
        }

    def texture(self, pixels: Array) -> dict[str, int]:
        kind = "png" if pixels.shape[2] == 4 else "jpeg"
        encoded = io.BytesIO()
        Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8)).save(encoded, kind, quality=88)
        image = self.add("images", {"bufferView": self.view(encoded.getvalue()), "mimeType": f"image/{kind}"})
        return {"index": self.add("textures", {"source": image})}

    def save(self, path: Path) -> None:
        blob = self.blob.getvalue()
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(blob)}]}).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(blob), len(text), b"JSON")
        path.write_bytes(header + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob)

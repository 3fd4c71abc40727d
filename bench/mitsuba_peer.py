"""Turns a GLB whose materials are all matte into a scene for Mitsuba 3, and renders it on OptiX."""

import argparse
import io
import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glb import DTYPES, read_glb

Array = NDArray[Any]


def numbers(text: str) -> list[float]:
    return [float(word) for word in text.split(",")]


def matrix_of(node: dict[str, Any]) -> Array:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


class Peer:
    """Meshes are merged by material, which gives Mitsuba the fewest shapes and emitters to choose among."""

    def __init__(self, path: Path, view: argparse.Namespace) -> None:
        mi.set_variant("cuda_ad_rgb")
        self.gltf, self.blob = read_glb(path)
        self.view = view
        self.nodes = list(self.walk(self.gltf["scenes"][self.gltf.get("scene", 0)]["nodes"], np.eye(4)))
        parts = defaultdict(list)
        for node, matrix in self.nodes:
            for primitive in self.gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                parts[primitive["material"]].append(self.placed(primitive, matrix))
        self.meshes = {number: self.merged(each) for number, each in parts.items()}
        self.bsdfs = {number: self.bsdf(self.gltf["materials"][number]["pbrMetallicRoughness"]) for number in parts}

    def walk(self, children: list[int], above: Array) -> Iterator[tuple[dict[str, Any], Array]]:
        for node in (self.gltf["nodes"][child] for child in children):
            matrix = above @ matrix_of(node)
            yield node, matrix
            yield from self.walk(node.get("children", []), matrix)

    def values(self, index: int, width: int) -> Array:
        accessor = self.gltf["accessors"][index]
        view = self.gltf["bufferViews"][accessor["bufferView"]]
        kind = np.dtype(DTYPES[accessor["componentType"]])
        strides = (view.get("byteStride", kind.itemsize * width), kind.itemsize)
        offset = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return np.ndarray((accessor["count"], width), kind, self.blob, offset, strides)

    def placed(self, primitive: dict[str, Any], matrix: Array) -> list[Array]:
        given = primitive["attributes"]
        positions = self.values(given["POSITION"], 3) @ matrix[:3, :3].T + matrix[:3, 3]
        normals = self.values(given["NORMAL"], 3) @ np.linalg.inv(matrix[:3, :3])
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
        uvs = self.values(given["TEXCOORD_0"], 2) if "TEXCOORD_0" in given else positions[:, :2] * 0
        return [positions, normals, uvs, self.values(primitive["indices"], 1).astype(np.uint32)]

    @staticmethod
    def merged(parts: list[list[Array]]) -> list[Array]:
        first = 0
        for part in parts:
            part[3] += first
            first += len(part[0])
        return [np.concatenate(stream) for stream in zip(*parts, strict=True)]

    def bsdf(self, paint: dict[str, Any]) -> Any:
        factor = paint.get("baseColorFactor", [1, 1, 1])[:3]
        colour: dict[str, Any] = {"type": "rgb", "value": factor}
        if "baseColorTexture" in paint:
            texture = self.gltf["textures"][paint["baseColorTexture"]["index"]]
            source = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
            view = self.gltf["bufferViews"][self.gltf["images"][source]["bufferView"]]
            start = view.get("byteOffset", 0)
            texels = np.asarray(Image.open(io.BytesIO(self.blob[start : start + view["byteLength"]])).convert("RGB"))
            codes = np.arange(256) / 255
            linear = np.where(codes <= 0.04045, codes / 12.92, ((codes + 0.055) / 1.055) ** 2.4)
            colour = {"type": "bitmap", "bitmap": mi.Bitmap((linear[texels] * factor).astype(np.float16)), "raw": True}
        return mi.load_dict({"type": "twosided", "inner": {"type": "diffuse", "reflectance": colour}})

    def mesh(self, number: int, weight: float) -> Any:
        positions, normals, uvs, faces = self.meshes[number]
        material = self.gltf["materials"][number]
        properties = mi.Properties()
        properties["bsdf"] = self.bsdfs[number]
        if any(material.get("emissiveFactor", [])):
            strength = (
                material.get("extensions", {}).get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
            )
            radiance = {"type": "rgb", "value": [c * strength for c in material["emissiveFactor"]]}
            properties["emitter"] = mi.load_dict({"type": "area", "radiance": radiance, "sampling_weight": weight})
        mesh = mi.Mesh(
            str(number), len(positions), len(faces) // 3, properties, has_vertex_normals=True, has_vertex_texcoords=True
        )
        buffers = mi.traverse(mesh)
        for name, values in (("vertex_positions", positions), ("vertex_normals", normals), ("vertex_texcoords", uvs)):
            buffers[name] = values.astype(np.float32).ravel()
        buffers["faces"] = faces.ravel()
        buffers.update()
        return mesh

    def lights(self, weight: float) -> Iterator[dict[str, Any]]:
        if "," in self.view.environment:
            yield {"type": "constant", "radiance": {"type": "rgb", "value": numbers(self.view.environment)}}
        else:
            yield {
                "type": "envmap",
                "filename": self.view.environment,
                "mis_compensation": True,
                "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], 90),
            }
        for node, matrix in self.nodes:
            if not (placed := node.get("extensions", {}).get("KHR_lights_punctual")):
                continue
            light = self.gltf["extensions"]["KHR_lights_punctual"]["lights"][placed["light"]]
            colour = {"type": "rgb", "value": [c * light.get("intensity", 1) for c in light.get("color", [1, 1, 1])]}
            if light["type"] == "directional":
                yield {
                    "type": "directional",
                    "direction": list(-matrix[:3, 2]),
                    "irradiance": colour,
                    "sampling_weight": 3.0,
                }
            else:
                yield {"type": "point", "position": list(matrix[:3, 3]), "intensity": colour, "sampling_weight": weight}

    def camera(self, sampler: str) -> dict[str, Any]:
        view = self.view
        if view.camera:
            node, matrix = next(
                pair
                for pair in self.nodes
                if "camera" in pair[0]
                and view.camera in (pair[0].get("name"), self.gltf["cameras"][pair[0]["camera"]].get("name"))
            )
            pose = list(matrix[:3, 3]), list(matrix[:3, 3] - matrix[:3, 2]), list(matrix[:3, 1])
            fov = math.degrees(self.gltf["cameras"][node["camera"]]["perspective"]["yfov"])
        else:
            pose, fov = (numbers(view.camera_position), numbers(view.camera_target), [0, 1, 0]), view.fov
        width, height = map(int, numbers(view.resolution))
        film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
        return {
            "type": "perspective",
            "fov": fov,
            "fov_axis": "y",
            "to_world": mi.ScalarTransform4f().look_at(*pose),
            "film": film,
            "sampler": {"type": sampler},
        }

    def scene(self, sampler: str, roulette_depth: int, lamp_weight: float) -> Any:
        """The environment has a weight of 1 in the choice of a light, a sun 3, and each other light `lamp_weight`."""
        things = [
            *(self.mesh(number, lamp_weight) for number in self.meshes),
            *self.lights(lamp_weight),
            self.camera(sampler),
        ]
        integrator = {"type": "path", "max_depth": self.view.bounces + 2, "rr_depth": roulette_depth}
        return mi.load_dict(
            {"type": "scene", "integrator": integrator} | {f"thing{i}": thing for i, thing in enumerate(things)}
        )


def render(scene: Any, samples: int, seed: int) -> tuple[NDArray[np.float32], float]:
    """The pixels from the bottom row up, and the seconds that the GPU's kernels ran. Compiling them doesn't count."""
    with dr.scoped_set_flag(dr.JitFlag.KernelHistory, True):
        image = np.array(mi.render(scene, spp=samples, seed=seed), np.float32)
    return image[::-1].reshape(-1, 3), sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000

#!/usr/bin/env python3
"""Writes a GLB again with its Draco meshes as plain accessors, for a peer that can't decode them.

The `bpy` wheel leaves out its Draco bridge. Needs numpy and DracoPy.
"""

import argparse
from pathlib import Path
from typing import Any

import DracoPy
import numpy as np

from glb import DTYPES, read_glb, write_glb

EXTENSION = "KHR_draco_mesh_compression"


def unpack(source: Path, target: Path) -> bool:
    """Says whether the file had Draco meshes. If not, nothing is written."""
    if source.suffix != ".glb":
        return False
    gltf, blob = read_glb(source)
    if EXTENSION not in gltf.get("extensionsUsed", []):
        return False

    def store(accessor: dict[str, Any], values: Any) -> int:
        packed = np.asarray(values).astype(DTYPES[accessor["componentType"]]).tobytes()
        gltf["bufferViews"].append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(packed)})
        blob.extend(packed + bytes(-len(packed) % 4))
        gltf["accessors"].append(accessor | {"bufferView": len(gltf["bufferViews"]) - 1, "count": len(values)})
        return len(gltf["accessors"]) - 1

    for primitive in (p for mesh in gltf["meshes"] for p in mesh["primitives"]):
        if not (extension := primitive.get("extensions", {}).pop(EXTENSION, None)):
            continue
        view = gltf["bufferViews"][extension["bufferView"]]
        mesh = DracoPy.decode(bytes(blob[view.get("byteOffset", 0) :][: view["byteLength"]]))
        primitive["indices"] = store({"componentType": 5125, "type": "SCALAR"}, np.ravel(mesh.faces))
        for name, number in extension["attributes"].items():
            accessor = gltf["accessors"][primitive["attributes"][name]]
            primitive["attributes"][name] = store(accessor, mesh.get_attribute_by_unique_id(number)["data"])

    for key in ("extensionsUsed", "extensionsRequired"):
        gltf[key] = [name for name in gltf.get(key, []) if name != EXTENSION]
    write_glb(target, gltf, blob)
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    args = parser.parse_args()
    if not unpack(args.source, args.target):
        parser.exit(1, f"{args.source} has no Draco meshes\n")

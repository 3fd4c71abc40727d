#!/usr/bin/env python3
"""Writes a GLB again with its Draco meshes as plain accessors, for a peer that can't decode them.

The `bpy` wheel leaves out its Draco bridge. Needs numpy and DracoPy.
"""

import argparse
import json
import struct
from pathlib import Path
from typing import Any

import DracoPy
import numpy as np

EXTENSION = "KHR_draco_mesh_compression"
DTYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}


def unpack(source: Path, target: Path) -> bool:
    """Says whether the file had Draco meshes. If not, nothing is written."""
    data = source.read_bytes()
    if not data.startswith(b"glTF"):
        return False
    (length,) = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20 : 20 + length])
    if EXTENSION not in gltf.get("extensionsUsed", []):
        return False
    blob = bytearray(data[28 + length :])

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
    gltf["buffers"][0]["byteLength"] = len(blob)
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(blob), len(text), b"JSON")
    target.write_bytes(header + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob)
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    args = parser.parse_args()
    if not unpack(args.source, args.target):
        parser.exit(1, f"{args.source} has no Draco meshes\n")

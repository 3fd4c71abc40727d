#!/usr/bin/env python3
"""How many times sooner than Mitsuba 3 on OptiX does `candela render` reach the same noise on a GPU?

    versus_mitsuba.py build/release/candela street.glb --camera=street --environment=0.7,0.85,1.1

The scene is a GLB with no Draco meshes; unpack_draco.py makes one. Run it with a Python that has mitsuba and Pillow.
docs/performance.md gives the method. It prints a line of JSON for each of Mitsuba's settings, and then its best.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import mitsuba_peer
from glb import read_glb, write_glb
from pictures import agreeing, noise, read_pfm

LONGER = 8
VIEW_FLAGS = ("camera", "camera_position", "camera_target", "fov", "environment", "resolution", "bounces")
# The sampler, the depth at which roulette begins, and the weight of each lamp and emissive material.
PEER_SETTINGS = [
    ("multijitter", 5, 0.02),
    ("multijitter", 4, 0.02),
    ("multijitter", 3, 0.02),
    ("multijitter", 2, 0.02),
    ("multijitter", 3, 0.1),
    ("ldsampler", 3, 0.02),
    ("independent", 3, 0.02),
]


def make_matte(source: Path, target: Path) -> None:
    """Keeps base colours and even emission. Mitsuba's shadow rays stop at any face, so cut-outs become solid."""
    gltf, blob = read_glb(source)
    for mesh in gltf["meshes"]:
        mesh["primitives"] = [
            p for p in mesh["primitives"] if gltf["materials"][p["material"]].get("alphaMode") != "BLEND"
        ]
        for primitive in mesh["primitives"]:
            primitive["attributes"].pop("COLOR_0", None)
    for number, old in enumerate(gltf["materials"]):
        paint = {
            key: value for key, value in old.get("pbrMetallicRoughness", {}).items() if key.startswith("baseColor")
        }
        kept = {key: value for key, value in old.get("extensions", {}).items() if key.endswith("emissive_strength")}
        gltf["materials"][number] = {
            "pbrMetallicRoughness": paint | {"metallicFactor": 0},
            "emissiveFactor": old.get("emissiveFactor", [0, 0, 0]),
            "doubleSided": True,
            "extensions": kept | {"KHR_materials_specular": {"specularFactor": 0}},
        }
    write_glb(target, gltf, blob)


def render_ours(args: argparse.Namespace, scene: Path, samples: int, seed: int) -> tuple[NDArray[np.float32], float]:
    """The pixels, and the seconds spent sampling."""
    view = [f"--{name.replace('_', '-')}={value}" for name in VIEW_FLAGS if (value := getattr(args, name)) is not None]
    picture = str(scene.with_suffix(".pfm"))
    fixed = ["--mode=path", "--device=gpu", "--denoise=off", "--set=path.filter=box", "--timings"]
    command = [args.candela, "render", scene, "-o", picture, *view, *fixed, f"--samples={samples}", f"--seed={seed}"]
    log = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return read_pfm(picture), float(re.findall(r"([\d.]+) ms +sample$", log, re.MULTILINE)[-1]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela")
    parser.add_argument("scene", type=Path)
    for flag in ("--camera", "--camera-position", "--camera-target"):
        parser.add_argument(flag)
    parser.add_argument("--fov", type=float)
    parser.add_argument("--environment", required=True, help="an image file, or R,G,B")
    parser.add_argument("--resolution", default="1280,720")
    parser.add_argument("--bounces", type=int, default=8)
    parser.add_argument("--samples", type=int, default=64)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        matte = Path(folder, "matte.glb")
        make_matte(args.scene, matte)
        reference, _ = render_ours(args, matte, LONGER * args.samples, 4)
        ours, seconds = zip(*(render_ours(args, matte, args.samples, seed) for seed in (2, 3)), strict=True)
        peer = mitsuba_peer.Peer(matte, args)

    # Error that two seeds share cancels between them, but shows against a longer render.
    our_noise = max(noise(list(ours), reference), noise([ours[0], reference], reference) * 2 / (1 + 1 / LONGER))
    rows = []
    for settings in PEER_SETTINGS:
        scene = peer.scene(*settings)
        theirs, peer_seconds = zip(*(mitsuba_peer.render(scene, args.samples, seed) for seed in (2, 3)), strict=True)
        speed, quiet = min(peer_seconds) / min(seconds), noise(list(theirs), reference) / our_noise
        figures = {
            "seconds": min(seconds), "mitsuba_seconds": min(peer_seconds),
            "brightness": reference.mean() / np.mean(theirs),
            "blocks_agreeing": agreeing(reference, np.mean(theirs, axis=0), int(args.resolution.split(",")[0])),
            "samples_per_second": speed, "less_noise": quiet, "to_equal_noise": speed * quiet,
        }  # fmt: skip
        rows.append({name: round(float(value), 3) for name, value in figures.items()})
        print(json.dumps({"settings": settings} | rows[-1]), flush=True)
    print(json.dumps(min(rows, key=lambda row: row["to_equal_noise"])))


if __name__ == "__main__":
    main()

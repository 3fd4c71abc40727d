#!/usr/bin/env python3
"""Does the host's time a frame grow with the number of objects?

    objects.py build/release/candela OUT

It writes fields of 4,000 and 40,000 balls, each its own node, in which the camera and 20 of the balls move. Then it
times each in turn, several times. Further flags go to every run. Needs numpy and Pillow.
"""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path

import numpy as np

from modelling import Glb, ball, look

COUNTS = (4_000, 40_000)
MOVING = 20
ROUNDS = 5


def field(count: int) -> Glb:
    rng = np.random.default_rng(1)
    glb = Glb()
    for _ in range(200):
        pbr = {"baseColorFactor": [*rng.random(3), 1], "metallicFactor": 0, "roughnessFactor": rng.random()}
        primitive = glb.primitive(ball(20 / math.sqrt(count)), glb.add("materials", {"pbrMetallicRoughness": pbr}))
        glb.add("meshes", {"primitives": [primitive]})
    for i, place in enumerate(rng.uniform((-50, 0, -50), (50, 4, 50), (count, 3))):
        glb.add("nodes", {"mesh": i % 200, "translation": place.tolist()})
    lens = glb.add("cameras", {"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.05}})
    camera = glb.add("nodes", {"camera": lens, "rotation": look((0, 10, 30), (0, 0, 0))})
    paths = {camera: [[0, 10, 30], [0, 10, 10]]} | {i: [[i - 10, 5, 10], [i - 10, 5, -20]] for i in range(MOVING)}
    times = glb.accessor(np.array([0, 10]))
    glb.add("animations", {
        "samplers": [{"input": times, "output": glb.accessor(np.array(keys))} for keys in paths.values()],
        "channels": [{"sampler": i, "target": {"node": node, "path": "translation"}} for i, node in enumerate(paths)],
    })  # fmt: skip
    glb.add("scenes", {"nodes": list(range(count + 1))})
    return glb


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela")
    parser.add_argument("out", type=Path)
    args, flags = parser.parse_known_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for count in COUNTS:
        field(count).save(args.out / f"{count}.glb")

    flags = ["--device=gpu", "--resolution=1920,1080", "--environment=sky", "--quiet", *flags]
    host: dict[int, list[float]] = {count: [] for count in COUNTS}
    for count in COUNTS * ROUNDS:
        folder = args.out / str(count)
        subprocess.run([args.candela, "benchmark", f"{folder}.glb", "-o", folder, *flags], check=True)
        host[count].append(json.loads((folder / "summary.json").read_text())["host_ms"]["p50"])
    few, many = (statistics.median(host[count]) for count in COUNTS)
    print(json.dumps({"objects": COUNTS, "host_ms": [round(few, 4), round(many, 4)], "ratio": round(many / few, 2)}))


if __name__ == "__main__":
    main()

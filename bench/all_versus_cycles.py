#!/usr/bin/env python3
"""Runs versus_cycles.py on the five views of docs/performance.md, and prints a line of JSON for each.

ASSETS is a folder with the models and environment maps that the page lists. A view whose model is not there is
left out. Run it with a Python that has bpy, DracoPy and Pillow.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent

# The model, the samples that keep Cycles busy for 20 s on two cores, the camera's position, target and field of
# view, and the environment.
VIEWS = {
    "helmet": ("gltf/DamagedHelmet.glb", 128, "1.5,0.5,2.2", "0,0,0", 40, "hdri/vestibule_1k.hdr"),
    "sponza": ("scenes/sponza/sponza_cd.glb", 32, "-8,2,-0.3", "0,3.5,-0.3", 60, "hdri/noon_grass_1k.hdr"),
    "bathroom": ("scenes/modern-bathroom/modernbathroom.glb", 32, "0.37,1.45,2.91", "0,1.33,1.99", 58, "1,1,1"),
    "apartment": ("scenes/dream-apartment/unpacked.glb", 64, "8,1.5,-7", "12,1.2,-3", 60, "hdri/noon_grass_1k.hdr"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela", type=Path)
    parser.add_argument("assets", type=Path, metavar="ASSETS")
    args = parser.parse_args()

    def compare(name: str, *words: str) -> None:
        print(name, end=" ", flush=True)
        command = [sys.executable, HERE / "versus_cycles.py", args.candela.resolve(), *words]
        subprocess.run(command, cwd=args.assets, check=True)

    for name, (model, samples, position, target, fov, environment) in VIEWS.items():
        if (args.assets / model).is_file():
            camera = [f"--camera-position={position}", f"--camera-target={target}", f"--fov={fov}"]
            compare(name, model, f"--samples={samples}", *camera, f"--environment={environment}")
    with tempfile.TemporaryDirectory() as folder:
        street = f"{folder}/street.glb"
        subprocess.run([sys.executable, HERE / "street.py", street], stdout=subprocess.DEVNULL, check=True)
        compare("street", street, "--samples=16", "--camera=street", "--environment=0.7,0.85,1.1")


if __name__ == "__main__":
    main()

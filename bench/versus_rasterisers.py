#!/usr/bin/env python3
"""How much sooner than F3D and pyrender does Candela draw a frame of the street, with only the effects that they have?

    versus_rasterisers.py build/release/candela street.glb OUT

Needs f3d and pyrender. docs/performance.md gives the method. Each case prints a line of JSON.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

OFF = ("shadows", "occlusion", "reflections", "refraction", "bloom", "antialiasing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela")
    parser.add_argument("scene")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()

    flags = ["--camera=walk", "--environment=0.7,0.85,1.1", "--resolution=1920,1080", "--device=gpu", "--quiet"]
    flags += ["--set=raster.probes=0", *(f"--set=raster.{effect}=off" for effect in OFF)]
    subprocess.run([args.candela, "benchmark", args.scene, "-o", args.out / "candela", *flags], check=True)
    summary = json.loads((args.out / "candela/summary.json").read_text())
    own = summary["frame_ms"]["p50"]
    print(json.dumps({"case": "Candela", "device": summary["device"], "p50": round(own, 3)}))

    for peer in ("f3d", "pyrender"):
        words = [sys.executable, Path(__file__).with_name("raster_peer.py"), peer, args.scene, args.out]
        run = subprocess.run(words, stdout=subprocess.PIPE, text=True)
        for case in (json.loads(line) for line in run.stdout.splitlines() if line.startswith("{")):
            print(json.dumps(case | {"times_slower": round(case["p50"] / own, 1)}), flush=True)
        if run.returncode != 0:
            print(json.dumps({"case": peer, "failed": run.returncode}))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""How long does a raster frame of the street take on this GPU, and how far is it from the path tracer's picture?

    frames.py build/release/candela street.glb OUT

It times the camera `walk` under a still sun and under a moving one. Further flags go to every run.
Needs flip-evaluator. docs/performance.md gives the method. The last line printed is JSON.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import flip_evaluator

VIEW = ["--camera=walk", "--resolution=1920,1080", "--environment=0.7,0.85,1.1"]
FRAMES = 300
SUN_DEGREES_A_SECOND = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela")
    parser.add_argument("scene")
    parser.add_argument("out", type=Path)
    parser.add_argument("--reference-samples", type=int, default=256, help="0 leaves out the comparison")
    args, flags = parser.parse_known_args()

    def candela(command: str, output: Path, *more: str) -> None:
        subprocess.run([args.candela, command, args.scene, "-o", output, *VIEW, *flags, *more], check=True)

    summaries: dict[str, Any] = {}
    for name, speed in (("still_sun", 0), ("moving_sun", SUN_DEGREES_A_SECOND)):
        candela("benchmark", args.out / name, "--device=gpu", f"--frames={FRAMES}", f"--sun-speed={speed}")
        summaries[name] = json.loads((args.out / name / "summary.json").read_text())
    figures = {"device": summaries["still_sun"]["device"]} | {name: s["frame_ms"] for name, s in summaries.items()}

    if args.reference_samples > 0:
        reference = args.out / "reference.png"
        same_frame = [f"--time={(FRAMES - 1) / 30}", f"--exposure={summaries['still_sun']['exposure']}"]
        candela("render", reference, *same_frame, f"--samples={args.reference_samples}")
        _, figures["flip"], _ = flip_evaluator.evaluate(
            str(reference), str(args.out / "still_sun/last_frame.png"), "LDR"
        )
    print(json.dumps(figures))


if __name__ == "__main__":
    main()

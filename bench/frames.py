#!/usr/bin/env python3
"""How long does a frame take on this GPU, and how far is it from the path tracer's picture?

    frames.py build/release/candela street.glb OUT --camera=walk --environment=0.7,0.85,1.1

It times each quality, and then `high` under a moving sun, without its indirect light, with clouds and fog, and in
the other modes.
Further flags go to every run. Needs flip-evaluator. docs/performance.md gives the method.
Each case prints a line of JSON.
"""

import argparse
import json
import subprocess
from pathlib import Path

import flip_evaluator

FRAMES = 300
CASES = {quality: [f"--quality={quality}"] for quality in ("high", "low", "medium", "ultra")} | {
    "moving_sun": ["--sun-speed=5"],
    "direct_only": ["--set=raster.probes=0", "--set=raster.occlusion=off", "--set=raster.reflections=off"],
    "weather": ["--set=clouds.coverage=0.5", "--set=clouds.cirrus=0.5", "--set=fog.density=0.005"],
    "forward": ["--mode=forward"],
    "hybrid": ["--mode=hybrid"],
    "path": ["--mode=path", "--bounces=4"],
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("candela")
    parser.add_argument("scene")
    parser.add_argument("out", type=Path)
    parser.add_argument("--reference-samples", type=int, default=1024)
    args, flags = parser.parse_known_args()

    def candela(command: str, output: Path, *more: str) -> None:
        words = [command, args.scene, "-o", output, "--resolution=1920,1080", "--quiet", *flags, *more]
        subprocess.run([args.candela, *words], check=True)

    reference = args.out / "reference.png"
    for name, more in CASES.items():
        candela("benchmark", args.out / name, "--device=gpu", f"--frames={FRAMES}", *more)
        summary = json.loads((args.out / name / "summary.json").read_text())
        if name == "high":
            # Every later picture is exposed as this one was.
            flags.append(f"--exposure={summary['exposure']}")
            candela("render", reference, f"--time={(FRAMES - 1) / 30}", f"--samples={args.reference_samples}")
        figures = {key: summary["frame_ms"][key] for key in ("p50", "p95", "p99")}
        figures["MiB"] = summary["device_bytes"] >> 20
        if name not in ("moving_sun", "weather"):
            figures["flip"] = flip_evaluator.evaluate(str(reference), str(args.out / name / "last_frame.png"), "LDR")[1]
        print(json.dumps({"case": name, "device": summary["device"]} | {k: round(v, 3) for k, v in figures.items()}))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""How much sooner than F3D on llvmpipe is the CPU's rasteriser, with the same cores and like effects?

    versus_f3d.py build/release/candela OUT thumbnails MODEL...
    versus_f3d.py build/release/candela OUT frames street.glb
    versus_f3d.py build/release/candela OUT batch FOLDER

Needs f3d, and an EGL that draws with llvmpipe. docs/performance.md gives the method. Each case prints a line of JSON.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

THUMBNAIL = "512,512"
FRAME = "1280,720"
LIKE = ["--set=raster.probes=0", "--set=raster.shadows=off", "--set=raster.bloom=off"]
PLAIN = LIKE + [f"--set=raster.{effect}=off" for effect in ("occlusion", "refraction", "antialiasing")]
# Under "defaults", Candela also draws the effects that F3D lacks.
FLAGS = {"plain": PLAIN, "like": LIKE, "defaults": []}


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(words: Sequence[str | Path], cache: Path | None = None) -> Run:
    """One whole process."""
    variables = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=variables) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{words[:4]} ended with status {status}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1000, output)


def report(case: str, effects: str, ours: Run, theirs: Run, **more: object) -> None:
    figures = {
        "seconds": [round(ours.seconds, 3), round(theirs.seconds, 3)],
        "sooner": round(theirs.seconds / ours.seconds, 1),
        "megabytes": [round(ours.megabytes), round(theirs.megabytes)],
        "share_of_memory": round(ours.megabytes / theirs.megabytes, 2),
    }
    print(json.dumps({"case": case, "effects": effects} | figures | more), flush=True)


def compare(job: str, model: Path, effects: str, args: argparse.Namespace) -> None:
    out = args.out / effects
    (out / "f3d").mkdir(parents=True, exist_ok=True)
    flags = ["--mode=raster", "--device=cpu", "--quiet", *FLAGS[effects]]
    peer: list[str | Path] = [sys.executable, Path(__file__).with_name("f3d_peer.py")]
    peer.append("plain" if effects == "plain" else "full")
    peer += [FRAME if job == "frames" else THUMBNAIL, out / "f3d"]
    # F3D keeps its compiled shaders and its blurred environment from run to run. Candela gets no cache for its probes.
    no_cache = Path(os.devnull)
    if job == "thumbnails":
        words = [args.candela, "render", model, "-o", out / f"{model.stem}.png", f"--resolution={THUMBNAIL}", *flags]
        pairs = [(run(words, no_cache), run([*peer, model])) for _ in range(args.runs)]
        ours, theirs = (min(runs, key=lambda one: one.seconds) for runs in zip(*pairs, strict=True))
        if "failed " in theirs.output:
            sys.exit(f"F3D can't read {model}")
        report(model.name, effects, ours, theirs)
    elif job == "frames":
        flags += ["--camera=walk", "--environment=0.7,0.85,1.1", f"--resolution={FRAME}", "--warm-up=2"]
        ours = run([args.candela, "benchmark", model, "-o", out / "frames", *flags])
        ours.seconds = json.loads((out / "frames/summary.json").read_text())["frame_ms"]["p50"] / 1000
        theirs = run([*peer, "--walk", model])
        theirs.seconds = float(theirs.output) / 1000
        report("a frame", effects, ours, theirs)
    else:
        pattern = out / "batch/{path}.png"
        ours = run(
            [args.candela, "render", model, "-o", pattern, f"--resolution={THUMBNAIL}", "--overwrite", *flags], no_cache
        )
        models = [json.loads(line)["model"] for line in ours.output.splitlines()]
        theirs = run([*peer, *models])
        report("a batch", effects, ours, theirs, models=len(models), refused_by_f3d=theirs.output.count("failed "))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("candela")
    parser.add_argument("out", type=Path)
    parser.add_argument("job", choices=("thumbnails", "frames", "batch"))
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--effects", choices=FLAGS, action="append", help="may be repeated; all by default")
    parser.add_argument("--runs", type=int, default=3, help="of a thumbnail, of which the quickest counts")
    args = parser.parse_args()
    for model in args.models:
        for effects in args.effects or FLAGS:
            compare(args.job, model, effects, args)


if __name__ == "__main__":
    main()

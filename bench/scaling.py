#!/usr/bin/env python3
"""How much of its one-core speed does each CPU renderer keep on more cores?

    scaling.py build/release/candela street.glb OUT

Each run is held to one thread of each of its physical cores. docs/performance.md gives the method.
"""

import json
import os
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

SCENE = ["--device=cpu", "--environment=0.7,0.85,1.1", "--quiet"]


def physical_cores() -> list[int]:
    """The first thread of each that this process may use."""
    firsts: dict[str, int] = {}
    for cpu in sorted(os.sched_getaffinity(0)):
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        firsts.setdefault(siblings.read_text() if siblings.exists() else str(cpu), cpu)
    return list(firsts.values())


def milliseconds(mode: str, candela: str, model: str, folder: Path, cores: list[int]) -> float:
    out = folder / str(cores[0])
    pinned = ["taskset", "-c", ",".join(map(str, cores)), candela]
    flags = [model, *SCENE, f"--mode={mode}", f"--threads={len(cores)}"]
    if mode == "raster":
        frames = ["--camera=walk", "--frames=30", "--warm-up=2"]
        subprocess.run([*pinned, "benchmark", *flags, *frames, "-o", out], check=True)
        return float(json.loads((out / "summary.json").read_text())["frame_ms"]["p50"])
    still = ["--camera=street", "--samples=4", "--denoise=off", "--exposure=0", "--timings"]
    said = subprocess.check_output([*pinned, "render", *flags, *still, "-o", out / "traced.png"], text=True)
    return float(re.findall(r"([\d.]+) ms +sample\n", said)[-1])


def main() -> None:
    candela, model, out = sys.argv[1:]
    cores = physical_cores()
    counts = sorted({min(2**power, len(cores)) for power in range(len(cores).bit_length() + 1)})
    for mode in ("raster", "path"):
        measure = partial(milliseconds, mode, candela, model, Path(out))
        times = {count: measure(cores[:count]) for count in counts}
        for count, time in times.items():
            kept = round(times[1] / time / count, 2)
            print(json.dumps({"mode": mode, "cores": count, "ms": round(time, 1), "kept": kept}), flush=True)
        # Processes that share nothing show what the machine itself takes away when every core is busy.
        with ThreadPoolExecutor(len(cores)) as pool:
            apart = statistics.median(pool.map(measure, [[core] for core in cores]))
        print(json.dumps({"mode": mode, "processes": len(cores), "kept": round(times[1] / apart, 2)}), flush=True)


if __name__ == "__main__":
    main()

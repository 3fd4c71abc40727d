#!/usr/bin/env python3
"""Do the CPU's and the GPU's path tracers converge on the same picture?

    agreement.py build/release/candela street.glb --camera=street --environment=0.7,0.85,1.1

Further flags go to `candela render`. docs/performance.md gives the method. It prints a line of JSON, and fails if any
block differs by more than 1% beyond its noise.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from pictures import block_means, read_pfm


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("candela")
    parser.add_argument("scene")
    parser.add_argument("--samples", type=int, default=256)
    parser.add_argument("--resolution", default="640,384")
    args, flags = parser.parse_known_args()
    width = int(args.resolution.split(",")[0])
    flags += ["--mode=path", "--denoise=off", "--quiet", f"--samples={args.samples}", f"--resolution={args.resolution}"]

    pictures = []
    with tempfile.TemporaryDirectory() as folder:
        for device in ("cpu", "gpu"):
            subprocess.run(
                [args.candela, "render", args.scene, "-o", f"{folder}/a.pfm", f"--device={device}", *flags], check=True
            )
            pictures.append(read_pfm(f"{folder}/a.pfm"))
    cpu, gpu = pictures
    level = block_means(cpu, width)
    counted = level.mean(axis=2) > 0.01 * level.mean()
    scale = level.mean(axis=2, keepdims=True)[counted]
    difference = abs(block_means(gpu, width) - level)[counted] / scale
    # Both follow the same paths until rounding parts them, so a block's noise is in its pixels' differences.
    deviation = np.sqrt(np.maximum(block_means((gpu - cpu) ** 2, width)[counted] / scale**2 - difference**2, 0)) / 32
    figures = {
        "blocks": counted.sum(),
        "worst": difference.max(),
        "worst_beyond_noise": max((difference - 3 * deviation).max(), 0),
    }
    print(json.dumps({"scene": Path(args.scene).name} | {name: round(float(v), 4) for name, v in figures.items()}))
    sys.exit(int(figures["worst_beyond_noise"] > 0.01))


if __name__ == "__main__":
    main()

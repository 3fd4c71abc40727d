#!/usr/bin/env python3
"""Draws models with F3D's Python module, through EGL. versus_f3d.py runs it.

f3d_peer.py plain|full W,H OUT MODEL...    a picture of each, in one process
f3d_peer.py plain|full W,H OUT --walk street.glb    times frames, and prints the median in ms
"""

import argparse
import ctypes
import math
import statistics
import time
from pathlib import Path

import f3d

PLAIN = {"render.effect.tone_mapping": True, "render.hdri.ambient": True, "render.effect.blending.mode": "stochastic"}
FULL = PLAIN | {
    "render.effect.blending.mode": "sort",
    "render.effect.ambient_occlusion": True,
    "render.effect.antialiasing.mode": "fxaa",
}
WALK_FRAMES = 8


def time_walk(engine: f3d.Engine) -> float:
    # These take a tenth of a second to import, which a thumbnail must not be charged for.
    from raster_peer import walk
    from street import FIELD_OF_VIEW, WALK_SECONDS

    gl = ctypes.CDLL("libOpenGL.so.0")
    times = []
    for step in [0, *range(WALK_FRAMES)]:
        eye, direction = walk(WALK_SECONDS * step / WALK_FRAMES)
        state = f3d.CameraState(tuple(eye), tuple(eye + direction), (0, 1, 0), math.degrees(FIELD_OF_VIEW))
        start = time.perf_counter()
        engine.window.camera.state = state
        engine.window.render()
        gl.glFinish()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("effects", choices=("plain", "full"))
    parser.add_argument("size")
    parser.add_argument("out", type=Path)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--walk", action="store_true")
    args = parser.parse_args()

    f3d.Log.set_verbose_level(f3d.Log.QUIET)
    engine = f3d.Engine.create_egl()
    engine.window.size = tuple(map(int, args.size.split(",")))
    engine.options.update(PLAIN if args.effects == "plain" else FULL)
    for number, model in enumerate(args.models):
        engine.scene.clear()
        try:
            engine.scene.add(str(model))
        except RuntimeError:
            print(f"failed {model}", flush=True)
            continue
        if args.walk:
            print(time_walk(engine))
        else:
            engine.window.render_to_image().save(str(args.out / f"{number}_{model.stem}.png"))


if __name__ == "__main__":
    main()

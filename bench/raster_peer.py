#!/usr/bin/env python3
"""Times F3D or pyrender along the street's walk, at 1920x1080 on the GPU, through EGL.

    raster_peer.py f3d street.glb OUT

Each draws glTF's materials under the file's lights, with blending and no shadows. It prints a line of JSON for each
way of blending that it tries, and writes the last frame of each to OUT. versus_rasterisers.py runs it.
"""

import argparse
import ctypes
import json
import math
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from modelling import Array, unit
from street import FIELD_OF_VIEW, WALK_GLANCES, WALK_PLACES, WALK_SECONDS

SIZE = (1920, 1080)
WARM_UP = 3

# A name, a function that draws one frame from an eye along a direction, and one that saves the last frame.
Case = tuple[str, Callable[[Array, Array], None], Callable[[Path], None]]


def walk(seconds: float) -> tuple[Array, Array]:
    def along(keys: Array) -> Array:
        return np.array([np.interp(seconds, np.linspace(0, WALK_SECONDS, len(keys)), axis) for axis in keys.T])

    return along(np.array(WALK_PLACES)), unit(along(unit(np.array(WALK_GLANCES))))


def f3d_cases(scene: str) -> Iterator[Case]:
    import f3d

    engine = f3d.Engine.create_egl()
    engine.window.size = SIZE
    engine.options["render.effect.tone_mapping"] = True
    engine.options["render.hdri.ambient"] = True
    engine.scene.add(scene)
    camera = engine.window.camera

    def draw(eye: Array, direction: Array) -> None:
        camera.state = f3d.CameraState(tuple(eye), tuple(eye + direction), (0, 1, 0), math.degrees(FIELD_OF_VIEW))
        engine.window.render()

    for blending in ("stochastic", "sort", "ddp"):
        engine.options["render.effect.blending.mode"] = blending
        yield f"F3D {f3d.__version__}, {blending}", draw, lambda path: engine.window.render_to_image().save(str(path))


def pyrender_cases(scene: str) -> Iterator[Case]:
    os.environ["PYOPENGL_PLATFORM"] = "egl"
    np.infty = np.inf  # type: ignore[attr-defined]  # pyrender predates numpy 2.
    import pyrender
    import trimesh

    world = pyrender.Scene.from_trimesh_scene(trimesh.load(scene, process=False), ambient_light=(0.3, 0.35, 0.45))
    camera = world.add(pyrender.PerspectiveCamera(FIELD_OF_VIEW, znear=0.05, zfar=1000))

    def pose(eye: Array, direction: Array) -> Array:
        right = unit(np.cross(direction, (0, 1, 0)))
        return np.vstack([np.column_stack([right, np.cross(right, direction), -direction, eye]), (0, 0, 0, 1)])

    # Its loader drops the file's lights, so it gets only the sun.
    world.add(pyrender.DirectionalLight(intensity=3), pose=pose(np.zeros(3), -unit(np.array([0.3, 1, 0.7]))))
    renderer = pyrender.OffscreenRenderer(*SIZE)
    last: list[Array] = []

    def draw(eye: Array, direction: Array) -> None:
        world.set_pose(camera, pose(eye, direction))
        last[:] = renderer.render(world)

    yield f"pyrender {pyrender.__version__}", draw, lambda path: Image.fromarray(last[0]).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer", choices=("f3d", "pyrender"))
    parser.add_argument("scene")
    parser.add_argument("out", type=Path)
    parser.add_argument("--frames", type=int, default=30, help="spread evenly over the walk")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)

    gl = ctypes.CDLL("libOpenGL.so.0")
    gl.glGetString.restype = ctypes.c_char_p
    for name, draw, save in (f3d_cases if args.peer == "f3d" else pyrender_cases)(args.scene):
        times = []
        for seconds in [0.0] * WARM_UP + list(np.linspace(0, WALK_SECONDS, args.frames)):
            start = time.perf_counter()
            draw(*walk(seconds))
            gl.glFinish()
            times.append(1000 * (time.perf_counter() - start))
        device = (gl.glGetString(0x1F01) or b"").decode()  # GL_RENDERER
        save(args.out / f"{name.replace(',', '').replace(' ', '_')}.png")
        print(
            json.dumps({"case": name, "device": device, "p50": round(float(np.median(times[WARM_UP:])), 2)}), flush=True
        )


if __name__ == "__main__":
    main()

"""Times loading against Assimp, textures apart, and again at a tenth of the size.

    python bench/loading.py CANDELA FOLDER [STREET.glb]

It writes a terrain to FOLDER in each format, and keeps the files for the next run. Each program is timed twice:
reading alone, and until the meshes are ready to draw. docs/performance.md gives the method.
"""

import ctypes
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ASSIMP = Path(__file__).parents[1] / ".env/lib/libassimp.so"
TANGENTS, SHARED_VERTICES, TRIANGLES = 1, 2, 8
KINDS = ("obj", "stl", "ply", "fbx", "dae")
LARGE_SIDE, SMALL_SIDE = 1500, 490  # As OBJ, about 500 MB and 50 MB.


def terrain(side: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Rows of position, normal and UV, and triangles."""
    u, v = (axis.ravel() / side for axis in np.mgrid[:side, :side])
    height = np.sin(40 * u) * np.cos(31 * v)
    normals = np.column_stack(
        [-0.4 * np.cos(40 * u) * np.cos(31 * v), u * 0 + 1, 0.31 * np.sin(40 * u) * np.sin(31 * v)]
    )
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    triangles = (first + np.array([0, 1, side, side, 1, side + 1])).reshape(-1, 3)
    return np.column_stack([100 * u, height, 100 * v, normals, u, v]), triangles


def convert(source: Path, path: Path) -> None:
    assimp = ctypes.CDLL(str(ASSIMP))
    assimp.aiImportFile.restype = ctypes.c_void_p
    scene = ctypes.c_void_p(assimp.aiImportFile(bytes(source), 0))
    if assimp.aiExportScene(scene, b"fbx" if path.suffix == ".fbx" else b"collada", bytes(path), 0):
        sys.exit(f"Assimp could not write {path}")


def write_terrain(path: Path, side: int) -> None:
    if path.suffix in (".fbx", ".dae"):
        return convert(path.with_suffix(".ply"), path)
    vertices, triangles = terrain(side)
    with path.open("wb") as file:
        if path.suffix == ".obj":
            lists = [("v %.6f %.6f %.6f\n", vertices[:, :3]), ("vn %.4f %.4f %.4f\n", vertices[:, 3:6])]
            lists += [
                ("vt %.6f %.6f\n", vertices[:, 6:]),
                ("f" + " %d/%d/%d" * 3 + "\n", triangles.repeat(3, 1).astype(np.float64) + 1),
            ]
            for form, rows in lists:
                for part in np.array_split(rows, 100):
                    file.write((form * len(part) % tuple(part.ravel().tolist())).encode())
        elif path.suffix == ".stl":
            facets = np.zeros(len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
            facets["corners"] = vertices[triangles, :3]
            file.write(bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes())
        else:
            names = "".join(f"property float {name}\n" for name in ["x", "y", "z", "nx", "ny", "nz", "s", "t"])
            file.write(f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n{names}".encode())
            file.write(f"element face {len(triangles)}\nproperty list uchar int vertex_indices\nend_header\n".encode())
            faces = np.zeros(len(triangles), [("count", "u1"), ("indices", "<i4", 3)])
            faces["count"], faces["indices"] = 3, triangles
            file.write(vertices.astype("<f4").tobytes() + faces.tobytes())


def import_with_assimp(path: str, steps: int) -> None:
    load = ctypes.CDLL(str(ASSIMP)).aiImportFile
    load.restype = ctypes.c_void_p
    start = time.perf_counter()
    if not load(path.encode(), steps):
        sys.exit(f"Assimp could not read {path}")
    print(f"{1000 * (time.perf_counter() - start):.1f} ms  load")


def measure(*command: str | Path) -> tuple[float, float, float]:
    """The least seconds of three runs, without and with finishing the meshes, and the peak memory in MB."""
    read, ready, peak = float("inf"), float("inf"), 0.0
    for _ in range(3):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            steps = {name: float(ms) for ms, name in re.findall(r"([\d.]+) ms +(.+)", process.stdout.read())}
            peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1000
        seconds = (steps["load"] - steps.get("textures", 0)) / 1000
        read, ready = min(read, seconds - steps.get("finish meshes", 0) / 1000), min(ready, seconds)
    return read, ready, peak


def main() -> None:
    if sys.argv[1] == "--assimp":
        return import_with_assimp(sys.argv[2], int(sys.argv[3]))
    # A child's peak memory starts at its parent's, so the large arrays are made in a process of their own.
    if sys.argv[1] == "--write":
        return write_terrain(Path(sys.argv[2]), int(sys.argv[3]))
    candela, folder, *others = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    terrains = {folder / f"terrain_{side}.{kind}": side for kind in KINDS for side in (SMALL_SIDE, LARGE_SIDE)}
    for path, side in terrains.items():
        if not path.exists():
            subprocess.run([sys.executable, __file__, "--write", path, str(side)], check=True)

    print("| File | MB | Read | Assimp | Ready | Assimp | Memory | Assimp |")
    for path in [*others, *terrains]:
        read, ready, memory = measure(candela, "info", path, "--timings")
        # Only the street has normal maps, and only its vertices come shared.
        steps = TRIANGLES | (SHARED_VERTICES if path in terrains else TANGENTS)
        bare, _, _ = measure(sys.executable, __file__, "--assimp", path, "0")
        full, _, theirs = measure(sys.executable, __file__, "--assimp", path, str(steps))
        print(f"| {path.name} | {path.stat().st_size / 1e6:.0f} | {read:.2f} s | {bare / read:.1f}x", end=" ")
        print(f"| {ready:.2f} s | {full / ready:.1f}x | {memory:.0f} MB | {theirs:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""How do loading, saving and moving one entity grow with a scene?

    entities.py build/release/candela OUT

docs/performance.md gives the method. Each size prints a line of JSON.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

FRAMES = 500_000
FIRST_MOVES = 1000

# It takes the hundred children of each of ten entities, and moves the next in each frame.
ONE_AFTER_ANOTHER = """
local waiting = {}
for id = %d, %d do
    for _, child in ipairs(scene.find(tostring(id)):children()) do waiting[#waiting + 1] = child end
end
function update() table.remove(waiting).position = vec(0, 0, 0) end
"""


def write_scene(path: Path, count: int) -> None:
    rng = random.Random(count)
    entities: list[dict[str, Any]] = [{"id": "mover", "shape": {}, "script": {"asset": "move.lua"}}]
    for i in range(1, count):
        place = {"translation": [rng.uniform(-500, 500) for _ in range(3)]}
        shape = {"kind": rng.choice(["box", "plane"]), "colour": rng.randrange(8) / 8}
        parent = {"parent": str(i // 100)} if i >= 100 else {}
        entities.append({"id": str(i), "name": f"thing {i}", "transform": place, "shape": shape} | parent)
    path.write_text(json.dumps({"candela": 1, "entities": entities}))


def seconds(*words: str | Path) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    candela, out = sys.argv[1], Path(sys.argv[2])
    out.mkdir(parents=True, exist_ok=True)
    for count in (100, 10_000, 100_000):
        scene = out / f"{count}.candela"
        write_scene(scene, count)
        (out / "move.lua").write_text("function update() self.position = vec(scene.time(), 0, 0) end\n")
        both = seconds(candela, "tidy", scene)
        one, many = (seconds(candela, "play", scene, "--headless", f"--frames={n}") for n in (1, 1 + FRAMES))
        figures = {"load_and_save_s": both, "first_frame_s": one, "frame_us": 1e6 * (many - one) / FRAMES}
        if count > FIRST_MOVES:
            (out / "move.lua").write_text(ONE_AFTER_ANOTHER % (count // 100 - 10, count // 100 - 1))
            one, many = (seconds(candela, "play", scene, "--headless", f"--frames={n}") for n in (1, FIRST_MOVES))
            figures["first_move_us"] = 1e6 * (many - one) / FIRST_MOVES
        print(json.dumps({"entities": count} | {key: round(value, 3) for key, value in figures.items()}), flush=True)


if __name__ == "__main__":
    main()

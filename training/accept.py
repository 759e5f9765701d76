"""Puts new weights in place if no score falls, and writes their entry in the manifest.

usage: accept.py NEW.weights STEPS 'SEED...' [--tune]
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import manifest

ROOT = manifest.HERE.parent
PARTS = ["photos", "altered", "games", "tables", "views"]
SKIPPED = 77


def score() -> dict[str, int]:
    """Builds the program and scores it. In every figure, more is better."""
    build = os.environ.get("BUILD", str(ROOT / "build"))
    subprocess.run(["cmake", "--build", build, "--target", "stacko"], check=True)
    figures = {}
    for part in PARTS:
        run = subprocess.run([ROOT / "scripts/accuracy", part], capture_output=True, text=True,
                             env=os.environ | {"STACKO": f"{build}/stacko"})
        if run.returncode == SKIPPED:
            sys.exit("New weights cannot be accepted without the test material to score them on")
        for number, line in enumerate(run.stdout.splitlines(), 1):
            for name, count, share in re.findall(r"  ?(\w+) (\d+)(/?)", line):
                figures[f"{part} {number} {name}"] = int(count) if share else -int(count)
    return figures


def fallen(before: dict[str, int], after: dict[str, int]) -> list[str]:
    """A count of faults is not printed while it is 0."""
    return [f"{name}: {abs(before.get(name, 0))} to {abs(after.get(name, 0))}"
            for name in sorted(before | after) if after.get(name, 0) < before.get(name, 0)]


def main() -> None:
    new = Path(sys.argv[1])
    target = manifest.WEIGHTS / new.name
    old, before = target.read_bytes(), score()
    try:
        target.write_bytes(new.read_bytes())
        losses = fallen(before, score())
    except BaseException:
        target.write_bytes(old)
        raise
    if losses:
        target.write_bytes(old)
        print(f"The new {new.stem} is refused, and stays in {new.parent}:", *losses, sep="\n  ")
        return
    validation_seed, *seeds = map(int, sys.argv[3].split())
    manifest.record(target, {"steps": int(sys.argv[2]), "seeds": seeds,
                             "validation_seed": validation_seed, "packages": manifest.pinned(),
                             "validation_losses": json.loads(new.with_suffix(".json").read_text())},
                    tuned="--tune" in sys.argv)
    print(f"The new {new.stem} is accepted")


if __name__ == "__main__":
    main()

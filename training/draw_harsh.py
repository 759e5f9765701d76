"""usage: draw_harsh.py RAYCAST_LIBRARY SEED COUNT FOLDER

Writes pictures like the training ones, each with its truth, for measuring how far `sure` holds."""
import json
import sys
from pathlib import Path

import cv2
import numpy as np

import prints
import scenes

COLOURS = ["red", "blue", "green", "yellow", "purple"]
FACES = ["1", "2", "3", "4", "skip", "reverse", "draw2", "wild"]

Block = dict[str, str | float | None]


def block_of(picture: scenes.Picture, row: int) -> Block | None:
    if picture.colour[row] < 0:
        return None
    return {"colour": COLOURS[picture.colour[row]],
            "face": FACES[picture.face[row]] if picture.face[row] >= 0 else None,
            "seen": float(picture.glyph_seen[row])}


def tower_of(picture: scenes.Picture) -> list[list[Block | None]]:
    """Slots count from the left of the side that shows their ends."""
    layers = []
    for rows in np.arange(len(picture.colour)).reshape(-1, 3):
        corners = picture.quads[rows[1]]
        across = picture.quads[rows[2]].mean(0) - picture.quads[rows[0]].mean(0)
        ordered = rows if across @ (corners[1] - corners[0]) > 0 else rows[::-1]
        layers.append([block_of(picture, row) for row in ordered])
    return [layer for layer in layers if any(layer)]


def main() -> None:
    studio = scenes.Studio(sys.argv[1], int(sys.argv[2]))
    for number in range(int(sys.argv[3])):
        picture = studio.picture(prints.invent(studio.rng))
        while picture.elevation > scenes.FROM_ABOVE:
            picture = studio.picture(prints.invent(studio.rng))
        path = Path(sys.argv[4]) / f"harsh-{number:03}.png"
        cv2.imwrite(str(path), picture.image[..., ::-1])
        truth = {"elevation": picture.elevation, "tower": tower_of(picture)}
        path.with_suffix(".json").write_text(json.dumps(truth))


if __name__ == "__main__":
    main()

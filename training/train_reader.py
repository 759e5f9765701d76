"""Trains the network that reads one straightened block end.

usage: train_reader.py STEPS OUT.weights VALIDATION.pickle PICTURES.pickle...
Its input and the order of its outputs are those of vision/classify/end_reader.c.
"""
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

import network
from network import RELU, RESIDUAL, Shape
from scenes import CORNERS, FROM_ABOVE, Picture

SHAPES = [Shape(32, (5, 5), 2), Shape(32, flags=RELU | RESIDUAL), Shape(48, stride=2),
          Shape(48, flags=RELU | RESIDUAL), Shape(64, stride=2),
          Shape(128, (4, 6), padded=False), Shape(32, (1, 1), flags=0)]
WIDTH, HEIGHT, CONTEXT, BATCH = 48, 32, 1.5, 64
END, NOTHING, COVERED = range(3)
STATE, COLOUR, FACE, FIT = slice(0, 3), slice(3, 8), slice(8, 16), slice(16, 20)
SEEN, MIRRORED, CARD = 20, 21, 22
UNLABELLED = -1
# From a patch's pixels to an end's own coordinates, which run from -1 to 1.
FROM_PIXELS = np.array([[2 * CONTEXT / WIDTH, 0, CONTEXT * (1 / WIDTH - 1)],
                        [0, 2 * CONTEXT / HEIGHT, CONTEXT * (1 / HEIGHT - 1)], [0, 0, 1]])


def choose_slot(pictures: list[Picture], rng: Generator, aimed: bool) -> tuple[Picture, int]:
    while True:
        picture = pictures[rng.integers(len(pictures))]
        index = int(rng.integers(len(picture.quads)))
        across, down = picture.quads[index, (1, 3)] - picture.quads[index, 0]
        thickness = abs(across[0] * down[1] - across[1] * down[0]) / np.hypot(*across)
        narrowness = thickness * np.hypot(*across) / np.hypot(*down)
        # An end a few pixels thick is a smear, and teaches nothing.
        if picture.elevation > FROM_ABOVE or min(thickness, narrowness) < rng.uniform(4, 15):
            continue
        clear, empty = picture.end_seen[index] > 0.12, picture.colour[index] < 0
        if aimed and clear and (picture.covered[index] < 0.3 or rng.random() < 0.5):
            return picture, index
        if not aimed and (empty or picture.covered[index] > 0.3 or rng.random() < 0.1):
            return picture, index


def describe(picture: Picture, index: int, to_picture: np.ndarray) -> list[float]:
    """State, colour, face, fit and glyph seen of whichever end lies nearest the patch's middle."""
    others = np.flatnonzero((picture.side == picture.side[index]) & (picture.end_seen > 0))
    quads = (picture.quads[others] - to_picture[:2, 2]) @ np.linalg.inv(to_picture[:2, :2]).T
    distances = np.abs(quads.mean(1)).max(1)
    if not len(others) or distances.min() > 0.85:
        covered = picture.covered[index]
        state = COVERED if covered > 0.6 else NOTHING if covered < 0.15 else UNLABELLED
        return [state, UNLABELLED, UNLABELLED, 0, 0, 0, 0, 0]
    quad, end = quads[distances.argmin()], others[distances.argmin()]
    if distances.min() > 0.7 or picture.end_seen[end] < 0.12:
        return [UNLABELLED, UNLABELLED, UNLABELLED, 0, 0, 0, 0, 0]
    size = np.log(np.clip((quad * CORNERS).mean(0), 0.5, 2))
    return [END, picture.colour[end], picture.face[end], *quad.mean(0), *size,
            picture.glyph_seen[end]]


def example(pictures: list[Picture], rng: Generator) -> tuple[np.ndarray, list[float]]:
    aimed = rng.random() < 0.7
    picture, index = choose_slot(pictures, rng, aimed)
    quad, noise = picture.quads[index], rng.standard_normal(6)
    shift = noise[4:] * (rng.choice([0.08, 0.3]) if aimed else rng.choice([0.15, 0.15, 0.7]))
    if not aimed and not picture.covered.any() and rng.random() < 0.4:
        shift = noise[4:] * (3, 6)  # long sides, the table, the room
    jitter = np.eye(2) + noise[:4].reshape(2, 2) * [[0.075, 0.04], [0.06, 0.07]]
    mirrored = rng.random() < 0.06
    axes = quad.T @ CORNERS / 4
    to_picture = np.eye(3)
    to_picture[:2, :2] = axes @ jitter * (-1 if mirrored else 1, 1)
    to_picture[:2, 2] = quad.mean(0) + axes @ shift
    patch = cv2.warpAffine(picture.image, (to_picture @ FROM_PIXELS)[:2], (WIDTH, HEIGHT),
                           flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                           borderMode=cv2.BORDER_REPLICATE)
    return patch, describe(picture, index, to_picture) + [mirrored, picture.is_card]


def features(rgb: Tensor) -> Tensor:
    """Colour at a standard brightness, and the weakest channel at a standard contrast.

    White ink is the only thing on an end that is bright in all three channels.
    """
    middle = (slice(None), slice(7, HEIGHT - 7), slice(10, WIDTH - 10))
    level = rgb[middle].amax(3).mean((1, 2))[:, None, None, None] + 0.04
    ink = rgb.amin(3, True)
    spread, mean = torch.std_mean(ink[middle], (1, 2), correction=0, keepdim=True)
    return torch.cat([(rgb / level).clamp(max=2) * 2 - 1.3,
                      ((ink - mean) / (spread + 0.015)).clamp(-3, 3)], 3)


def compare(output: Tensor, labels: Tensor) -> dict[str, Tensor]:
    def choice(outputs: slice, column: int) -> Tensor:
        return functional.cross_entropy(output[:, outputs], labels[:, column].long(),
                                        ignore_index=UNLABELLED)

    def yes_or_no(channel: int, column: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            output[end, channel], labels[end, column])

    end = labels[:, 0] == END
    return {"state": choice(STATE, 0), "colour": choice(COLOUR, 1), "face": choice(FACE, 2) * 1.5,
            "fit": (output[end, FIT] - labels[end, 3:7] * 4).abs().mean() * 0.8,
            "seen": yes_or_no(SEEN, 7) * 0.5, "mirrored": yes_or_no(MIRRORED, 8) * 0.4,
            "card": yes_or_no(CARD, 9) * 0.3}


def main() -> None:
    torch.manual_seed(2)
    rng, pictures = np.random.default_rng(2), network.load_pictures(sys.argv[4:])
    model, rate = network.begin(4, SHAPES, 4e-3)

    def losses(pictures: list[Picture]) -> dict[str, Tensor]:
        patches, labels = zip(*(example(pictures, rng) for _ in range(BATCH)))
        inputs = features(network.recolour(np.stack(patches), 0.13))
        return compare(network.run(model, inputs).flatten(1), torch.tensor(np.float32(labels)))

    out, validation = Path(sys.argv[2]), network.load_pictures(sys.argv[3:4])
    network.train(model, lambda: losses(pictures), int(sys.argv[1]), rate, out)
    network.validate(model, lambda: losses(validation), out)


if __name__ == "__main__":
    main()

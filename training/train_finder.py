"""Trains the network that marks block ends, and a tower's top seen from above.

usage: train_finder.py STEPS OUT.weights VALIDATION.pickle PICTURES.pickle...
The order of its outputs is that of vision/detect/finder.c.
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
from scenes import FROM_ABOVE, Picture

SHAPES = [Shape(16, (5, 5), 2), Shape(32, stride=2)]
SHAPES += [Shape(32, dilation=d, flags=RELU | RESIDUAL) for d in (1, 2, 4, 2, 1)]
SHAPES += [Shape(32, (1, 1)), Shape(16, (1, 1), flags=0)]
CROP, STRIDE, BATCH = 112, 4, 16
CELLS = CROP // STRIDE
HEAT, OFFSET, AXES, SLOT, TOP = slice(0, 3), slice(3, 5), slice(5, 9), slice(9, 12), slice(12, 15)
GRID = np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS)), -1).astype(np.float32) * STRIDE


def half_axes(quads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a, b, c, d = np.moveaxis(quads, -2, 0)
    return (b + c - a - d) / 4, (c + d - a - b) / 4


def areas(quads: np.ndarray) -> np.ndarray:
    across, down = half_axes(quads)
    return 4 * np.abs(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0])


def choose_warp(picture: Picture, rng: Generator) -> np.ndarray:
    """Brings ends to 7 to 22 pixels, or a top to 24 to 72, at some place in or near the crop."""
    if picture.elevation > FROM_ABOVE:
        scale = 24 * 3 ** rng.random() / np.sqrt(areas(picture.top))
        centre = picture.top.mean(0)
    else:
        scale = rng.triangular(6, 13, 22) / np.sqrt(np.median(areas(picture.quads)))
        centre = picture.quads[rng.integers(len(picture.quads)), 0]
    centre = centre + rng.normal(0, 20 if rng.random() < 0.88 else 90, 2) / scale
    warp = np.diag([scale * rng.choice([-1, 1]), scale * rng.uniform(0.92, 1.08)])
    return np.column_stack([warp, CROP / 2 - warp @ centre])


def label_ends(picture: Picture, warp: np.ndarray, target: np.ndarray, weight: np.ndarray) -> None:
    """Fills `target`; `weight` says where the heat, the ends' shapes and the top count."""
    quads, side, slot = picture.quads @ warp[:, :2].T + warp[:, 2], picture.side, picture.slot
    if warp[0, 0] < 0:
        quads, side, slot = quads[:, [1, 0, 3, 2]], 1 - side, 2 - slot
    centres = quads.mean(1)
    near = (picture.end_seen > 0) & (np.abs(centres - CROP / 2) < CROP / 2 + 4).all(1)
    if not near.any():
        return
    across, down = half_axes(quads[near])
    offsets = centres[near] - GRID[:, :, None]
    distances = (offsets ** 2).sum(-1)
    nearest, distance = distances.argmin(-1), distances.min(-1)
    heat = np.exp(-distance / (2 * 2.6 ** 2))
    clear = ((picture.end_seen[near] >= 0.3) & (picture.elevation < FROM_ABOVE))[nearest]
    for each in (0, 1):
        target[..., each] = heat * clear * (side[near][nearest] == each)
    weight[..., 0] = clear | (heat < 0.05)
    weight[..., 1] = heat * clear * (heat > 0.2)
    target[..., OFFSET] = (centres[near][nearest] - GRID) / STRIDE
    target[..., AXES] = np.hstack([across, down])[nearest] / STRIDE
    target[..., SLOT] = np.eye(3)[slot[near][nearest]]


def label_top(picture: Picture, warp: np.ndarray, target: np.ndarray, weight: np.ndarray) -> None:
    top = picture.top @ warp[:, :2].T + warp[:, 2]
    across, _ = half_axes(top)
    angle = 4 * np.arctan2(across[1], across[0])  # a square looks the same every quarter turn
    heat = np.exp(-((top.mean(0) - GRID) ** 2).sum(-1) / (2 * 3.5 ** 2))
    target[..., 2], weight[..., 2] = heat, heat * (heat > 0.2)
    target[..., OFFSET] = (top.mean(0) - GRID) / STRIDE
    target[..., TOP] = 3 * np.log(np.sqrt(areas(top)) / 40), np.cos(angle), np.sin(angle)


def example(picture: Picture, rng: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    warp = choose_warp(picture, rng)
    shrink = int(np.clip(np.ceil(0.8 / warp[1, 1]), 1, 4))
    large = warp * shrink + np.array([0, 0, (shrink - 1) / 2])
    image = cv2.warpAffine(picture.image, large, (CROP * shrink,) * 2,
                           borderMode=cv2.BORDER_REPLICATE)
    target = np.zeros((CELLS, CELLS, 16), np.float32)
    weight = np.zeros((CELLS, CELLS, 3), np.float32) + np.float32([1, 0, 0])
    label_ends(picture, warp, target, weight)
    if picture.elevation > FROM_ABOVE:
        label_top(picture, warp, target, weight)
    return cv2.resize(image, (CROP, CROP), interpolation=cv2.INTER_AREA), target, weight


def compare(output: Tensor, target: Tensor, weight: Tensor) -> dict[str, Tensor]:
    logits = output[..., HEAT] - 4  # so that training starts from "nothing here"
    heat = functional.binary_cross_entropy_with_logits(logits, target[..., HEAT], reduction="none")
    heat = heat * ((logits.sigmoid() - target[..., HEAT]).abs() + 0.05) * weight[..., :1]
    error, ends, top = (output - target).abs(), weight[..., 1], weight[..., 2]
    slot = -(output[..., SLOT].log_softmax(-1) * target[..., SLOT]).sum(-1)
    count = BATCH * 30
    return {"heat": (heat * torch.tensor([3, 3, 6])).sum() / count,
            "offset": (error[..., OFFSET].sum(-1) * (ends + top)).sum() / count * 0.5,
            "axes": (error[..., AXES].sum(-1) * ends).sum() / count * 0.5,
            "slot": (slot * ends).sum() / count * 0.5,
            "top": (error[..., TOP].sum(-1) * top).sum() / count * 3}


def main() -> None:
    torch.manual_seed(1)
    rng, pictures = np.random.default_rng(1), network.load_pictures(sys.argv[4:])
    model, rate = network.begin(3, SHAPES, 6e-3)

    def losses(pictures: list[Picture]) -> dict[str, Tensor]:
        chosen = (example(pictures[i], rng) for i in rng.integers(len(pictures), size=BATCH))
        images, targets, weights = map(np.stack, zip(*chosen))
        inputs = network.recolour(images, 0.25) * (0.4 + torch.rand(BATCH, 1, 1, 1) ** 0.4 * 0.6)
        return compare(network.run(model, inputs * 4 - 2), torch.from_numpy(targets),
                       torch.from_numpy(weights))

    out, validation = Path(sys.argv[2]), network.load_pictures(sys.argv[3:4])
    network.train(model, lambda: losses(pictures), int(sys.argv[1]), rate, out)
    network.validate(model, lambda: losses(validation), out)


if __name__ == "__main__":
    main()

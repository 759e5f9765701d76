"""Compares stk_tower_can_spare() with rigid-body dynamics, for every block of random towers.

Each block is a body of its own, which can only push on its neighbours. The tower is let go from
rest, and its accelerations follow from Gauss's principle of least constraint, as a non-negative
least squares problem in the contact forces. It stands if they are all zero.

    spare.py LIBSTACKO [TOWERS]
"""
import ctypes
import sys

import numpy as np
from scipy.optimize import nnls

LAYERS = 48
HEIGHT = 0.63
# Of a block's height, pitch and roll: the others stay at rest, since every contact is level.
INERTIA = np.array([1, (9 + HEIGHT ** 2) / 12, (1 + HEIGHT ** 2) / 12])
AT_REST = 1e-6  # of gravity


class Slot(ctypes.Structure):
    _fields_ = [("filled", ctypes.c_bool), ("guess", ctypes.c_int * 6)]


class Tower(ctypes.Structure):
    _fields_ = [("layers", ctypes.c_int), ("slots", Slot * 3 * LAYERS)]


class Place(ctypes.Structure):
    _fields_ = [("layer", ctypes.c_int), ("slot", ctypes.c_int)]


def random_pose(leans, rng):
    """For each layer: x, y, heading and three slides. A lean takes the top up to a width aside."""
    steps = np.arange(LAYERS)[:, None]
    pose = rng.uniform(-1, 1, (LAYERS, 6)) * [0.05, 0.05, 0.03, 0.08, 0.08, 0.08]
    pose[:, :2] += steps * rng.uniform(-0.05, 0.05, 2) * leans
    pose[:, 2:3] += steps % 2 * np.pi / 2 + steps * rng.uniform(-0.01, 0.01)
    pose[:, 3:] *= np.where(rng.random((LAYERS, 3)) < 1 / 8, 6, 1)
    return pose.astype(np.float32)


def frame(pose, block):
    """The block's centre and its direction, as complex numbers."""
    x, y, heading, *slides = map(float, pose[block[0]])
    way = np.exp(1j * heading)
    return complex(x, y) + way * complex(slides[block[1]], block[1] - 1), way


def overlap(upper, lower):
    """The corners of the area in which two blocks touch; `lower` is None for the table."""
    points = [upper[0] + upper[1] * c for c in (1.5 + .5j, -1.5 + .5j, -1.5 - .5j, 1.5 - .5j)]
    for normal, reach in ((1, 1.5), (-1, 1.5), (1j, .5), (-1j, .5)) if lower else ():
        depths = [reach - ((p - lower[0]) / lower[1] / normal).real for p in points]
        kept = []
        for i, point in enumerate(points):
            if depths[i - 1] * depths[i] < 0:
                share = depths[i] / (depths[i] - depths[i - 1])
                kept.append(point + share * (points[i - 1] - point))
            if depths[i] >= 0:
                kept.append(point)
        points = kept
    return points


def contacts(pose, blocks):
    """[block][height, pitch, roll][contact]: what a unit of each contact's force does."""
    frames = [frame(pose, block) for block in blocks]
    columns = []
    for upper, (layer, _) in enumerate(blocks):
        for lower in [i for i, b in enumerate(blocks) if b[0] == layer - 1] if layer else [None]:
            for point in overlap(frames[upper], None if lower is None else frames[lower]):
                columns.append(np.zeros((len(blocks), 3)))
                for body, sign in ((upper, 1), (lower, -1)):
                    if body is not None:
                        arm = (point - frames[body][0]) / frames[body][1]
                        columns[-1][body] = sign * np.array([1, arm.real, arm.imag])
    return np.stack(columns, axis=2) / np.sqrt(INERTIA)[:, None]


def stands(effects, without=None):
    if without is not None:
        effects = np.delete(effects[:, :, effects[without, 0] == 0], without, axis=0)
    if effects.size == 0:
        return False
    weights = np.tile([1.0, 0, 0], len(effects))
    return nnls(effects.reshape(len(weights), -1), weights)[1] < AT_REST


def played(rng):
    """The blocks after up to 28 moves, none of which leaves a layer on one outer block."""
    blocks = [(layer, slot) for layer in range(15) for slot in range(3)]
    for _ in range(rng.integers(29)):
        top = max(blocks)[0]
        top += sum(layer == top for layer, _ in blocks) == 3
        loose = [b for b in blocks if b[0] < top - 1 and
                 {s for layer, s in blocks if layer == b[0]} - {b[1]} not in ({0}, {2}, set())]
        if not loose:
            break
        blocks.remove(loose[rng.integers(len(loose))])
        blocks.append((top, int(rng.choice([s for s in range(3) if (top, s) not in blocks]))))
    return blocks


def standing_tower(leans, rng):
    while True:
        pose, blocks = random_pose(leans, rng), played(rng)
        effects = contacts(pose, blocks)
        if stands(effects):
            return pose, blocks, effects


def main():
    can_spare = ctypes.CDLL(sys.argv[1]).stk_tower_can_spare
    can_spare.restype = ctypes.c_bool
    towers = int(sys.argv[2]) if len(sys.argv) > 2 else 200
    rng = np.random.default_rng(1)
    results = []
    for number in range(towers):
        pose, blocks, effects = standing_tower(number % 2, rng)
        tower = Tower(max(blocks)[0] + 1)
        for layer, slot in blocks:
            tower.slots[layer][slot].filled = True
        results += [(stands(effects, i),
                     can_spare(ctypes.byref(tower), pose.ctypes, Place(layer + 1, slot + 1)))
                    for i, (layer, slot) in enumerate(blocks)]
    truth, said = np.array(results).T
    print(f"{towers} towers, {len(truth)} blocks, {np.sum(~truth)} of them needed: "
          f"{np.mean(truth == said):.2%} agree; {np.sum(said & ~truth)} wrongly spare, "
          f"{np.sum(truth & ~said)} wrongly needed")


main()

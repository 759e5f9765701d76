"""Invents block sets' prints: the card with its oval, and the bare glyphs of copies."""
import functools
import subprocess
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, BARE = 96, 60, 55  # as in raycast.h
SKIP, REVERSE, DRAW_TWO, WILD = 4, 5, 6, 7
UNIT = 180  # drawing pixels to one height of a block's end
SANS = ["LiberationSansNarrow-Bold.ttf", "NimbusSansNarrow-Bold.otf", "NimbusSans-Bold.otf",
        "LiberationSans-Bold.ttf", "LiberationSansNarrow-Bold.ttf", "NimbusSans-Bold.otf",
        "DejaVuSansCondensed-Bold.ttf", "URWGothic-Demi.otf", "NimbusSansNarrow-Regular.otf"]
OTHERS = ["DejaVuSerif-Bold.ttf", "URWBookman-Demi.otf", "C059-Bold.otf", "P052-Bold.otf",
          "LiberationSerif-Bold.ttf", "LiberationMono-Bold.ttf", "NimbusSans-Regular.otf"]
ODD_GLYPHS = "★♦♣●▲■✚✖◆☀?!#&@%SRDXZAK"


@dataclass
class Print:
    pictures: np.ndarray  # one for each face
    is_card: bool
    meaningful: np.ndarray  # which faces a stranger could tell from their glyph


@functools.cache
def font(name: str) -> ImageFont.FreeTypeFont:
    files = subprocess.run(["fc-list", "-f", "%{file}\n"], capture_output=True, text=True,
                           check=True).stdout.splitlines()
    return ImageFont.truetype(next(path for path in files if path.endswith("/" + name)), 120)


def turned(points: np.ndarray, degrees: float) -> np.ndarray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ np.array([[cos, -sin], [sin, cos]])


class Pen:
    """Draws on one end. Its centre is (0, 0), its height 1, and angles run anticlockwise."""

    def __init__(self) -> None:
        self.ink = np.zeros((UNIT, UNIT * WIDTH // HEIGHT), np.uint8)

    def pixels(self, points: np.ndarray) -> np.ndarray:
        return np.round(points * UNIT + np.array(self.ink.shape[::-1]) / 2).astype(np.int32)

    def fill(self, points: np.ndarray, value: int = 255) -> None:
        cv2.fillPoly(self.ink, [self.pixels(points)], (value,))

    def stroke(self, points: np.ndarray, width: float, value: int = 255) -> None:
        cv2.polylines(self.ink, [self.pixels(points)], True, (value,), max(1, round(width * UNIT)))

    def text(self, text: str, face: str, height: float, narrow: float, slant: float) -> None:
        image = Image.new("L", (240, 200))
        ImageDraw.Draw(image).text((20, 10), text, 255, font(face))
        glyph = np.array(image.crop(image.getbbox()))
        rows, columns = glyph.shape
        tall = height * UNIT / rows
        wide = min(tall * narrow, 1.15 * UNIT / columns)
        warp = np.array([[wide, -slant * tall, 0], [0, tall, 0]])
        warp[:, 2] = np.array(self.ink.shape[::-1]) / 2 - warp[:, :2] @ (columns / 2, rows / 2)
        self.ink = np.maximum(self.ink, cv2.warpAffine(glyph, warp, self.ink.shape[::-1]))


def oval(long: float, short: float, degrees: float) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, 48)
    return turned(np.stack([np.cos(angles) * long, np.sin(angles) * short], 1) / 2, degrees)


def box(width: float, height: float, slant: float = 0) -> np.ndarray:
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    return corners - corners[:, ::-1] * (slant, 0)


def draw_skip(pen: Pen, rng: Generator, size: float, card: bool) -> None:
    line, size = rng.uniform(0.045, 0.1 if card else 0.14), size * rng.uniform(0.75, 0.95)
    pen.stroke(oval(size * rng.uniform(0.9, 1.1), size, 0), line)
    slash = rng.uniform(35, 65) * (1 if card or rng.random() < 0.6 else -1)
    pen.fill(turned(box(size, line * rng.uniform(0.9, 1.2)), slash))


def draw_reverse(pen: Pen, rng: Generator, size: float, card: bool) -> None:
    reach, shaft = size * rng.uniform(0.52, 0.72), size * rng.uniform(0.075, 0.12)
    head, barb = size * rng.uniform(0.24, 0.36), shaft * rng.uniform(1.8, 2.6)
    tail = -size * rng.uniform(-0.02, 0.2 if card else 0.5)
    arrow = np.array([[tail, shaft], [tail + shaft * rng.uniform(0, 2), -shaft],
                      [reach - head, -shaft], [reach - head, -barb], [reach, 0],
                      [reach - head, barb], [reach - head, shaft]])
    arrow[:, 1] -= shaft * rng.uniform(1.05, 1.6 if card else 2.4)
    if rng.random() < 0.3:
        arrow[:, 1] *= -1
    degrees = rng.uniform(42, 68) if card else rng.choice([0, 45, -45, 60, 90]) + rng.normal(0, 6)
    pen.fill(turned(arrow, degrees))
    pen.fill(turned(-arrow, degrees))


def draw_bars(pen: Pen, rng: Generator, size: float) -> None:
    width = size * rng.uniform(0.2, 0.38)
    bar = box(width, size * rng.uniform(0.72, 1), rng.uniform(0.15, 0.5))
    apart = np.array([width / 2 + size * rng.uniform(0.04, 0.11), -size * rng.uniform(-0.04, 0.1)])
    pen.fill(bar + apart)
    pen.fill(bar - apart)


def draw_cards(pen: Pen, rng: Generator, size: float) -> None:
    card = box(size * rng.uniform(0.4, 0.55), size * 0.75, rng.uniform(0, 0.3))
    apart = np.array([0.17, -0.13]) * size
    pen.fill(card + apart)
    pen.stroke(card - apart, 0.08, 0)
    pen.fill(card - apart)


def draw_quarters(pen: Pen, rng: Generator, length: float) -> None:
    line = rng.uniform(0.05, 0.12)
    pen.fill(turned(box(length, line), rng.uniform(14, 34)))
    pen.fill(turned(box(length, line), rng.choice([rng.uniform(55, 100), rng.uniform(100, 140)])))


def card_print(rng: Generator) -> Print:
    card = box(rng.uniform(1.18, 1.42), rng.uniform(0.68, 0.86))
    hole = oval(card[2, 0] * rng.uniform(1.85, 2.2), card[2, 1] * rng.uniform(1.55, 1.95),
                rng.uniform(24, 38))
    size, face = card[2, 1] * rng.uniform(1.25, 1.6), str(rng.choice(SANS))
    narrow = rng.uniform(0.9, 1.2) if "Narrow" in face else rng.uniform(0.75, 1.05)
    pens = [Pen() for _ in range(8)]
    for pen in pens:
        pen.fill(card)
        pen.fill(hole, 0)
    for digit in range(4):
        pens[digit].text(str(digit + 1), face, size, narrow, rng.normal(0, 0.03))
    if rng.random() < 0.6:  # most fonts give the 1 a foot, which the blocks' 1 lacks
        pens[0].fill(hole, 0)
        pens[0].text("1", "NimbusSans-Bold.otf", size, rng.uniform(0.75, 1.15), 0)
    draw_skip(pens[SKIP], rng, size, True)
    draw_reverse(pens[REVERSE], rng, size, True)
    draw_bars(pens[DRAW_TWO], rng, size)
    draw_quarters(pens[WILD], rng, 2)
    inside = Pen()
    inside.fill(card)
    pens[WILD].ink &= inside.ink
    return Print(finish(pens, rng, 0), True, np.ones(8, bool))


def bare_print(rng: Generator) -> Print:
    size, face = rng.uniform(0.5, 0.8), str(rng.choice(SANS + OTHERS))
    narrow, slant = rng.uniform(0.85, 1.2), rng.choice([0, 0, rng.uniform(0.1, 0.3)])
    pens = [Pen() for _ in range(8)]
    meaningful = (np.arange(8) < 4) | (rng.random(8) > 0.15)
    for index, pen in enumerate(pens):
        choice = rng.random()
        if not meaningful[index]:
            pen.text(str(rng.choice(list(ODD_GLYPHS))), "DejaVuSans-Bold.ttf", size, narrow, slant)
        elif index < 4:
            pen.text(str(index + 1), face, size, narrow, slant)
        elif index == SKIP:
            draw_skip(pen, rng, size * 1.1, False)
        elif index == REVERSE:
            draw_reverse(pen, rng, size, False)
        elif choice < 0.45:
            pen.text("+2" if index == DRAW_TWO else "W", face, size * 0.9, narrow, slant)
        elif index == DRAW_TWO:
            (draw_cards if choice < 0.85 else draw_bars)(pen, rng, size)
        elif choice < 0.6:
            pen.text("★", "DejaVuSans-Bold.ttf", size, 1, 0)
        else:
            pen.stroke(oval(size * rng.uniform(1, 1.5), size * 0.9, rng.uniform(0, 60)), 0.07)
            draw_quarters(pen, rng, size)
    decorate(pens, rng)
    outline = int(rng.integers(4, 13)) if rng.random() < 0.3 else 0
    return Print(finish(pens, rng, outline), False, meaningful)


def decorate(pens: list[Pen], rng: Generator) -> None:
    """Gives some sets a frame, hollow glyphs, or glyphs cut out of a white patch."""
    style, shape = rng.random(), [box(1.3, 0.84), oval(1.35, 0.9, 0)][rng.integers(2)]
    for pen in pens:
        if style < 0.12:
            pen.stroke(shape, 0.05)
        elif style < 0.22:
            pen.ink = cv2.morphologyEx(pen.ink, cv2.MORPH_GRADIENT, np.ones((9, 9), np.uint8))
        elif style < 0.28:
            glyph = pen.ink.copy()
            pen.fill(shape)
            pen.ink &= ~glyph


def finish(pens: list[Pen], rng: Generator, outline: int) -> np.ndarray:
    """Lets the ink spread or starve, as pad printing does, and puts a black line around it."""
    spread = cv2.dilate if rng.random() < 0.55 else cv2.erode
    kernel = np.ones((int(rng.integers(1, 5)),) * 2, np.uint8)
    around = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * outline + 1,) * 2)
    inks = (spread(pen.ink, kernel) for pen in pens)
    values = (ink + BARE * (1 - cv2.dilate(ink, around) / 255) for ink in inks)
    return np.stack([cv2.resize(value.astype(np.uint8), (WIDTH, HEIGHT),
                                interpolation=cv2.INTER_AREA) for value in values])


def invent(rng: Generator) -> Print:
    return card_print(rng) if rng.random() < 0.72 else bare_print(rng)

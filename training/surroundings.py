"""What a picture holds besides blocks: backdrops, fingers, and the camera's flaws."""
import cv2
import numpy as np
from numpy.random import Generator

SKINS = np.array([[250, 215, 190], [228, 175, 140], [190, 135, 95], [135, 88, 58], [80, 52, 38]])


def any_colour(rng: Generator) -> np.ndarray:
    saturation = rng.choice([0.1, 0.4, 1.0])
    return rng.uniform(0, 255) * (1 - saturation) + rng.uniform(0, 255, 3) * saturation


def clouds(rng: Generator, size: tuple[int, int], cells: tuple[int, int],
           channels: int = 1) -> np.ndarray:
    """Smooth noise of unit strength; `size` and `cells` are (width, height)."""
    coarse = rng.standard_normal((cells[1], cells[0], channels), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC).reshape(*size[::-1], channels)


def scatter_shapes(image: np.ndarray, rng: Generator, count: int, size: float) -> None:
    for _ in range(count):
        centre, colour = rng.uniform(0, len(image), 2), any_colour(rng).tolist()
        shape = (tuple(centre), tuple(rng.uniform(0.2, 1, 2) * size),
                 rng.choice([0, rng.uniform(0, 180)]))
        kind = rng.random()
        if kind < 0.7:
            cv2.fillConvexPoly(image, cv2.boxPoints(shape).astype(np.int32), colour)
        elif kind < 0.9:
            cv2.ellipse(image, shape, colour, -1)
        else:
            text = "".join(rng.choice(list("UNOstacko1234 "), 5))
            cv2.putText(image, text, centre.astype(int).tolist(), int(rng.integers(5)), size / 50,
                        colour, int(rng.integers(1, 4)))


def backdrop(rng: Generator, side: int = 512) -> np.ndarray:
    """A square of table or room: plain, wooden, checked or cluttered."""
    kind = rng.random()
    base = np.full(3, rng.choice([8, 255])) if kind < 0.14 else any_colour(rng)
    if 0.14 < kind < 0.35:
        base = np.array([200, 150, 90]) * rng.uniform(0.3, 1.15) + rng.normal(0, 10, 3)
    grain = clouds(rng, (side, side), (int(rng.integers(3, 9)), int(rng.integers(3, 200))))
    image = np.clip(base * (1 + grain * rng.uniform(0, 0.15) * (kind > 0.1)), 0, 255)
    image = image.astype(np.uint8)
    if 0.35 < kind < 0.45:
        bands = (np.arange(side) // rng.integers(6, 40) % 2)[:, None, None] / 2
        share = bands + bands.transpose(1, 0, 2)
        image = (image * share + any_colour(rng) * (1 - share)).astype(np.uint8)
    elif kind > 0.55:
        size = float(np.exp(rng.uniform(2.3, 5.3)))
        scatter_shapes(image, rng, int(rng.uniform(0.2, 1) * 9000 / size), size)
    return cv2.GaussianBlur(image, (0, 0), rng.choice([0.5, 0.8, rng.uniform(1, 6)]))


def cut_backdrop(backdrops: list[np.ndarray], rng: Generator, size: tuple[int, int]) -> np.ndarray:
    """A table below a room, each cut from one of `backdrops`."""
    def piece() -> np.ndarray:
        warp = cv2.getRotationMatrix2D(tuple(rng.uniform(0, 512, 2)), rng.uniform(0, 360),
                                       rng.uniform(0.7, 2))
        warp[1] *= rng.choice([1, rng.uniform(0.4, 1)])
        return cv2.warpAffine(backdrops[rng.integers(len(backdrops))], warp, size,
                              borderMode=cv2.BORDER_REFLECT)

    image = piece()
    if rng.random() < 0.5:
        horizon = int(rng.integers(size[1]))
        image[:horizon] = piece()[:horizon]
    return image


def add_hand(image: np.ndarray, covered: np.ndarray, rng: Generator, at: np.ndarray,
             finger: float) -> None:
    """Draws a hand of any colour that points at `at`, and marks what it covers."""
    skin = SKINS[rng.integers(len(SKINS))] * rng.uniform(0.6, 1.05) + rng.normal(0, 6, 3)
    if rng.random() < 0.2:
        skin = any_colour(rng)
    angle = rng.uniform(0, 2 * np.pi)
    back = np.array([np.cos(angle), np.sin(angle)]) * finger
    palm = at + back * rng.uniform(2, 5)
    limbs = [(palm + back * 3, palm + back * 30, finger * 4, any_colour(rng)),
             (palm, palm + back * rng.uniform(2, 8), finger * 3.4, skin)]
    for _ in range(rng.integers(2, 6)):
        limbs.append((palm + rng.normal(0, finger, 2), at + rng.normal(0, finger * 1.2, 2),
                      finger, skin))
    for start, end, width, colour in limbs:
        ends = start.astype(int).tolist(), end.astype(int).tolist()
        cv2.line(covered, *ends, (1,), max(1, int(width)))
        dark = rng.uniform(0.45, 0.9)
        for ring in np.linspace(0, 0.85, 6):
            shade = dark + (1 - dark) * ring ** 0.6
            cv2.line(image, *ends, (colour * shade).tolist(), max(1, int(width * (1 - ring))))


def tone_curve(rng: Generator) -> np.ndarray:
    """A table from linear light, 0 to 2 in 4096 steps, to pixel values."""
    light = np.arange(4096) / 2048
    shoulder = rng.uniform(0, 0.7)
    value = np.clip(light / (1 + shoulder * light) * (1 + shoulder / 2), 0, 1)
    value **= 1 / rng.uniform(1.8, 2.5)
    value += rng.uniform(-0.1, 0.5) * (value * value * (3 - 2 * value) - value)
    return np.round(value * 255).astype(np.uint8)


def spoil(image: np.ndarray, rng: Generator) -> np.ndarray:
    """Blur, sharpening, noise and compression, each in some pictures."""
    image = cv2.GaussianBlur(image, (0, 0), rng.choice([0.3, 0.55, 0.75, rng.uniform(0.5, 1.4)]))
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), 1.3), -amount, 0)
    if rng.random() < 0.7:
        noise = np.empty(image.shape, np.int16)
        strength = rng.choice([2, 4, rng.uniform(4, 11)])
        cv2.randn(noise, (0,) * 3, (strength,) * 3)
        image = cv2.add(image, noise + noise[..., 1:2] // 2, dtype=cv2.CV_8U)
    if rng.random() < 0.9:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.choice([rng.integers(25, 70), 75, 90]))]
        image = cv2.imdecode(cv2.imencode(".jpg", image[..., ::-1], quality)[1], 1)[..., ::-1]
    return np.ascontiguousarray(image)

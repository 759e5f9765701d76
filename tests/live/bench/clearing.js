// When a hand cleared the tower, found from the video itself and not by the referee.

import { execFileSync } from "node:child_process";

const [WIDTH, HEIGHT, RATE] = [48, 96, 60];
const CHANGED_LEVELS = 40; // more than a shadow
const COVERED_SHARE = 0.01; // less than a fingertip

/**
 * The first moment from `laid` on at which the picture inside `box` is what it is at `settled`,
 * when no hand is near.
 */
export function clearingTime(video, box, laid, settled) {
  const crop = `crop=${box.right - box.left}:${box.bottom - box.top}:${box.left}:${box.top}`;
  const pixels = execFileSync("ffmpeg", ["-v", "error", "-ss", String(laid), "-t", String(settled - laid), "-i", video,
    "-vf", `${crop},scale=${WIDTH}:${HEIGHT},fps=${RATE}`, "-pix_fmt", "gray", "-f", "rawvideo", "-"], { maxBuffer: 1e8 });
  const size = WIDTH * HEIGHT;
  const clear = pixels.subarray(-size);
  const isCovered = (frame) =>
    clear.filter((level, at) => Math.abs(level - pixels[frame * size + at]) > CHANGED_LEVELS).length > COVERED_SHARE * size;
  let frame = 0;
  while (isCovered(frame)) frame++;
  return laid + frame / RATE;
}

/** Around the block ends of an answer from /api/sight. */
export function boxOf({ ends, width, height }) {
  const [xs, ys] = [0, 1].map((axis) => ends.flatMap(({ corners }) => corners.map((corner) => corner[axis])));
  return {
    left: Math.max(0, Math.min(...xs)),
    top: Math.max(0, Math.min(...ys)),
    right: Math.min(width, Math.max(...xs)),
    bottom: Math.min(height, Math.max(...ys)),
  };
}

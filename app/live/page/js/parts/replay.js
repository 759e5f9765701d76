// The fall, over and over, at a third of its speed.

import { button, html, sleep } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icons.js";

const SLOWER = 3;
const REST_MS = 1200; // on the last frame

/** @param {number} index */
async function loadFrame(index) {
  const image = new Image();
  image.src = `/api/replay/${index}.jpg`;
  await image.decode();
  return image;
}

/** @param {number[]} times of the frames, in seconds */
export function replayView(times) {
  const canvas = html("canvas", { width: 480, height: 270, role: "img", "aria-label": t("page.replay") });
  const slider = html("input", { type: "range", max: times.length - 1, value: 0, "aria-label": t("page.replay") });
  const toggle = button("replay", () => setPlaying(!playing), { class: "round" });
  const element = html("section", { class: "replay" },
    html("div", { class: "viewfinder" }, canvas, html("span", { class: "badge" }, t("page.replay"))),
    html("div", { class: "transport" }, toggle, slider));
  /** @type {HTMLImageElement[]} */
  const frames = [];
  let playing = false;

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    toggle.replaceChildren(icon(on ? "pause" : "play"));
    toggle.setAttribute("aria-label", t(on ? "page.pause" : "page.resume"));
  }

  async function draw() {
    const index = slider.valueAsNumber;
    const frame = (frames[index] ??= await loadFrame(index));
    Object.assign(canvas, { width: frame.naturalWidth, height: frame.naturalHeight });
    canvas.getContext("2d")?.drawImage(frame, 0, 0);
  }

  async function play() {
    await draw().catch(() => {});
    while (element.isConnected) {
      const index = slider.valueAsNumber;
      const next = (index + 1) % times.length;
      await sleep(next > 0 ? (times[next] - times[index]) * SLOWER * 1000 : REST_MS);
      if (!playing) continue;
      slider.valueAsNumber = next;
      await draw().catch(() => {});
    }
  }

  slider.addEventListener("input", () => {
    setPlaying(false);
    draw().catch(() => {});
  });
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  play();
  return element;
}

// node phone.js STACKO VIDEO...: plays each game through `live phone`, with Chromium as the phone and
// its Wi-Fi cut across the second move. Fails unless the moves are those of `analyze`, and prints how
// soon they are called and what is sent. A video's truth lies beside it as NAME.json.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { LEAD_SECONDS, RATE, outlineOf, startPhone } from "../phone.js";
import { startReferee } from "../referee.js";
import { boxOf, clearingTime } from "./clearing.js";

const [stacko, ...videos] = process.argv.slice(2);
const OUTAGE = { before: 3, seconds: 5 };
const CODE = { bits: 15, pixels: 4 }; // too small to count as motion
const now = () => Date.now() / 1000;

/** Each frame shows its number in a corner, since a busy Chromium plays its camera slow. */
const NUMBERING = [
  `drawbox=0:0:${CODE.bits * CODE.pixels}:${CODE.pixels}:black:fill`,
  ...Array.from({ length: CODE.bits }, (_, bit) =>
    `drawbox=${bit * CODE.pixels}:0:${CODE.pixels}:${CODE.pixels}:white:fill:enable='mod(floor(n/${2 ** bit}),2)'`),
];

/** In the page: reports a frame's number and the moment of its capture, five times a second. */
function reportFrames({ bits, pixels }) {
  const video = document.querySelector("video");
  const context = new OffscreenCanvas(bits * pixels, pixels).getContext("2d", { willReadFrequently: true });
  function read(_, { captureTime }) {
    context.drawImage(video, 0, 0);
    const { data } = context.getImageData(0, pixels / 2, bits * pixels, 1);
    let frame = 0;
    for (let bit = 0; bit < bits; bit++) frame += data[4 * (bit + 0.5) * pixels + 1] > 127 ? 2 ** bit : 0;
    window.onCapture(frame, (performance.timeOrigin + captureTime) / 1000);
    setTimeout(() => video.requestVideoFrameCallback(read), 200);
  }
  video.requestVideoFrameCallback(read);
}

async function collectCalls(referee, calls) {
  let pending = "";
  for await (const text of (await referee.request("events")).body.pipeThrough(new TextDecoderStream())) {
    const events = (pending + text).split("\n\n");
    pending = events.pop();
    for (const event of events.filter((each) => each.startsWith("event: call"))) {
      const { call } = JSON.parse(event.slice(event.indexOf("{")));
      if (call === "move") calls.push({ heard: now(), sight: referee.get("sight") });
    }
  }
}

async function play(video, truth) {
  const referee = await startReferee(stacko, ["phone", "--players", String(truth.players)]);
  const { page, wifi, close } = await startPhone(referee, video, { filters: NUMBERING });
  const [calls, captures] = [[], []];
  await page.exposeFunction("onCapture", (frame, moment) =>
    captures.push({ time: frame / RATE - LEAD_SECONDS, moment, bytes: wifi.bytes }));
  const reach = async (time) => {
    while (!(captures.at(-1)?.time >= time)) await sleep(50);
  };
  collectCalls(referee, calls).catch(() => {});
  await page.click("a.button");
  await page.click('[data-key="film"]');
  await page.evaluate(reportFrames, CODE);

  await reach(truth.moves[1].time - OUTAGE.before);
  wifi.cut();
  await sleep(1000 * OUTAGE.seconds);
  wifi.mend();
  await reach((truth.collapse ?? truth.moves.at(-1)).time + 5);
  const game = await referee.get("game");
  await close();
  await referee.stop();
  return { game, calls, captures };
}

for (const video of videos) {
  const truth = JSON.parse(readFileSync(video.replace(/\.\w+$/, ".json")));
  const analysed = JSON.parse(execFileSync(stacko, ["analyze", video, "--players", String(truth.players), "--json"]));
  const { game, calls, captures } = await play(video, truth);
  assert.deepEqual(outlineOf(game), outlineOf(analysed));
  assert.equal(game.winner, analysed.winner);
  assert.equal(calls.length, truth.moves.length, "delays are measured only when every move is seen");

  const delays = [];
  for (const [index, { time: laid }] of truth.moves.entries()) {
    const settled = Math.min(truth.moves[index + 1]?.reached ?? Infinity, laid + 1.2 * truth.shot.pace);
    const cleared = clearingTime(video, boxOf(await calls[index].sight), laid, settled);
    const { time, moment } = captures.findLast((capture) => capture.time <= cleared);
    delays.push((calls[index].heard - (moment + cleared - time)).toFixed(2) + (index === 1 ? " (Wi-Fi cut)" : ""));
  }
  const [first, last] = [captures[0], captures.at(-1)];
  console.log(`${basename(video)}: the ${game.moves.length} moves and the winner of analyze\n` +
    `  seconds from the hand clearing to the call: ${delays.join(", ")}\n` +
    `  ${((8e-6 * (last.bytes - first.bytes)) / (last.time - first.time)).toFixed(1)} Mbit/s, TLS included; ` +
    `the camera ran at ${((100 * (last.time - first.time)) / (last.moment - first.moment)).toFixed(0)}% of real time`);
}

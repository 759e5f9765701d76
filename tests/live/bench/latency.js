// node latency.js STACKO VIDEO...: how soon each move's call reaches each client, counted from the
// block touching down and from the hand clearing the tower. A video's truth lies beside it as NAME.json.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { startReferee } from "../referee.js";
import { boxOf, clearingTime } from "./clearing.js";

const [stacko, ...videos] = process.argv.slice(2);
const TARGET_SECONDS = 0.4; // from the hand clearing the tower
const now = () => performance.now() / 1000;

/** The moment at which the video's clock read 0, as far as frames that vision has seen can tell. */
async function findOrigin(referee) {
  let origin = Infinity;
  for (let time = 0; time < 2; await sleep(3)) {
    time = (await referee.get("sight")).time;
    if (time !== null) origin = Math.min(origin, now() - time);
  }
  return origin;
}

/** Resolves, at the end of the video, to each move's call and the moment that it came. */
async function listen(referee, withSight) {
  const calls = [];
  let pending = "";
  const { body } = await fetch(new URL("/api/events", referee.url));
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const events = (pending + text).split("\n\n");
    pending = events.pop();
    for (const event of events.filter((each) => each.startsWith("event: call"))) {
      const call = JSON.parse(event.slice(event.indexOf("{")));
      if (call.call === "move") calls.push({ time: call.time, heard: now(), sight: withSight && referee.get("sight") });
      if (call.key === "camera.finished") return calls;
    }
  }
  throw new Error("the referee hung up");
}

async function watchPicture(referee, done) {
  while (!done.aborted) await (await fetch(new URL("/api/picture.jpg", referee.url))).arrayBuffer();
}

async function measure(video, clients) {
  const truth = JSON.parse(readFileSync(video.replace(/\.\w+$/, ".json")));
  const referee = await startReferee(stacko, [video, "--players", String(truth.players)]);
  const done = new AbortController();
  const listeners = Array.from({ length: clients }, (_, index) => listen(referee, index === 0));
  const origin = await findOrigin(referee);
  const viewers = listeners.map(() => watchPicture(referee, done.signal));
  const heard = await Promise.all(listeners);
  done.abort();
  await Promise.all(viewers);
  await referee.stop();

  const delays = [];
  for (const [index, { time: laid }] of truth.moves.entries()) {
    const calls = heard.map((each) => each.find((call) => Math.abs(call.time - laid) < 1.5));
    const settled = Math.min(truth.moves[index + 1]?.reached ?? Infinity, laid + 1.2 * truth.shot.pace);
    const sight = await calls[0]?.sight;
    const cleared = sight?.ends.length ? clearingTime(video, boxOf(sight), laid, settled) : laid;
    const late = calls[0] ? calls[0].heard - origin - cleared : Infinity;
    if (late > TARGET_SECONDS) console.log(`  late: ${basename(video)}, move ${index + 1}, ${late.toFixed(2)}`);
    for (const call of calls) {
      const arrived = (call?.heard ?? Infinity) - origin;
      delays.push({ touchdown: arrived - laid, clearing: arrived - cleared });
    }
  }
  return delays;
}

console.log("Seconds until a call reaches a client; every client also watches the picture.");
for (const clients of [1, 20]) {
  const delays = [];
  for (const video of videos) delays.push(...(await measure(video, clients)));
  for (const start of ["touchdown", "clearing"]) {
    const sorted = delays.map((delay) => delay[start]).sort((a, b) => a - b);
    const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(2);
    console.log(`clients ${clients}, moves ${sorted.length / clients}, from ${start}: ` +
      `median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`);
  }
}

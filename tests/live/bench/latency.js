// node latency.js STACKO VIDEO...: how long after a block is laid its call reaches each client.
// Each video needs its truth beside it, as NAME.json. The clock starts when the block touches down,
// which is before the hand has cleared the tower.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { startReferee } from "../referee.js";

const [stacko, ...videos] = process.argv.slice(2);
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
async function listen(referee) {
  const calls = [];
  let pending = "";
  const { body } = await fetch(new URL("/api/events", referee.url));
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const events = (pending + text).split("\n\n");
    pending = events.pop();
    for (const event of events.filter((each) => each.startsWith("event: call"))) {
      const call = JSON.parse(event.slice(event.indexOf("{")));
      if (call.call === "move") calls.push({ time: call.time, heard: now() });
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
  const listeners = Array.from({ length: clients }, () => listen(referee));
  const origin = await findOrigin(referee);
  const viewers = listeners.map(() => watchPicture(referee, done.signal));
  const heard = await Promise.all(listeners);
  done.abort();
  await Promise.all(viewers);
  await referee.stop();
  return heard.flatMap((calls) => truth.moves.map(({ time }) =>
    (calls.find((call) => Math.abs(call.time - time) < 1.5)?.heard ?? Infinity) - origin - time));
}

console.log("Seconds from a block touching down to its call at a client; every client also watches the picture.");
for (const clients of [1, 20]) {
  const delays = [];
  for (const video of videos) delays.push(...(await measure(video, clients)));
  delays.sort((a, b) => a - b);
  const at = (share) => delays[Math.ceil(share * delays.length) - 1].toFixed(3);
  console.log(`clients ${clients}: moves ${delays.length / clients}, median ${at(0.5)}, 95th ${at(0.95)}, worst ${at(1)}`);
}

// node evening.js STACKO: the memory of `stacko live` over the moves of five hours, entered by hand
// as fast as their replays are cut. The camera is a test picture, so vision has no work.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { startReferee } from "../referee.js";

// Noise, so that a small picture makes replays as large as a real game does.
const CAMERA = "videotestsrc is-live=true pattern=snow ! video/x-raw,format=I420,width=224,height=168,framerate=20/1";
const HOURS = 5;
const GAMES_AN_HOUR = 6;
const MOVES = 30; // a game, at 20 s each
const AT_ONCE = 5;

const megabytes = (pid) => (readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] / 1024).toFixed(0);

async function awaitClip(referee, id) {
  while (!(await referee.get("state")).clips[id]) await sleep(100);
}

async function playGame(referee) {
  for (let move = 1; move <= MOVES; move++) {
    const { moves } = await (await referee.post("move", { colour: "red", face: "1" })).json();
    if (move % AT_ONCE === 0) await awaitClip(referee, moves.at(-1).id);
  }
  const { collapse } = await (await referee.post("fall")).json();
  await awaitClip(referee, collapse.id);
  await referee.get("history");
  await referee.post("again");
}

const referee = await startReferee(process.argv[2], [CAMERA, "--players", "Ana,Bat,Chen"]);
await sleep(8000); // until the frame ring is full
console.log(`before the first move: ${megabytes(referee.pid)} MB`);
for (let hour = 1; hour <= HOURS; hour++) {
  for (let game = 0; game < GAMES_AN_HOUR; game++) await playGame(referee);
  console.log(`after hour ${hour}: ${megabytes(referee.pid)} MB`);
}
const games = await Promise.all((await referee.get("history")).games.map(({ id }) => referee.get(`games/${id}`)));
const replayed = games.filter(({ clips, collapse }) => clips[collapse.id]);
console.log(`${replayed.length} of ${games.length} falls have their replay`);
await referee.stop();

// node history.js STACKO VIDEO: how long `stacko history` takes over 10,000 games, beside reading
// and parsing their lines in Node.js. Each is the video's game, under other names and dates.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [stacko, video] = process.argv.slice(2);
const EVENINGS = 1000;
const GAMES_AN_EVENING = 10;
const NAMES = ["Ana", "Bat", "Chen", "Dorj", "Эрдэнэ", "Fay", "Gus", "Хулан"];
const DAY_MS = 86400000;
const GAME_MS = 900000;
const TICKS_A_SECOND = 100; // USER_HZ, which Linux fixes

const home = mkdtempSync(join(tmpdir(), "stacko-"));
const folder = join(home, "games");

function writeRecords() {
  const model = join(home, "model.jsonl");
  execFileSync(stacko, ["analyze", video, "--players", "3", "--record", model], { stdio: "ignore" });
  const [header, , ...lines] = readFileSync(model, "utf8").trim().split("\n");
  const events = lines.filter((line) => JSON.parse(line).id);
  mkdirSync(folder);
  for (let evening = 0; evening < EVENINGS; evening++) {
    const start = Date.UTC(2024, 0, 1, 19) + evening * DAY_MS;
    const games = Array.from({ length: GAMES_AN_EVENING }, (_, game) => [
      JSON.stringify({ event: "game", names: [0, 1, 3].map((seat) => NAMES[(evening + game + seat) % NAMES.length]) }),
      ...events,
      JSON.stringify({ event: "detail", key: "date", value: new Date(start + game * GAME_MS).toISOString() }),
    ]);
    writeFileSync(join(folder, `${evening}.jsonl`), `${[header, ...games.flat()].join("\n")}\n`);
  }
}

/** Of this process and of the children that have ended. */
function cpuSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_A_SECOND;
}

function measure(what, work) {
  const [started, cpu] = [performance.now(), cpuSeconds()];
  work();
  const seconds = (performance.now() - started) / 1000;
  console.log(`${what}: ${seconds.toFixed(2)} s, ${(cpuSeconds() - cpu).toFixed(2)} s of CPU`);
}

const history = () => execFileSync(stacko, ["history", folder, "--json"],
  { env: { ...process.env, XDG_CACHE_HOME: home }, stdio: ["ignore", "ignore", "inherit"] });

try {
  writeRecords();
  measure("parsing every line in Node.js", () => readdirSync(folder).forEach((name) =>
    readFileSync(join(folder, name), "utf8").trim().split("\n").forEach((line) => JSON.parse(line))));
  measure("stacko history, the first time", history);
  measure("stacko history, from then on", history);
} finally {
  rmSync(home, { recursive: true });
}

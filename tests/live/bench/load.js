// node load.js STACKO VIDEO: what `stacko live` costs at 1080p30 from raw frames. Another process
// decodes the video into shared memory, so that the frames come as a camera's do: for free.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { startReferee } from "../referee.js";

const [stacko, video] = process.argv.slice(2);
const CAPS = "video/x-raw,format=NV12,width=1920,height=1080,framerate=30/1,colorimetry=bt709";
const CAMERA_BYTES = 4 * 1920 * 1080 * 1.5 + 4096; // libcamera has four buffers too
const TICKS_A_SECOND = 100; // USER_HZ, which Linux fixes

function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

function peakMegabytes(pid) {
  return readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
}

async function measure(watching) {
  const folder = mkdtempSync(join(tmpdir(), "stacko-"));
  const socket = join(folder, "frames");
  const camera = spawn("gst-launch-1.0", ["-q", "filesrc", `location=${video}`, "!",
    ..."decodebin ! videoconvertscale ! videorate !".split(" "), CAPS, "!", "identity", "drop-allocation=true", "!",
    "shmsink", `socket-path=${socket}`, `shm-size=${CAMERA_BYTES}`], { stdio: "ignore" });
  while (!existsSync(socket) && camera.exitCode === null) await sleep(20);
  const source = `shmsrc is-live=true do-timestamp=true socket-path=${socket} ! ${CAPS}`;
  const referee = await startReferee(stacko, [source, "--players", "3"]);

  const [started, cpuAtStart] = [performance.now(), cpuSeconds(referee.pid)];
  while (camera.exitCode === null && !referee.output().includes("wins")) {
    await (watching ? (await fetch(new URL("/api/picture.jpg", referee.url))).arrayBuffer() : sleep(100));
  }
  const share = (cpuSeconds(referee.pid) - cpuAtStart) / ((performance.now() - started) / 1000);
  const { moves } = await referee.get("game");
  console.log(`${watching ? "one viewer" : "no viewer"}: ${(100 * share).toFixed(1)}% of one core, ` +
    `peak ${peakMegabytes(referee.pid).toFixed(0)} MB, ${moves.length} moves called`);
  await referee.stop();
  camera.kill();
  rmSync(folder, { recursive: true, force: true });
}

await measure(false);
await measure(true);

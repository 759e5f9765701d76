// Runs `stacko live` for a test or a benchmark, with a home of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function startReferee(program, args) {
  const home = mkdtempSync(join(tmpdir(), "stacko-"));
  const env = { ...process.env, XDG_DATA_HOME: home, XDG_STATE_HOME: home, XDG_CONFIG_HOME: home, LANGUAGE: "en" };
  const child = spawn(program, ["live", "--port", "0", ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  process.once("exit", () => {
    child.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true });
  });

  let output = "";
  const url = await new Promise((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
      const link = output.match(/(http:\S+)\n/);
      if (link) resolve(link[1]);
    });
    exited.then(() => reject(new Error(`stacko live ended early: ${output}`)));
  });

  return {
    url,
    pid: child.pid,
    output: () => output,
    get: async (route) => (await fetch(new URL(`/api/${route}`, url))).json(),
    post: (route, body = {}) => fetch(new URL(`/api/${route}`, url), { method: "POST", body: JSON.stringify(body) }),
    async stop() {
      child.kill("SIGTERM");
      return (await exited)[0];
    },
  };
}

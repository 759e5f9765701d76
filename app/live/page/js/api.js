// Talks to the referee. The page keeps no game of its own: it draws the last state that it was
// sent, so phones stay in step and a reload loses nothing.

import { toast } from "./parts/toast.js";
import { lang, t } from "./text.js";

/** @import { Call, State } from "./types.js" */

const SILENCE_MS = 16000; // the server pings every five seconds
const RETRY_MS = 1000;

/** The game on show, so that a late tap can't land in the next one. */
let game = 0;

/**
 * Presses a button. The new state comes by the stream; a refusal is shown.
 * @param {string} action
 * @param {object} body
 * @returns {Promise<boolean>} whether it was taken
 */
export async function post(action, body = {}) {
  try {
    const response = await fetch(`/api/${action}?lang=${lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ game, ...body }),
    });
    if (!response.ok) toast((await response.json()).error);
    return response.ok;
  } catch {
    toast(t("page.offline"));
    return false;
  }
}

/** Tells a renewed key from a lost connection; EventSource reports both alike. */
async function whyLost() {
  const response = await fetch("/api/state", { method: "HEAD" }).catch(() => null);
  if (response?.status === 403) return t("page.locked_out");
  return t("page.offline");
}

/**
 * Follows the table for as long as the page is open.
 * @param {{state: (state: State) => void, call: (call: Call) => void, lost: (why: string) => void}} on
 */
export function follow(on) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} milliseconds */
  function reconnectAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    stream?.close();
    const opened = new EventSource(`/api/events?lang=${lang}`);
    stream = opened;
    reconnectAfter(SILENCE_MS);
    opened.addEventListener("ping", () => reconnectAfter(SILENCE_MS));
    opened.addEventListener("call", (event) => on.call(JSON.parse(event.data)));
    opened.addEventListener("state", (event) => {
      const state = JSON.parse(event.data);
      game = state.game;
      on.state(state);
    });
    opened.addEventListener("error", async () => {
      opened.close();
      reconnectAfter(RETRY_MS);
      const why = await whyLost();
      if (stream?.readyState !== EventSource.OPEN) on.lost(why);
    });
  }

  // A phone that wakes up has often lost the stream without being told.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}

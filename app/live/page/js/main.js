// Starts the page, and shows the screen that belongs to the table's phase.

import { follow } from "./api.js";
import { stayAwake, warnOfSleep } from "./awake.js";
import { fill, find, sleep } from "./dom.js";
import { closeDialog } from "./parts/dialog.js";
import { showHeader, showTrouble } from "./parts/header.js";
import { showInvitation } from "./parts/invitation.js";
import { toast } from "./parts/toast.js";
import { acceptDrops } from "./parts/video.js";
import { endingScreen } from "./screens/ending.js";
import { playScreen } from "./screens/play.js";
import { setupScreen, waitingScreen } from "./screens/setup.js";
import { applyTheme } from "./settings.js";
import { lang, loadMessages } from "./text.js";
import { speak, voiceMode } from "./voice.js";

/** @import { Call, State, View } from "./types.js" */

/** @type {Record<State["phase"], (state: State) => View>} */
const SCREENS = { setup: setupScreen, waiting: waitingScreen, play: playScreen, over: endingScreen };

/** @type {{name: string, view: View} | undefined} */
let screen;
/** @type {State | undefined} */
let latest;

/** @param {State} state */
function show(state) {
  latest = state;
  const name = `${state.phase} ${state.game}`;
  if (screen?.name !== name) {
    screen = { name, view: SCREENS[state.phase](state) };
    closeDialog();
    document.body.dataset.phase = state.phase;
    find("main").replaceChildren(screen.view.element);
    scrollTo(0, 0);
  }
  showInvitation(state);
  showHeader(state);
  screen.view.show(state);
}

/** @param {Call} call */
function announce(call) {
  speak(call);
  if (voiceMode() !== "off") warnOfSleep();
  if (call.urgent) scrollTo(0, 0); // fouls and questions stand at the top
  fill(find("#calls"), call.text[lang]);
  // The camera's health and the pause have lasting places of their own.
  const lasting = call.key.startsWith("camera.") || call.key.endsWith("paused");
  if (call.call === "notice" && !lasting) toast(call.text[lang]);
}

async function start() {
  applyTheme();
  while (!(await loadMessages().then(() => true, () => false))) await sleep(1000);
  follow({ state: show, call: announce, lost: showTrouble });
  acceptDrops(() => latest);
  stayAwake();
}

start();

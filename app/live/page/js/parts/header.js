// The top of every screen: what is wrong with the camera or the connection, the voice, the menu.

import { button, fill, find, html } from "../dom.js";
import { t } from "../text.js";
import { VOICE_MODES, setVoiceMode, voiceMode } from "../voice.js";
import { icon } from "./icons.js";
import { invitationButton } from "./invitation.js";
import { openMenu } from "./menu.js";

/** @import { State } from "../types.js" */
/** @import { IconName } from "./icons.js" */

/** @type {State} */
let latest;

function drawTools() {
  const mode = voiceMode();
  const nextMode = () => {
    setVoiceMode(VOICE_MODES[(VOICE_MODES.indexOf(mode) + 1) % VOICE_MODES.length]);
    drawTools();
  };
  const name = t(`page.voice.${mode}`);
  fill(find("#tools"),
    button("voice", nextMode, { class: "pill", "aria-label": `${t("page.voice")}: ${name}` },
      icon(/** @type {IconName} */ (mode)), name),
    button("menu", () => openMenu(latest, drawTools), { class: "round", "aria-label": t("page.menu") }, icon("menu")));
}

/**
 * @param {string | null} text
 * @param {HTMLElement | false} [remedy]
 */
export function showTrouble(text, remedy) {
  fill(find("#trouble"), text && html("p", {}, icon("warning"), text, remedy));
}

/** @param {State} state */
export function showHeader(state) {
  latest = state;
  const { health, text } = state.camera;
  const fine = health === "running" || health === "starting" || (health === "finished" && state.phase === "over");
  showTrouble(fine ? null : text, invitationButton(state));
  drawTools();
}

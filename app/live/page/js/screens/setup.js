// Before the game: aiming the camera, and saying who plays.

import { post } from "../api.js";
import { button, fill, html } from "../dom.js";
import { openEnterMove } from "../parts/amend.js";
import { cameraView } from "../parts/camera.js";
import { icon } from "../parts/icons.js";
import { openParty } from "../parts/menu.js";
import { partyForm } from "../parts/party.js";
import { playerName, t } from "../text.js";
import { volunteerVoice } from "../voice.js";

/** @import { State, View } from "../types.js" */

/** @param {HTMLElement} panel */
function besideCamera(panel) {
  return html("div", { class: "setup" }, cameraView(), panel);
}

/**
 * The form is drawn once, so that no update takes away what is being typed.
 * @param {State} state
 * @returns {View}
 */
export function setupScreen(state) {
  const form = partyForm(state, t("page.start"), (party) => {
    volunteerVoice();
    post("players", party);
  });
  const panel = html("section", { class: "card" }, html("h2", {}, t("page.who_plays")), form);
  return { element: besideCamera(panel), show() {} };
}

/** @returns {View} */
export function waitingScreen() {
  const panel = html("section", { class: "card waiting" });
  /** @type {State} */
  let latest;
  return {
    element: besideCamera(panel),
    show(state) {
      latest = state;
      fill(panel,
        html("div", { class: "stacking", "aria-hidden": "true" },
          ["red", "yellow", "green", "blue"].map((colour) => html("span", { class: colour }))),
        html("h2", {}, t("page.waiting")),
        html("p", { class: "quiet" }, t("page.waiting_hint", { player: playerName(state, state.next?.player ?? 1) })),
        state.paused && button("resume", () => post("pause", { paused: false }), { class: "primary" }, t("page.resume")),
        button("party", () => openParty(latest), {}, icon("people"), t("page.players_and_rules")),
        button("enter", () => openEnterMove(), {}, icon("plus"), t("page.enter_move")));
    },
  };
}

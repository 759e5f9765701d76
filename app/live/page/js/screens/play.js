// During the game.

import { fill, html } from "../dom.js";
import { drawActions } from "../parts/actions.js";
import { drawBalance, drawHintKey } from "../parts/balance.js";
import { pictureView } from "../parts/camera.js";
import { drawMoves } from "../parts/moves.js";
import { drawFoul, drawQuestions } from "../parts/prompts.js";
import { drawStage } from "../parts/stage.js";
import { drawTower } from "../parts/tower.js";
import { shown } from "../shown.js";
import { t } from "../text.js";

/** @import { View } from "../types.js" */

/** @returns {View} */
export function playScreen() {
  const stage = html("div", { class: "stage-holder" });
  const foul = html("div", { class: "prompts" });
  const questions = html("div", { class: "prompts questions" });
  const picture = html("div", { class: "live-picture" });
  const actions = html("div", { class: "actions" });
  const tower = html("section", { class: "card tower-card" });
  const moves = html("section", { class: "card moves" });
  return {
    element: html("div", { class: "play" }, html("div", { class: "lead" }, stage, foul, picture, actions),
      questions, tower, moves),
    show(state) {
      fill(stage, drawStage(state));
      fill(foul, drawFoul(state));
      fill(questions, drawQuestions(state));
      fill(actions, !shown.spectator && drawActions(state));
      if (!shown.spectator || !state.spectator_camera) picture.replaceChildren();
      else if (!picture.firstChild) picture.append(pictureView());
      fill(tower, html("h2", { class: "eyebrow" }, t("page.tower")),
        drawTower(state) ?? html("p", { class: "quiet" }, t("page.no_tower")), drawHintKey(state), drawBalance(state));
      fill(moves, drawMoves(state));
    },
  };
}

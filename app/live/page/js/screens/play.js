// During the game.

import { fill, html } from "../dom.js";
import { drawActions } from "../parts/actions.js";
import { drawMoves } from "../parts/moves.js";
import { drawFoul, drawQuestions } from "../parts/prompts.js";
import { drawStage } from "../parts/stage.js";
import { drawTower } from "../parts/tower.js";
import { t } from "../text.js";

/** @import { State, View } from "../types.js" */

/**
 * @param {State} latest
 * @returns {View}
 */
export function playScreen(latest) {
  const stage = html("div", { class: "stage-holder" });
  const foul = html("div", { class: "prompts" });
  const questions = html("div", { class: "prompts questions" });
  const actions = html("div", { class: "actions" });
  const tower = html("section", { class: "card tower-card" });
  const moves = html("section", { class: "card moves" });
  return {
    element: html("div", { class: "play" }, html("div", { class: "lead" }, stage, foul, actions), questions, tower, moves),
    show(state) {
      latest = state;
      fill(stage, drawStage(state));
      fill(foul, drawFoul(state));
      fill(questions, drawQuestions(state));
      fill(actions, drawActions(() => latest));
      fill(tower, html("h2", { class: "eyebrow" }, t("page.tower")),
        drawTower(state) ?? html("p", { class: "quiet" }, t("page.no_tower")));
      fill(moves, drawMoves(state));
    },
  };
}

// After the fall: the winner, the replay, the score, and another game.

import { post } from "../api.js";
import { button, fill, html } from "../dom.js";
import { COLOURS } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";
import { drawMoves } from "../parts/moves.js";
import { drawQuestions } from "../parts/prompts.js";
import { replayView } from "../parts/replay.js";
import { bigName } from "../parts/stage.js";
import { playerName, t } from "../text.js";

/** @import { State, View } from "../types.js" */

const CONFETTI = 28;

function confetti() {
  return html("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, (_, index) => {
    const piece = html("span", { class: COLOURS[index % COLOURS.length] });
    piece.style.setProperty("--across", String(index / CONFETTI));
    piece.style.setProperty("--chance", String(Math.random()));
    return piece;
  }));
}

/** @param {State} state */
function drawWinner(state) {
  return html("section", { class: "stage purple winner" }, html("div", { class: "stage-call" },
    icon(state.winner_sure ? (state.winner ? "trophy" : "fall") : "unsure"),
    (state.winner || !state.winner_sure) &&
      html("p", { class: "eyebrow" }, t(state.winner_sure ? "page.winner" : "page.winner_unsure")),
    bigName(state.winner ? playerName(state, state.winner) : t("page.no_winner")),
    html("p", { class: "task" }, state.collapse?.text)));
}

/** @param {State} state */
function drawScore(state) {
  const most = Math.max(1, ...state.wins);
  const ranking = state.wins.map((wins, index) =>
    ({ wins, unsure: state.wins_unsure[index], name: playerName(state, index + 1) }));
  return [
    html("h2", { class: "eyebrow" }, t("page.wins")),
    html("ol", {}, ranking.sort((a, b) => b.wins - a.wins).map(({ wins, unsure, name }) =>
      html("li", {}, html("span", {}, name), html("progress", { max: most, value: wins, "aria-hidden": "true" }),
        html("strong", {}, wins, unsure > 0 && "?")))),
  ];
}

/** @returns {View} */
export function endingScreen() {
  const winner = html("div", { class: "stage-holder" });
  const prompts = html("div", { class: "prompts" });
  const buttons = html("div", { class: "row" });
  const replay = html("div", { class: "replay-holder" });
  const score = html("section", { class: "card score" });
  const moves = html("section", { class: "card moves" });
  const celebration = confetti();
  let replayed = "";
  return {
    element: html("div", { class: "ending" }, celebration,
      html("div", { class: "lead" }, winner, prompts, buttons), html("div", { class: "middle" }, replay, score), moves),
    show(state) {
      const fall = state.collapse?.id;
      celebration.hidden = !state.winner_sure;
      fill(winner, drawWinner(state));
      fill(prompts, drawQuestions(state));
      fill(buttons,
        button("again", () => post("again"), { class: "primary large" }, icon("play"), t("page.again")),
        button(`no-fall-${fall}`, () => post("undo", { target: fall }), {}, icon("undo"), t("page.still_standing")));
      fill(score, drawScore(state));
      fill(moves, drawMoves(state));
      if (replayed !== String(state.replay?.times)) {
        replayed = String(state.replay?.times);
        replay.replaceChildren(...(state.replay ? [replayView(state.replay.times)] : []));
      }
    },
  };
}

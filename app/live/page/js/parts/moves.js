// The game so far, newest first. Each line opens what can be changed about it.

import { button, html } from "../dom.js";
import { blockName, moverName, playerName, t } from "../text.js";
import { openMove, openUnoCall } from "./amend.js";
import { blockChip, colourChip } from "./blocks.js";
import { icon } from "./icons.js";

/** @import { Move, State, UnoCall } from "../types.js" */

/**
 * @param {State} state
 * @param {Move} move
 */
function remarks(state, move) {
  const outOfTurn = move.player_sure && move.moved_by && move.moved_by !== move.player;
  return [
    blockName(move) + (move.sure || !move.face ? "" : "?"),
    move.acted_as && t("page.acted_as", { face: t(`face.${move.acted_as}`) }),
    outOfTurn && t("page.out_of_turn", { player: playerName(state, move.player) }),
    move.named && t("page.named", { colour: t(`colour.${move.named}`) }),
    move.two_hands && t("page.used_two_hands"),
    move.corrected ? t("page.corrected") : move.unseen && t("page.unseen"),
  ].filter(Boolean).join(" · ");
}

/**
 * @param {State} state
 * @param {Move} move
 */
function moveLine(state, move) {
  return button(`move-${move.id}`, () => openMove(state, move), { class: `line ${move.verdict}` },
    html("span", { class: "number" }, move.number),
    blockChip(move),
    html("span", { class: "words" },
      html("strong", {}, moverName(state, move)),
      html("span", {}, remarks(state, move)),
      move.verdict !== "legal" && html("span", { class: "reason" }, move.reason)),
    html("span", { class: "verdict", role: "img", "aria-label": t(`verdict.${move.verdict}`) }, icon(move.verdict)));
}

/**
 * @param {State} state
 * @param {UnoCall} call
 */
function unoLine(state, call) {
  return button(`uno-call-${call.id}`, () => openUnoCall(state, call), { class: `line uno ${call.valid ? "" : "void"}` },
    html("span", { class: "number" }, icon("call")),
    colourChip(call.colour),
    html("span", { class: "words" },
      html("strong", {}, t("page.uno_against", { player: playerName(state, call.player) })),
      html("span", {}, t("page.penalty", { colour: t(`colour.${call.colour}`) }))));
}

/** @param {State} state */
export function drawMoves(state) {
  /** @param {number} count */
  const callsAfter = (count) =>
    state.uno_calls.filter((call) => call.after === count).map((call) => unoLine(state, call));
  const lines = [...callsAfter(0), ...state.moves.flatMap((move) => [moveLine(state, move), ...callsAfter(move.number)])];
  return [
    html("h2", { class: "eyebrow" }, t("page.moves")),
    lines.length > 0
      ? html("ol", { reversed: true }, lines.reverse().map((line) => html("li", {}, line)))
      : html("p", { class: "quiet" }, t("page.no_moves")),
  ];
}

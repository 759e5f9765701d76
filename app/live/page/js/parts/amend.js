// The dialogs in which the players tell the referee what it missed or got wrong.

import { button, html } from "../dom.js";
import { blockName, moverName, playerName, t } from "../text.js";
import { blockPicker, colourPicker } from "./blocks.js";
import { choose, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

/** @import { Move, State, UnoCall } from "../types.js" */

/** @param {number} [before] the move that it came before; by default it is the latest */
export function openEnterMove(before) {
  openDialog(t("page.enter_move"),
    html("p", { class: "quiet" }, t("page.which_block")),
    blockPicker((block) => choose("move", { ...block, before })));
}

/**
 * @param {State} state
 * @param {Move} move
 */
export function openMove(state, move) {
  const target = move.id;
  const isLast = state.phase === "play" && state.moves.at(-1)?.id === target;
  openDialog(t("page.move_title", { number: move.number, player: moverName(state, move), block: blockName(move) }),
    move.face === "wild" && [
      html("p", { class: "quiet" }, t("page.which_colour")),
      colourPicker("rename", (colour) => choose("colour", { target, colour })),
    ],
    html("p", { class: "quiet" }, t("page.really")),
    blockPicker((block) => choose("correct", { target, ...block })),
    html("div", { class: "row" },
      isLast && button("put-back", () => choose("put-back", { target }), {}, icon("undo"), t("page.put_back")),
      button("remove", () => choose("undo", { target }), {}, icon("close"), t("page.remove_move")),
      button("mover", () => openPlayerChoice(state, t("page.who_moved"), "mover", { target }), {}, t("page.who_moved")),
      button("insert", () => openEnterMove(target), {}, icon("plus"), t("page.insert_move"))));
}

/**
 * A call holds only against the player to move or the last to lay, so only they are offered, if it
 * is sure who they are.
 * @param {State} state
 */
export function openUno(state) {
  const last = state.moves.at(-1);
  const others = state.next?.player_sure ? [] : state.names.map((_, index) => index + 1);
  const suspects = new Set([state.next?.player, last?.moved_by ?? last?.player, ...others]);
  openDialog(t("page.call_uno"),
    html("p", { class: "quiet" }, t("page.uno_hint")),
    [...suspects].flatMap((player) => player ? [
      html("h3", {}, playerName(state, player)),
      colourPicker(`uno-${player}`, (colour) => choose("uno", { player, colour })),
    ] : []));
}

/**
 * @param {State} state
 * @param {UnoCall} call
 */
export function openUnoCall(state, call) {
  openDialog(t("page.uno_against", { player: playerName(state, call.player) }),
    button("remove", () => choose("undo", { target: call.id }), {}, icon("undo"), t("page.withdraw_uno")));
}

/**
 * @param {State} state
 * @param {string} title
 * @param {"turn" | "fall" | "mover"} action
 * @param {object} body what the action needs besides the player
 */
export function openPlayerChoice(state, title, action, body = {}) {
  openDialog(title, html("div", { class: "list" }, state.names.map((_, index) =>
    button(`player-${index + 1}`, () => choose(action, { ...body, player: index + 1 }), {}, playerName(state, index + 1)))));
}

// The words of the page. All of them come from the program's catalogue.

import { setting } from "./settings.js";

/** @import { Block, Move, State } from "./types.js" */

/** @type {Record<string, string>} */
let messages = {};
export let lang = "en";

export async function loadMessages() {
  const response = await fetch(`/api/messages?lang=${setting("lang") ?? ""}`);
  if (!response.ok) throw new Error(response.statusText);
  ({ lang, messages } = await response.json());
  document.documentElement.lang = lang;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values for the message's {placeholders}
 */
export function t(key, values = {}) {
  return (messages[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {Pick<State, "names">} state
 * @param {number} player
 */
export function playerName(state, player) {
  return state.names[player - 1] ?? t("player.numbered", { number: player });
}

/**
 * Who laid the block, with a mark if that is not sure.
 * @param {State} state
 * @param {Move} move
 */
export function moverName(state, move) {
  const player = playerName(state, move.moved_by ?? move.player);
  return t(move.moved_by || move.player_sure ? "player.sure" : "player.unsure", { player });
}

/** @param {Block} block */
export function blockName({ colour, face }) {
  if (face === "wild") return t("face.wild");
  return [colour && t(`colour.${colour}`), face ? t(`face.${face}`) : "?"].join(" ").trim();
}

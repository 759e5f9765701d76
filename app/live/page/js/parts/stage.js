// Whose turn it is and what they may take, large enough for the far side of the room.

import { post } from "../api.js";
import { button, html } from "../dom.js";
import { playerName, t } from "../text.js";
import { WILD, blockChip, colourChip } from "./blocks.js";
import { icon } from "./icons.js";

/** @import { Next, State } from "../types.js" */

const MOST_SEATS = 5;

/** @param {Next} next */
function demandChips({ demand, none_left: noneLeft, must_put_back: mustPutBack }) {
  const { colour, face, wild, owed } = demand;
  if (!colour || noneLeft || mustPutBack) return [];
  return [
    ...Array.from({ length: Math.max(1, owed) }, () => colourChip(colour)),
    face && blockChip({ colour: null, face }),
    wild && blockChip(WILD),
  ];
}

/**
 * Everybody at a small table; at a large one, the player to move between their two neighbours.
 * @param {number} players
 * @param {number} current
 */
function seatsShown(players, current) {
  if (players <= MOST_SEATS) return Array.from({ length: players }, (_, index) => index + 1);
  return [-1, 0, 1].map((step) => ((current - 1 + step + players) % players) + 1);
}

/**
 * The players in their seats, with arrows in the direction of play.
 * @param {State} state
 * @param {Next} next
 */
function seats(state, next) {
  const way = next.direction > 0 ? "forward" : "backward";
  return html("div", { class: `seats ${way}` },
    seatsShown(state.players, next.player).map((player, index, all) => html("span", { class: "seat" },
      html("span", { "aria-current": player === next.player && "true" }, playerName(state, player)),
      index + 1 < all.length && icon("arrow"))),
    html("span", { class: "way" }, icon("turn"), t(`page.${way}`)));
}

/**
 * Type that shrinks for a long name instead of breaking it.
 * @param {string} name
 */
export function bigName(name) {
  const element = html("h2", { class: "big-name" }, name);
  element.style.setProperty("--letters", String([...name].length));
  return element;
}

/** @param {State} state */
export function drawStage(state) {
  const { next } = state;
  if (!next) return null;
  if (state.paused) {
    return html("section", { class: "stage any" },
      html("div", { class: "stage-call" }, bigName(t("page.paused")), html("p", { class: "task" }, t("page.paused_hint"))),
      button("resume", () => post("pause", { paused: false }), { class: "primary" }, icon("play"), t("page.resume")));
  }
  const chips = demandChips(next);
  return html("section", { class: `stage ${chips.length ? next.demand.colour : "any"}` },
    html("div", { class: "stage-call" },
      html("p", { class: "eyebrow" }, t(next.player_sure ? "page.turn" : "page.turn_unsure")),
      bigName(playerName(state, next.player)),
      html("p", { class: "task" }, next.text),
      chips.length > 0 && html("div", { class: "demand" }, chips)),
    seats(state, next));
}

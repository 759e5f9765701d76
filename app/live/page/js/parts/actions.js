// The buttons that are always at hand during play.

import { post } from "../api.js";
import { button } from "../dom.js";
import { t } from "../text.js";
import { openEnterMove, openUno } from "./amend.js";
import { icon } from "./icons.js";

/** @import { State } from "../types.js" */

/**
 * @param {() => State} current the buttons outlive the state that they were drawn for
 */
export function drawActions(current) {
  const { paused, moves, uno_calls: calls } = current();
  const latest = calls.findLast((call) => call.after === moves.length) ?? moves.at(-1);
  return [
    button("uno", () => openUno(current()), { class: "primary" }, icon("call"), t("page.uno")),
    button("enter", () => openEnterMove(), {}, icon("plus"), t("page.add_move")),
    button("undo", () => post("undo", { target: latest?.id }), { disabled: !latest, "data-target": latest?.id },
      icon("undo"), t("page.undo")),
    button("pause", () => post("pause", { paused: !paused }), {},
      icon(paused ? "play" : "pause"), t(paused ? "page.resume" : "page.pause")),
  ];
}

// Who plays the coming game, who starts it, and by which house rules.

import { button, html } from "../dom.js";
import { shown } from "../shown.js";
import { playerName, t } from "../text.js";
import { icon } from "./icons.js";
import { openParty } from "./party.js";

/** @import { Lineup } from "../types.js" */

/** @param {Lineup} lineup */
export function drawLineup(lineup) {
  const rules = lineup.rules.map((rule) => t(`page.rule.${rule}`)).join(", ");
  return [
    html("ol", { class: "lineup" }, lineup.names.map((_, index) =>
      html("li", { "aria-current": index + 1 === lineup.starter && "true" }, playerName(lineup, index + 1)))),
    rules && html("p", { class: "quiet" }, `${t("page.house_rules")}: ${rules}`),
    !shown.spectator && button("party", () => openParty(shown.table), {}, icon("people"), t("page.players_and_rules")),
  ];
}

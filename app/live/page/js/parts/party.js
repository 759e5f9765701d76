// The form for names and house rules, before the game or during it.

import { button, html } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icons.js";

/** @import { State } from "../types.js" */

const MIN_PLAYERS = 2;
const MAX_PLAYERS = 10;
const NAME_LENGTH = 40;
const RULES = ["match-symbol", "wild-pays", "strict", "die"];

/** @param {State["names"]} initial */
function nameList(initial) {
  const list = html("ol", { class: "names" });
  const add = button("add-player", () => draw([...names(), ""], true), { class: "dashed" },
    icon("plus"), t("page.add_player"));
  const names = () => [...list.querySelectorAll("input")].map((input) => input.value.trim());

  /** @param {string} name @param {number} index @param {string[]} all */
  function line(name, index, all) {
    const label = t("player.numbered", { number: index + 1 });
    const remove = () => draw(names().filter((_, other) => other !== index), true);
    return html("li", {},
      html("span", { class: "number" }, index + 1),
      html("input", { value: name, placeholder: label, "aria-label": label, maxlength: NAME_LENGTH,
        autocomplete: "off", autocapitalize: "words", spellcheck: "false", enterkeyhint: "next", keydown: onKey }),
      all.length > MIN_PLAYERS && button(`remove-${index + 1}`, remove,
        { class: "round", "aria-label": t("page.remove_player", { player: label }) }, icon("close")));
  }

  /** Enter goes on to the next name: it must not start a game with half the players. @param {Event} event */
  function onKey(event) {
    if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
    event.preventDefault();
    const stops = [...list.querySelectorAll("input"), add];
    stops[stops.findIndex((stop) => stop === event.target) + 1].focus();
  }

  /** @param {string[]} all @param {boolean} focus */
  function draw(all, focus) {
    list.replaceChildren(...all.map(line));
    add.hidden = all.length >= MAX_PLAYERS;
    if (focus) list.lastElementChild?.querySelector("input")?.focus();
  }

  draw(initial.map((name) => name ?? ""), false);
  return { elements: [list, add], names };
}

/**
 * @param {string} rule
 * @param {boolean} checked
 */
function ruleSwitch(rule, checked) {
  return html("label", { class: "rule" },
    html("span", { class: "words" },
      html("strong", {}, t(`page.rule.${rule}`)), html("span", {}, t(`page.rule.${rule}.hint`))),
    html("input", { type: "checkbox", role: "switch", name: "rule", value: rule, checked }));
}

/**
 * @param {State} state
 * @param {string} label of the button that sends the form
 * @param {(party: {names: (string | null)[], rules: string[]}) => unknown} send
 */
export function partyForm(state, label, send) {
  const { elements, names } = nameList(state.names);
  const form = html("form", { class: "party" },
    html("p", { class: "quiet" }, t("page.seating")),
    elements,
    html("details", { open: state.rules.length > 0 },
      html("summary", {}, t("page.house_rules"), icon("arrow")),
      RULES.map((rule) => ruleSwitch(rule, state.rules.includes(rule)))),
    html("button", { class: "primary large", "data-key": "start" }, label));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ names: names().map((name) => name || null), rules: new FormData(form).getAll("rule").map(String) });
  });
  return form;
}

// The one modal sheet. The browser's <dialog> traps the focus and closes on Escape.

import { post } from "../api.js";
import { button, find, html } from "../dom.js";
import { t } from "../text.js";
import { icon } from "./icons.js";

/** @import { Child } from "../dom.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const close = button("close", closeDialog, { class: "round", "aria-label": t("page.close") }, icon("close"));
  const heading = html("div", { class: "sheet-head" }, html("h2", { id: "dialog-title" }, title), close);
  dialog.replaceChildren(html("div", { class: "sheet" }, heading, ...content));
  dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

/**
 * Posts a choice made in the dialog. It closes first, so that a double tap counts once.
 * @param {string} action
 * @param {object} body
 */
export function choose(action, body = {}) {
  closeDialog();
  return post(action, body);
}

dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

// Teaches another set's print: for each face in turn, the player taps one block that shows it.

import { button, html } from "../dom.js";
import { t } from "../text.js";
import { calibrate } from "./calibrate.js";
import { closeDialog, openDialog } from "./dialog.js";
import { toast } from "./toast.js";

/** @import { Example, Face, Sight } from "../types.js" */

/** @type {Face[]} A Wild needs no naming: it is the purple one. */
const FACES = ["1", "2", "3", "4", "skip", "reverse", "draw2"];
const END = { width: 96, height: 60 }; // on the sheet of /api/ends.jpg

/**
 * @param {ImageBitmap} sheet
 * @param {Sight["ends"][number]} end
 * @param {() => void} pick
 * @param {boolean} taken
 */
function endButton(sheet, { place, colour }, pick, taken) {
  const picture = html("canvas", END);
  picture.getContext("2d")?.drawImage(sheet, (1 - place.slot) * END.width, (1 - place.layer) * END.height);
  const name = t("page.end_at", { ...place, colour: t(`colour.${colour ?? "unknown"}`) });
  return button(`end-${place.layer}-${place.slot}`, pick,
    { class: "bare", "aria-label": name, title: name, disabled: taken }, picture);
}

/**
 * @param {ImageBitmap} sheet
 * @param {Sight["ends"]} ends
 * @param {(Example | null)[]} answers one for each face so far; null where the set has none in view
 */
function ask(sheet, ends, answers) {
  const face = FACES[answers.length];
  if (!face) {
    closeDialog();
    calibrate(t("page.teach"), answers.flatMap((answer) => answer ?? []));
    return;
  }
  /** @param {Example | null} answer */
  const next = (answer) => ask(sheet, ends, [...answers, answer]);
  /** @param {Sight["ends"][number]} end */
  const isTaken = ({ place }) => answers.some((answer) => answer?.layer === place.layer && answer.slot === place.slot);

  openDialog(t("page.teach_face", { face: t(`face.${face}`) }),
    html("p", { class: "quiet" }, t("page.teach_hint", { step: answers.length + 1, steps: FACES.length })),
    html("div", { class: "ends" },
      ends.map((end) => endButton(sheet, end, () => next({ ...end.place, face }), isTaken(end)))),
    html("div", { class: "row" },
      answers.length > 0 && button("back", () => ask(sheet, ends, answers.slice(0, -1)), {}, t("page.teach_back")),
      button("none", () => next(null), {}, t("page.teach_none"))));
}

/** @param {Sight} sight */
export async function teach(sight) {
  const response = await fetch("/api/ends.jpg").catch(() => null);
  if (!response?.ok) {
    toast(t(response ? "sight.no_tower" : "page.offline"));
    return;
  }
  const ends = sight.ends.filter((end) => end.colour !== "purple");
  ask(await createImageBitmap(await response.blob()), ends, []);
}

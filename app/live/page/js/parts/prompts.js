// What the referee has to ask or point out. Each answer is one tap, and none holds up the game.

import { post } from "../api.js";
import { button, html } from "../dom.js";
import { blockName, moverName, playerName, t } from "../text.js";
import { openMove } from "./amend.js";
import { COLOURS, NUMBERS, blockButton, colourPicker } from "./blocks.js";
import { icon } from "./icons.js";

/** @import { Child } from "../dom.js" */
/** @import { Block, Question, State } from "../types.js" */

/** Older questions wait in the list of moves. */
const MOST_QUESTIONS = 2;
const MOST_GUESSES = 3;

/** @type {Block[]} */
const DIE = [
  ...COLOURS.map((colour, index) => ({ colour, face: NUMBERS[index] })),
  { colour: null, face: "reverse" },
  { colour: null, face: "draw2" },
];

/**
 * @param {"foul" | "question"} kind
 * @param {Child | Child[]} words
 * @param {Child | Child[]} answers
 */
function prompt(kind, words, answers) {
  return html("section", { class: `card prompt ${kind}` },
    html("div", { class: "prompt-words" }, icon(kind === "foul" ? "warning" : "unsure"), html("p", {}, words)),
    html("div", { class: "answers" }, answers));
}

/** @param {State} state */
export function drawFoul(state) {
  const owed = state.moves.find((move) => move.id === state.next?.must_put_back);
  const move = owed ?? state.moves.at(-1);
  if (move?.verdict !== "illegal") return null;
  const title = t("page.foul", { player: moverName(state, move), block: blockName(move) });
  return prompt("foul", [html("strong", {}, title), html("span", { class: "reason" }, move.reason)], [
    button(`put-back-${move.id}`, () => post("put-back", { target: move.id }), {}, icon("undo"), t("page.put_back")),
    button(`misread-${move.id}`, () => openMove(state, move), {}, icon("pencil"), t("page.misread")),
  ]);
}

/** @param {State} state */
function unoOffer(state) {
  const player = state.two_hands;
  if (!player) return null;
  return prompt("question", html("strong", {}, t("page.two_hands", { player: playerName(state, player) })),
    colourPicker(`offer-${player}`, (colour) => post("uno", { player, colour })));
}

/**
 * @param {State} state
 * @param {Question} question
 * @returns {Child | Child[]}
 */
function answersTo(state, question) {
  if (question.ask === "roll") {
    return [
      button("roll", () => post("roll"), { class: "primary" }, icon("die"), t("page.roll")),
      html("div", { class: "die" },
        DIE.map((side) => blockButton("roll", side, () => post("roll", { roll: side.colour ?? side.face })))),
    ];
  }
  if ("players" in question) {
    const { ask } = question;
    return question.players.map((player) =>
      button(`${ask}-${player}`, () => post(ask, { player }), {}, player ? playerName(state, player) : t("page.nobody")));
  }
  const target = question.move;
  if (question.ask === "mover") {
    const { player, moved_by: mover } = question;
    return [
      button(`play-on-${target}`, () => post("turn", { player: mover, before: target }), { class: "primary" },
        t("page.play_on_from", { player: playerName(state, mover) })),
      button(`was-due-${target}`, () => post("mover", { target, player }), {},
        t("page.it_was", { player: playerName(state, player) })),
    ];
  }
  if (question.ask === "colour") {
    return colourPicker(`name-${target}`, (colour) => post("colour", { target, colour }));
  }
  const move = state.moves.find(({ id }) => id === target);
  // With no face to go by, all seven are offered.
  return [
    ...question.guesses.slice(0, move?.face ? MOST_GUESSES : undefined).map((guess) =>
      blockButton(`answer-${target}`, guess, (block) => post("correct", { target, ...block }))),
    move && button(`other-${target}`, () => openMove(state, move), {}, t("page.other_block")),
  ];
}

/** @param {State} state */
export function drawQuestions(state) {
  const questions = state.questions.slice(0, MOST_QUESTIONS).map((question) =>
    prompt("question", html("strong", {}, question.text), answersTo(state, question)));
  return [state.phase === "play" && unoOffer(state), ...questions];
}

/** What the coach says at a table: its panel, grades and rankings, and marks on the cards. */
/** @import { ComponentChildren } from "preact" */
/** @import { Face, Frame, Judged, Marks, Position, Ranked, Verdict } from "./types.js" */
import { h } from "preact";
import { sentence } from "./card.js";
import { _ } from "./words.js";

/** As in chess, so that no grade is told by colour alone. @type {Record<string, string>} */
const GLYPHS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {string} grade */
export const glyph = (grade) => h("span", { class: `glyph grade-${grade}`, "aria-hidden": "true" }, GLYPHS[grade]);

/** `said` is read aloud when it changes. @param {ComponentChildren} head @param {ComponentChildren} said @param {ComponentChildren} [more] */
export const panel = (head, said, more) =>
  h("section", { class: "coach", "aria-label": _("Coach") },
    h("div", { class: "coach-head" }, head),
    h("div", { class: "coach-body", tabIndex: 0 }, h("div", { class: "said", role: "status" }, said), more));

/** @param {string} text */
export const thinking = (text) => h("p", { class: "aside thinking" }, text);

/** A move with its grade. @param {Judged} move @param {Record<string, Face>} faces @param {ComponentChildren} [below] */
export const graded = ({ name, grade, grade_name, cost }, faces, below) => [
  glyph(grade),
  h("span", { class: "what" }, h("b", null, sentence(name, faces)), " ", below && h("small", null, below)),
  h("span", { class: "worth" }, grade_name, " ", cost && h("small", null, cost)),
];

/** @param {Ranked[]} moves @param {Record<string, Face>} faces */
export const ranking = (moves, faces) =>
  moves.length > 1 && h("ol", { class: "ranking" }, moves.map((move) => h("li", { class: "graded" }, graded(move, faces, sentence(move.note, faces)))));

/** @param {Verdict} verdict @param {Record<string, Face>} faces */
export const explanation = (verdict, faces) => [
  !verdict.sound && h("p", null, `${_("Better:")} `, h("b", null, sentence(verdict.best_name, faces))),
  verdict.reasons.length > 0 && h("p", null, sentence(verdict.reasons, faces)),
];

/** @param {Verdict} verdict @param {Record<string, Face>} faces */
export const judgement = (verdict, faces) => [h("p", { class: "graded verdict" }, graded(verdict, faces)), explanation(verdict, faces)];

/** @param {Position} position @param {string} best @param {string} [faulty] @returns {Marks} */
export function marksFor({ screen }, best, faulty) {
  /** @param {string} [move] */
  const cardsOf = (move) => screen.actions.find((action) => action.move === move)?.cards ?? [];
  return { move: best, best: cardsOf(best), faulty: cardsOf(faulty) };
}

/** The same, with no move on offer. @param {Position} position @returns {Position} */
export const frozen = ({ view, screen }) => ({ view: { ...view, legal: [] }, screen: { ...screen, actions: [], prompt: null } });

/** A position that stands alone. `n` tells it from the one before. @param {Position} position @param {number} n @returns {Frame} */
export const frameOf = ({ view, screen }, n) =>
  ({ n, match: 0, view, screen, log: screen.log, news: [], sheet: screen.sheet ?? [], faces: screen.faces });

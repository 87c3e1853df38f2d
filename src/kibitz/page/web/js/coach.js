/** What the coach says at a table: its panel, grades and rankings, and marks on the cards. */
/** @import { ComponentChildren } from "preact" */
/** @import { Argued, Face, Frame, Judged, Marks, Position, Ranked, Verdict } from "./types.js" */
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sentence } from "./card.js";
import { _, _n } from "./words.js";

/** As in chess, so that no grade is told by colour alone. @type {Record<string, string>} */
const GLYPHS = { best: "★", good: "✓", unclear: "…", inaccuracy: "?!", mistake: "?", blunder: "??" };

const MOVES_IN_VIEW = 4;

/** @param {string} grade */
export const glyph = (grade) => h("span", { class: `glyph grade-${grade}`, "aria-hidden": "true" }, GLYPHS[grade]);

/** @param {{ head: ComponentChildren, said: ComponentChildren, more: ComponentChildren }} props */
function Panel({ head, said, more }) {
  const body = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A status is read aloud only when it changes, so a panel that opens a screen takes the focus.
  useEffect(() => void (head || body.current?.focus({ preventScroll: true })), []);
  const words = useRef("");
  useEffect(() => {
    const now = body.current?.firstElementChild?.textContent ?? "";
    if (now !== words.current) body.current?.scrollTo(0, 0);
    words.current = now;
  });
  return h("section", { class: "coach", "aria-label": _("Coach") },
    head && h("div", { class: "coach-head" }, head),
    h("div", { ref: body, class: "coach-body", tabIndex: 0 }, h("div", { class: "said", role: "status" }, said), more));
}

/** `said` is read aloud, and `more` is not. @param {ComponentChildren} said @param {ComponentChildren} [more] @param {ComponentChildren} [head] */
export const panel = (said, more, head) => h(Panel, { head, said, more });

/** @param {string} text */
export const thinking = (text) => h("p", { class: "aside thinking" }, text);

/** A move with its grade. @param {Judged} move @param {Record<string, Face>} faces @param {ComponentChildren} [below] */
export const graded = ({ name, grade, grade_name, cost }, faces, below) => [
  glyph(grade),
  h("span", { class: "what" }, h("b", null, sentence(name, faces)), " ", below && h("small", null, below)),
  h("span", { class: "worth" }, grade_name, " ", cost && h("small", null, cost)),
];

/** A long one is folded, but for the first moves and the one `against` which the reasons argue. @param {Ranked[]} moves @param {Record<string, Face>} faces @param {string | null} [against] */
export function ranking(moves, faces, against) {
  /** @param {Ranked[]} some */
  const list = (some) => h("ol", { class: "ranking" }, some.map((move) => h("li", { class: "graded" }, graded(move, faces, sentence(move.note, faces)))));
  const rest = moves.length > MOVES_IN_VIEW + 2 ? moves.slice(MOVES_IN_VIEW).filter(({ move }) => move !== against) : [];
  return moves.length > 1 && [
    list(moves.filter((move) => !rest.includes(move))),
    rest.length > 0 && h("details", null, h("summary", null, _n("{n} more move", "{n} more moves", rest.length)), list(rest)),
    moves.some(({ grade }) => grade === "unclear") && h("p", { class: "aside" }, _("A move graded unclear may or may not be worse. It is not counted as a mistake.")),
  ];
}

/** @param {Argued | Verdict} told @param {Record<string, Face>} faces */
const themed = ({ theme_line }, faces) => theme_line && h("p", { class: "aside theme" }, sentence(theme_line, faces));

/** A hint's move, and why another is worse. @param {Argued} hint @param {Record<string, Face>} faces */
export const argument = (hint, faces) => [
  h("p", { class: "graded advice" }, glyph("best"), h("span", { class: "what" }, h("b", null, sentence(hint.ranking[0].name, faces)))),
  h("p", null, hint.objection && h("b", null, sentence(hint.objection, faces), " "), sentence(hint.reasons, faces)),
  themed(hint, faces),
];

/** An unclear move's reasons name the coach's choice themselves. @param {Verdict} verdict @param {Record<string, Face>} faces */
export function explanation(verdict, faces) {
  const other = verdict.sound ? verdict.grade === "good" && _("The coach's choice:") : _("Better:");
  return [h("p", null, other && h("b", null, `${other} `, sentence(verdict.best_name, faces), ". "), sentence(verdict.reasons, faces)), themed(verdict, faces)];
}

/** @param {Verdict} verdict @param {Record<string, Face>} faces @param {string} [where] */
export const judgement = (verdict, faces, where) => [h("p", { class: "graded verdict" }, graded(verdict, faces, where)), explanation(verdict, faces)];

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

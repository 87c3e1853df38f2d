/** Cards: whole, as a chip in a sentence, and a suit's sign alone. */
/** @import { Face, Prose, Sign } from "./types.js" */
import { h } from "preact";
import { EMBLEMS, FIGURES } from "./art.js";
import { _ } from "./words.js";

export const FACE_DOWN = "??";

/** @param {[string, string][]} parts @param {number} x @param {number} y @param {number} size */
const picture = (parts, x, y, size) =>
  h("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, parts.map(([fill, d]) => h("path", { fill, d })));

/** A suit that we have no picture for shows its symbol. @param {Sign} face @param {number} x @param {number} y @param {number} size */
const emblem = (face, x, y, size) =>
  face.emblem in EMBLEMS
    ? picture(EMBLEMS[face.emblem], x, y, size)
    : h("text", { x: x + size / 2, y: y + size * 0.85, "font-size": size }, face.symbol);

/** @param {Face | undefined} face */
export const nameOf = (face) => face?.name ?? _("face-down card");

/** With no face, the back. @param {Face} [face] */
export function cardArt(face) {
  const frame = { viewBox: "0 0 100 140", "aria-hidden": "true" };
  const paper = h("rect", { class: "paper", x: 1, y: 1, width: 98, height: 138, rx: 9 });
  if (!face) {
    return h("svg", { ...frame, class: "card-art back" }, paper,
      h("rect", { x: 7, y: 7, width: 86, height: 126, rx: 5 }),
      h("path", { d: "M50 18l32 52-32 52-32-52zM50 40l18 30-18 30-18-30zM50 60l6 10-6 10-6-10z" }));
  }
  const squeezed = face.rank.length > 1 && { textLength: 39, lengthAdjust: "spacingAndGlyphs" };
  return h("svg", { ...frame, class: `card-art ink-${face.ink}` }, paper,
    h("text", { x: 24, y: 38, "font-size": 38, ...squeezed }, face.rank),
    emblem(face, 9, 44, 29),
    face.figure in FIGURES ? picture(FIGURES[face.figure], 27, 63, 70) : emblem(face, 39, 76, 54));
}

/** @param {Sign | null | undefined} face */
export const sign = (face) =>
  face && h("svg", { class: `sign ink-${face.ink}`, viewBox: "-14 -14 128 128", "aria-hidden": "true" }, emblem(face, 0, 0, 100));

/** @param {Face | undefined} face */
export const chip = (face) =>
  h("span", { class: `chip ink-${face?.ink}`, role: "img", "aria-label": nameOf(face) }, face?.rank ?? "?", sign(face));

/** @param {Prose | null} prose @param {Record<string, Face>} faces */
export const sentence = (prose, faces) =>
  prose?.map(([kind, text]) => (kind === "card" ? chip(faces[text]) : kind === "name" ? h("b", null, text) : text));

/** The same, to be read aloud. @param {Prose | null} prose @param {Record<string, Face>} faces */
export const spoken = (prose, faces) =>
  prose?.map(([kind, text]) => (kind === "card" ? nameOf(faces[text]) : text)).join("") ?? "";

/** A button's content: chips to see, and words to hear instead. @param {(Face | undefined)[]} faces @param {string} words */
export const chipsSaying = (faces, words) =>
  [h("span", { "aria-hidden": "true", style: { display: "contents" } }, faces.map(chip)), h("span", { class: "unseen" }, words)];

/** Keys that tell twins apart. @param {string[]} cards */
export const keysOf = (cards) =>
  cards.map((card, index) => `${card}#${cards.slice(0, index).filter((other) => other === card).length}`);

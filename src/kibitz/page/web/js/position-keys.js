/** The keys that answer one question about a position. */
/** @import { Question } from "./position-types.js" */
/** @import { Face } from "./types.js" */
import { h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { chip, nameOf, sign } from "./card.js";
import { button, classes, field, form, valueOf } from "./ui.js";
import { _ } from "./words.js";

const MOST_KEYS = 60;
const FEW_KEYS = 16;

/** @typedef {{ question: Question, given: string | undefined, faces: Record<string, Face>, answer: (text: string) => unknown, draft: (text: string | null) => unknown }} Props */

/** @param {string | null | undefined} text */
export const wordsOf = (text) => text?.split(" ").filter(Boolean) ?? [];

/** @param {any} label @param {() => unknown} onClick @param {object} [more] */
const key = (label, onClick, more) => h("button", { type: "button", class: "pad-key", onClick, ...more }, label);

/** The last card that fits answers by itself. @param {Props} props */
function CardKeys({ question: { rows, plain, left, low, high }, given, faces, answer, draft }) {
  const [cards, setCards] = useState(wordsOf(given).filter((card) => card in plain));
  useLayoutEffect(() => {
    draft(cards.length >= Math.max(1, low) ? cards.join(" ") : null);
    return () => draft(null);
  }, [cards]);
  /** @param {string[]} some @param {string} card */
  const isSpent = (some, card) => some.filter((other) => plain[other] === plain[card]).length >= left[plain[card]];
  /** @param {number} at */
  const drop = (at) => setCards(cards.filter((_card, place) => place !== at));
  /** @param {string} card */
  function pick(card) {
    if (high === 1) return answer(card);
    if (isSpent(cards, card) || cards.length >= high) return cards.includes(card) && drop(cards.lastIndexOf(card));
    setCards([...cards, card]);
    if (cards.length + 1 === high) answer([...cards, card].join(" "));
  }
  return [
    h("div", { class: "position-cards" }, rows.map((row) => h("div", { class: row.length === 8 && "eight" }, row.map((card) =>
      key(chip(faces[card]), () => pick(card), {
        "aria-label": nameOf(faces[card]), "aria-pressed": cards.includes(card), "data-card": card, disabled: isSpent([], card),
      }))))),
    h("div", { class: "inline" },
      h("div", { class: "position-picked" }, cards.map((card, at) =>
        h("button", { type: "button", class: "chip-button", "aria-label": _("Remove {name}", { name: nameOf(faces[card]) }), onClick: () => drop(at) }, chip(faces[card])))),
      cards.length >= low && button(cards.length ? "OK" : _("No cards"), () => answer(cards.join(" ")), "primary")),
  ];
}

/** One tap for each number, and the last one answers. @param {Props} props */
function NumberKeys({ question: { labels, low, high }, answer }) {
  const [numbers, setNumbers] = useState(/** @type {number[]} */ ([]));
  // Most answers are small, unless there is hardly a larger one.
  const [all, setAll] = useState(high - low < 2 * FEW_KEYS);
  /** @param {number} number */
  const pick = (number) => (numbers.length + 1 < labels.length ? setNumbers([...numbers, number]) : answer([...numbers, number].join(" ")));
  return [
    labels.length > 1 && h("div", { class: "position-seats", role: "status" }, labels.map((label, at) =>
      h("button", { type: "button", class: classes("button", at === numbers.length && "primary"), disabled: at > numbers.length, onClick: () => setNumbers(numbers.slice(0, at)) },
        h("small", null, label), numbers[at] ?? "?"))),
    labels.length === 1 && h("p", null, h("b", null, labels[0])),
    h("div", { class: "pad-keys" },
      Array.from({ length: all ? high - low + 1 : FEW_KEYS }, (_key, at) => key(low + at, () => pick(low + at))),
      !all && key("…", () => setAll(true), { "aria-label": _("Higher numbers") })),
  ];
}

/** @param {Props} props */
function NumberFields({ question: { labels, low, usual }, given, answer }) {
  const [typed, setTyped] = useState(wordsOf(given ?? usual));
  return form(() => answer(labels.map((_label, at) => typed[at]?.trim() || "0").join(" ")), "position-fields",
    labels.map((label, at) => field(label, h("input", {
      // A phone's digits have no minus.
      value: typed[at], inputMode: low < 0 ? "text" : "numeric", maxLength: 5, autocomplete: "off",
      onFocus: (/** @type {any} */ event) => event.currentTarget.select(),
      onInput: (/** @type {Event} */ event) => setTyped(Object.assign([...typed], { [at]: valueOf(event) })),
    }))),
    h("button", { type: "submit", class: "button primary" }, "OK"));
}

/** @param {Props} props */
export function Keys(props) {
  const { question, given, answer } = props;
  const { kind, choices, usual, low, high } = question;
  if (kind === "cards") return h(CardKeys, props);
  if (kind === "numbers") return h(usual !== null && high - low > MOST_KEYS ? NumberFields : NumberKeys, props);
  return h("div", { class: classes("pad-keys", choices.some(([, label]) => label.length > 2) && "words", choices.some(([, label]) => label.length > 12) && "long") },
    choices.map(([value, label, suit]) => key([sign(suit), label], () => answer(value), { "aria-pressed": value === (given ?? usual) })));
}

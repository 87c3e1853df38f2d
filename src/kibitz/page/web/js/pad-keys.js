/** The keys that answer one of a pad's questions. A phone's keyboard never comes up. */
/** @import { Entry, Hand, Question } from "./pad-types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { recall, remember } from "./device.js";
import { classes, icon } from "./ui.js";
import { _ } from "./words.js";

const MOST_DIGITS = 4;
const DIGITS = [..."1234567890"];

/** The question is in its name, so that the guard drops a double tap. @param {Question} question @param {any} label @param {string} name @param {() => unknown} onClick @param {object} [more] */
const key = ({ prompt }, label, name, onClick, more) =>
  h("button", { key: name, type: "button", class: "pad-key", "aria-label": `${prompt} ${name}`, onClick, ...more }, label);

/**
 * In a `draft` every tap answers at once, so that saving it loses none, and nothing looks barred: it may take two changes to make a round fit again.
 * @typedef {{ question: Question, draft?: boolean, entry?: Entry, answer: (entry: Entry) => unknown }} Props
 */

/** @param {Props & { hand: Hand }} props */
function HandKeys({ question, hand: { ranks, largest }, draft, entry, answer }) {
  const [cards, keepCards] = useState(Array.isArray(entry) ? entry : []);
  const [digits, keepDigits] = useState("");
  const [prefersSum, setPrefersSum] = useState(entry === undefined ? recall("pad.sum", false) : !Array.isArray(entry));
  /** @param {string[]} next */
  const setCards = (next) => (keepCards(next), draft && answer(next));
  /** @param {string} next */
  const setDigits = (next) => (keepDigits(next), draft && answer(next ? Number(next) : []));
  const bySum = prefersSum || !ranks.length;
  const held = cards.flatMap((card) => ranks.find(({ rank }) => rank === card) ?? []);
  const sum = bySum ? digits : cards.length ? `${held.reduce((total, { points }) => total + points, 0)}` : "";
  const erase = () => (bySum ? setDigits(digits.slice(0, -1)) : setCards(cards.slice(0, -1)));
  const swap = () => (remember("pad.sum", !bySum), setPrefersSum(!bySum));
  return [
    h("div", { class: classes("pad-keys", bySum ? "digits" : ranks.length > 8 ? "ranks" : "few-ranks") }, bySum
      ? DIGITS.map((digit) => key(question, digit, digit, () => setDigits(`${Number(digits + digit)}`.slice(0, MOST_DIGITS))))
      : ranks.map(({ rank, label, left }) => key(question, label, label, () => setCards([...cards, rank]), {
          class: classes("pad-key", label.length > 2 && "word"),
          disabled: cards.length === largest || cards.filter((card) => card === rank).length >= left,
        }))),
    h("div", { class: "pad-hand" },
      ranks.length > 0 && h("button", { type: "button", class: "button link", onClick: swap }, bySum ? _("Tap cards") : _("Type sum")),
      h("output", null, !bySum && h("small", null, held.map(({ label }) => label).join(" ")), h("b", null, sum)),
      key(question, icon("erase"), _("Erase"), erase, { disabled: !sum }),
      !draft && key(question, "OK", "OK", () => answer(bySum ? Number(digits) : cards), { class: "pad-key chosen", disabled: !sum })),
  ];
}

/** A choice that cannot be is dimmed, but still answers: whoever takes it says why not. @param {Props} props */
export function Keys(props) {
  const { question, draft, entry, answer } = props;
  const { choices = [], hand } = question;
  if (hand) return h(HandKeys, { key: question.key, hand, ...props });
  return h("div", { class: classes("pad-keys", typeof choices[0].label === "number" ? "numbers" : "words") },
    choices.map(({ value, label, refusal, likely }) => key(question, label, `${label}`, () => answer(value), {
      class: classes("pad-key", draft ? value === entry && "chosen" : refusal ? "barred" : likely && "likely"),
    })));
}

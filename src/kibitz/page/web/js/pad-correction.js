/** One round's entries, to change. Nothing is kept until they fit together again. */
/** @import { Draft, Entry, Pad, SendChange } from "./pad-types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { Keys } from "./pad-keys.js";
import { classes, Dialog, errorLine, failure, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {{ id: string, pad: Pad, round: number, seat: number, send: SendChange, close: () => void }} props */
export function Correction({ id, pad, round, seat, send, close }) {
  const [entries, setEntries] = useState(pad.rounds[round].entries);
  const [picked, pick] = useState("");
  const loaded = useLoaded((signal) => /** @type {Promise<Draft>} */ (ask(`pads/${id}/draft`, { round, entries }, signal)), [entries]);
  const { questions = [], refusal } = loaded.value ?? {};
  const question = questions.find(({ key }) => key === picked)
    ?? questions.find(({ wrong, entry }) => wrong || (entry === null && refusal))
    ?? questions.filter((one) => one.seat === seat && one.entry !== null).at(-1)
    ?? questions[0];

  /** @param {Entry} entry */
  const answer = (entry) => (pick(question.key), setEntries({ ...entries, [question.key]: entry }));
  /** @param {Draft["questions"][number]} one */
  const chip = (one) =>
    h("button", { key: one.key, type: "button", class: classes("pad-chip", one.wrong && "wrong"), "aria-pressed": one === question, onClick: () => pick(one.key) },
      one.seat !== null && h("small", { class: "name" }, pad.names[one.seat]), " ", h("b", null, one.shown ?? "?"));
  const save = async () => (await send({ type: "correct", round, entries })) && close();
  const footer = [
    errorLine(refusal),
    h("button", { type: "button", class: "button primary", disabled: Boolean(refusal), onClick: save }, _("Save")),
  ];
  return h(Dialog, { title: _("Round {number}", { number: round + 1 }), kind: "pad-correction", close, footer },
    failure(loaded),
    [...new Set(questions.map(({ label }) => label))].map((label) =>
      h("div", { key: label, class: "pad-chips", role: "group", "aria-label": label },
        h("h3", { class: "minor" }, label), questions.filter((one) => one.label === label).map(chip))),
    question && [h("p", { class: "pad-prompt" }, question.prompt), h(Keys, { question, draft: true, entry: entries[question.key], answer })]);
}

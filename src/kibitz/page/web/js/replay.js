/** Steps through a finished match. */
/** @import { Frame, Past, ReplayStep } from "./types.js" */
import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "./board.js";
import { frameOf, frozen } from "./coach.js";
import { prefs } from "./device.js";
import { analyseButton, playOnButton } from "./past.js";
import { button, iconButton, select, useLoaded, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** @param {ReplayStep} step @returns {Frame} */
const frameAt = (step) =>
  ({ ...frameOf(frozen(step), step.move), news: step.screen.log.slice(-1), openHands: step.open_hands.length ? step.open_hands : undefined });

/** @param {{ past: Past, review: () => void, close: () => void }} props */
export function Replay({ past, review, close }) {
  const [move, setMove] = useState(0);
  const [seat, setSeat] = useState("");
  const { value: step, error, retry } = useLoaded(() => past.step(move, seat ? Number(seat) : null), [move, seat, prefs.language, prefs.suits]);
  const frame = useMemo(() => step && frameAt(step), [step]);
  /** @param {number} wanted */
  const goTo = (wanted) => setMove(Math.max(0, Math.min(wanted, step?.moves ?? 0)));

  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const wanted = { ArrowLeft: move - 1, ArrowRight: move + 1 }[event.key];
      if (wanted !== undefined && !(event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement)) goTo(wanted);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  if (!step || !frame) return h("div", { class: "message" }, h("p", null, error), error && [button(_("Try again"), retry, "primary"), button(_("Back"), close)]);
  const where = _("Move {number} of {count}", { number: step.move, count: step.moves });
  /** @type {[string, string][]} */
  const seats = step.screen.players.map(({ name }, number) => [`${number}`, _("As {name} sees it.", { name })]);
  const controls = h("div", { class: "offers replay" },
    h("p", { class: "prompt" }, error ?? step.screen.verdict ?? `${step.screen.heading} · ${where}`),
    h("div", { class: "offer-row" },
      iconButton("first", _("One round back"), () => goTo(step.previous_round)),
      iconButton("back", _("One move back"), () => goTo(move - 1)),
      h("input", { type: "range", min: 0, max: step.moves, value: move, "aria-label": where, onChange: (/** @type {Event} */ event) => goTo(Number(valueOf(event))) }),
      iconButton("forward", _("One move forward"), () => goTo(move + 1)),
      iconButton("last", _("One round forward"), () => goTo(step.next_round))));
  const extras = [
    select([["", _("All hands are open.")], ...seats], seat, setSeat, _("Seat")),
    button(_("Review"), review, "pill"),
    step.move < step.moves && analyseButton(past, step.move, "pill"),
    step.move < step.moves && playOnButton(past, step.move, "pill"),
    button(_("Close the replay"), close, "pill"),
  ];
  const lingering = frame.log.slice(-3).some((entry) => entry.type === "trick_won") && !frame.screen.zones.some((zone) => !zone.past && zone.seats.length);
  return h(Board, { frame, lingering, pending: null, extras, controls, play: () => {}, tell: () => {} });
}

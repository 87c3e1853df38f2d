/** One choice of a review, on the real table as its maker saw it. */
/** @import { ComponentChildren } from "preact" */
/** @import { Face, Past, Position, ReviewedMove } from "./types.js" */
import { h } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { frameOf, frozen, judgement, marksFor, panel, thinking } from "./coach.js";
import { useShortcut } from "./keys.js";
import { analyseButton, playOnButton } from "./past.js";
import { lastTrick } from "./results.js";
import { button, failure, iconButton, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {{ moves: ReviewedMove[], at: number, past: Past, over: boolean, below?: (move: ReviewedMove) => ComponentChildren,
 *   faces: Record<string, Face>, goTo: (at: number) => void, back: () => void }} props */
export function Moment({ moves, at, past, over, below, faces, goTo, back }) {
  const { value, error, retry } = useLoaded(async (signal) => {
    /** @type {Position} */
    const position = await ask("coach/position", { ...past.asked, move: moves[at].index }, signal);
    return { position, move: moves[at], at };
  }, [moves[at]]);
  const frame = useMemo(() => value && frameOf(frozen(value.position), value.move.index), [value]);
  /** @param {number} by */
  const step = (by) => () => moves[at + by] && goTo(at + by);
  useShortcut("ArrowLeft", step(-1));
  useShortcut("ArrowRight", step(1));
  const opener = useMemo(() => document.activeElement, []);
  useEffect(() => () => void setTimeout(() => opener instanceof HTMLElement && opener.focus()), []);

  if (!value || !frame) return h("div", { class: "message" }, error ? [h("p", null, error), button(_("Try again"), retry, "primary"), button(_("Back"), back)] : thinking(_("The coach thinks…")));
  const { move, position } = value;
  const controls = h("div", { class: "offers" }, h("div", { class: "offer-row" },
    iconButton("close", _("Overview"), back),
    iconButton("back", _("Previous choice"), step(-1)),
    h("span", { class: "count" }, `${value.at + 1} / ${moves.length}`),
    iconButton("forward", _("Next choice"), step(1)),
    playOnButton(past, move.index, "")));
  const coach = panel(error ? failure({ error, retry }) : judgement(move, faces, move.heading), !error && below?.(move));
  const marks = marksFor(position, move.best, move.sound ? undefined : move.move);
  return h(Board, { frame, lingering: false, pending: null, extras: [lastTrick(frame), over && analyseButton(past, move.index, "pill")], controls, coach, marks, play: () => {}, tell: () => {} });
}

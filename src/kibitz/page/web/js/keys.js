/** Play by keyboard: arrows go through the cards and buttons, and the focus is never lost. */
/** @import { RefObject } from "preact" */
/** @import { Frame } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { useEffect, useRef } from "preact/hooks";

const STEPS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1 });

let usesKeys = false;
addEventListener("keydown", () => (usesKeys = true));
addEventListener("pointerdown", () => (usesKeys = false));

const inDialog = () => document.querySelector("dialog[open]") !== null;
/** @param {KeyboardEvent} event */
const isOurs = (event) => !(inDialog() || event.altKey || event.ctrlKey || event.metaKey);

/** @param {string} key @param {(() => unknown) | null} action */
export function useShortcut(key, action) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => isOurs(event) && !event.repeat && event.key?.toLowerCase() === key.toLowerCase() && action?.();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** @param {RefObject<HTMLElement | null>} board @param {Picking} picking @param {Frame} frame */
export function useKeys(board, picking, frame) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...(board.current?.querySelectorAll(selector) ?? [])]);

  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!isOurs(event) || !frame.screen.actions.length) return;
      // There the arrows scroll.
      if (document.activeElement?.matches(".coach-body") && ["ArrowUp", "ArrowDown"].includes(event.key)) return;
      const stops = [...all(".hand .card"), ...all(".offer")];
      const at = stops.findIndex((stop) => stop === document.activeElement);
      if (event.key in STEPS) stops.at(Math.max(-1, at + STEPS[event.key]) % stops.length)?.focus();
      else if (event.key === "ArrowUp") all(".offer")[0]?.focus();
      else if (event.key === "ArrowDown") (all(".hand .fits")[0] ?? stops[0])?.focus();
      else if (event.key === "Escape") picking.cancel();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const inChooser = picking.picked.length > 0 && !frame.screen.combines && !picking.gathers;
  // A focus that the player placed is theirs: only one that was lost or parked here is moved.
  const parked = useRef(/** @type {HTMLElement | undefined} */ (undefined));
  const chosen = useRef(/** @type {HTMLElement | undefined} */ (undefined));
  function placeFocus() {
    const [focus, cancelled] = [document.activeElement, chosen.current];
    chosen.current = inChooser ? all(".hand .picked")[0] : undefined;
    if (!usesKeys || inDialog()) return;
    if (inChooser) all(".offer")[0]?.focus();
    else if (cancelled?.matches(".fits") && cancelled.isConnected) cancelled.focus();
    else if (focus === document.body || (focus === parked.current && !focus.matches(".fits"))) {
      parked.current = [...all(".hand .fits"), ...all(".offer:not(.standing)"), ...all(".offers .primary"), ...all(".hand .card")][0];
      parked.current?.focus();
    }
  }
  useEffect(placeFocus, [frame.match, frame.n, `${frame.view.hand}`, frame.view.legal.length > 0, inChooser]);
  useEffect(() => {
    function onUncovered() {
      // The card that had the focus before a result may be one of the next deal, and not the next thing to do.
      parked.current = all(".hand .card:focus")[0];
      placeFocus();
    }
    addEventListener("uncovered", onUncovered);
    return () => removeEventListener("uncovered", onUncovered);
  });
}

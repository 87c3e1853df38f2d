/** How large cards can be in the room that the table's grid leaves them. Lengths are in pixels. */
/** @import { RefObject } from "preact" */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

// In card widths: a card's height, its corner's size, and the most of it that a neighbour leaves in view.
const HEIGHT = 1.4;
const CORNER = { width: 0.46, height: 0.76 };
const MOST_STEP = 1.04;
const LEAST_TARGET = 24;
const LEAST_IN_HAND = 36;
const SCROLLED = 48;
// Above each row of the hand, for a raised card and its mark.
const HEADROOM = 18;
const GAP = 6;
const LINE = 15;
const LABEL_WIDTH = 68;

/** @typedef {{ width: number, height: number }} Room */

/** @param {Room} room */
export const isWide = ({ width, height }) => width >= 2 * height;

/** The largest cards, in the fewest rows, at which each corner shows and can be hit. @param {Room} room @param {number} count @param {number} most */
export function fitHand({ width, height }, count, most) {
  /** @param {number} card */
  function at(card) {
    const fitting = Math.max(1, Math.floor((width - card) / Math.max(LEAST_TARGET, card * CORNER.width)) + 1);
    const rows = Math.max(1, Math.ceil(count / fitting));
    const across = Math.ceil(count / rows);
    const step = Math.floor(Math.min(card * MOST_STEP, (width - card) / Math.max(1, across - 1)) * 4) / 4;
    return { card, step, span: card + (across - 1) * step, needed: rows * HEADROOM + card * (HEIGHT + (rows - 1) * CORNER.height) };
  }
  for (let card = most; card >= LEAST_IN_HAND; card--) if (at(card).needed <= height) return at(card);
  return at(SCROLLED);
}

/** Cards that lie apart, each with a name below. @param {Room} room @param {number} count @param {number} most */
export function fitTrick({ width, height }, count, most) {
  const ways = [1, 2].map((rows) => {
    const across = Math.ceil(count / rows);
    const slot = Math.floor(width / across) - GAP;
    const card = Math.floor(Math.min(most, slot, (height / rows - LINE - 2 * GAP) / HEIGHT));
    const used = Math.min(slot, Math.max(card + GAP, LABEL_WIDTH));
    return { card, slot: used, span: across * (used + GAP) };
  });
  return ways[1].card > 1.15 * ways[0].card ? ways[1] : ways[0];
}

/** Labelled heaps side by side, whose cards each show half. @param {Room} room @param {number[]} counts @param {number} most */
export function fitHeaps({ width, height }, counts, most) {
  /** @param {number} card */
  const needed = (card) => counts.reduce((sum, count) => sum + Math.max(LABEL_WIDTH, (card * (Math.max(1, count) + 1)) / 2) + 2 * GAP, -2 * GAP);
  let card = Math.floor(Math.min(most, (height - Math.min(2, counts.length) * LINE - GAP) / HEIGHT));
  while (card > LEAST_TARGET && needed(card) > width) card--;
  return { card };
}

/**
 * Keeps an element's CSS variables at what `fit` makes of its room. They are set before the parent's effects run, so cards fly to their true places.
 * @param {(room: Room) => Record<string, number>} fit @returns {RefObject<HTMLDivElement | null>}
 */
export function useFit(fit) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (ref.current);
    function apply() {
      const room = { width: element.clientWidth, height: element.clientHeight };
      const lengths = fit(room);
      for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
      element.toggleAttribute("data-scrolls", lengths.needed > room.height);
      element.toggleAttribute("data-wide", isWide(room));
    }
    const observer = new ResizeObserver(apply);
    observer.observe(element, { box: "border-box" });
    apply();
    return () => observer.disconnect();
  });
  return ref;
}

/** @param {string} query */
export function useMedia(query) {
  const [matches, setMatches] = useState(matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const follow = () => setMatches(media.matches);
    media.addEventListener("change", follow);
    follow();
    return () => media.removeEventListener("change", follow);
  }, [query]);
  return matches;
}

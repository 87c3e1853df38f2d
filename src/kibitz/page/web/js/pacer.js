/** Shows views one after another, and lets a finished trick lie long enough to be read. */
/** @import { Frame, ViewMessage } from "./types.js" */

const LINGER_MS = 1400;
const STEP_MS = 220;
const MOST_WAITING = 8;
const LOG_LENGTH = 200;

export class Pacer {
  /** @type {Frame[]} */
  waiting = [];
  /** @type {Frame | null} */
  latest = null;
  /** @type {Frame | null} */
  shown = null;
  timer = 0;

  /** @param {(frame: Frame | null, lingering: boolean) => void} show */
  constructor(show, stepMs = STEP_MS) {
    this.stepMs = stepMs;
    this.show = show;
  }

  /** @param {ViewMessage} message */
  add(message) {
    const before = this.latest?.match === message.match ? this.latest : null;
    const told = before?.log.at(-1)?.n ?? -1;
    const { log, sheet, ending, faces } = message.screen;
    const news = log.filter((entry) => entry.n > told);
    // A view that starts afresh, as after a change of language, tells its events again.
    const earlier = (before?.log ?? []).filter((entry) => !log.length || entry.n < log[0].n);
    this.latest = {
      ...message,
      news: before ? news : news.filter((entry) => entry.n === 0),
      log: [...earlier, ...log].slice(-LOG_LENGTH),
      sheet: sheet ?? before?.sheet ?? [],
      ending: ending ?? before?.ending,
      faces: { ...before?.faces, ...faces },
    };
    this.waiting.push(this.latest);
    if (!this.timer) this.next();
  }

  next() {
    this.timer = 0;
    const hurried = this.waiting.length > MOST_WAITING || document.hidden;
    const frames = this.waiting.splice(0, hurried ? Infinity : 1);
    const frame = frames.at(-1);
    if (!frame) return this.show(this.shown, false);
    this.shown = { ...frame, news: frames.flatMap((each) => each.news) };
    const lingering = frame.news.some((entry) => ["trick_won", "round_over"].includes(entry.type));
    this.show(this.shown, lingering);
    this.timer = setTimeout(() => this.next(), lingering ? LINGER_MS : this.stepMs);
  }

  /** The player has acted, so has read enough. */
  hurry() {
    clearTimeout(this.timer);
    this.next();
  }

  clear() {
    this.waiting = [];
    this.latest = this.shown = null;
    this.hurry();
  }
}

/**
 * Shows views one after another, each for long enough to be read. A round or a match is shown
 * to its end, then comes its result, and all that has happened since waits until that is closed.
 */
/** @import { Frame, Position, Seat, Table, ViewMessage } from "./types.js" */
import { ask } from "./api.js";
import { closedResult, keepClosedResult } from "./device.js";

const LINGER_MS = 1400;
const ENDING_MS = 1800;
const STEP_MS = 220;
const MOST_WAITING = 8;
const LOG_LENGTH = 200;
const AFTER_ALL_MOVES = 1e9;
const TABLE_ID_LETTERS = 16;
const GONE = { kind: "human", person: null, present: false, stand_in: false, coached: false };

/** `result` is the frame whose result is open. `ownTurn` holds for the table as it is now, whatever is on show. */
/** @typedef {{ result: Frame | null, ownTurn: boolean }} Story */

/** What all of a table's invitations begin with. @param {string} id */
export const tableKey = (id) => id.slice(0, TABLE_ID_LETTERS);

/** Names a round's or a match's end. @param {Frame} frame */
const endOf = ({ match, sheet, view }) => `${match} ${view.over ? "over" : sheet.length}`;

/**
 * A view with all that the one before it told. Its log goes on from `own`, the same seat's latest: another's may name cards.
 * @param {Frame | null} latest @param {ViewMessage} message @param {Seat[]} [seats] @param {Frame} [own] @returns {Frame}
 */
function frameOf(latest, { n, match, view, screen, pass_to }, seats, own) {
  const before = latest?.match === match ? latest : null;
  const told = before?.log.at(-1)?.n ?? -1;
  const { log, sheet, ending, faces } = screen;
  const news = log.filter((entry) => entry.n > told);
  // A view that starts afresh, as after a change of language, tells its events again.
  const earlier = (before && own?.match === match ? own.log : []).filter((entry) => !log.length || entry.n < log[0].n);
  return {
    n, match, view, screen, seats, pass_to,
    news: before ? news : news.filter((entry) => entry.n === 0),
    log: [...earlier, ...log].slice(-LOG_LENGTH),
    sheet: sheet ?? before?.sheet ?? [],
    ending: ending ?? before?.ending,
    faces: { ...before?.faces, ...faces },
  };
}

export class Pacer {
  /** null stands for the lobby. @type {(Frame | null)[]} */
  waiting = [];
  /** @type {Frame | null} */
  latest = null;
  /** @type {Frame | null} */
  shown = null;
  /** @type {Frame | null} */
  result = null;
  /** Each seat's latest, and the onlookers'. @type {Map<number | null, Frame>} */
  bySeat = new Map();
  /** Without a table, as in a lesson, there are no results. @type {Table | null} */
  table = null;
  latestEnd = "";
  toldMatchEnd = 0;
  fetching = false;
  lingering = false;
  timer = 0;

  /** @param {(frame: Frame | null, lingering: boolean, story: Story) => void} show */
  constructor(show, stepMs = STEP_MS) {
    this.stepMs = stepMs;
    this.show = show;
  }

  /** @param {Table} table */
  follow(table) {
    this.table = table;
    const [match, round] = closedResult(tableKey(table.id))?.split(" ") ?? [];
    const wentOn = table.phase === "lobby" || table.match !== table.last_finished;
    if (wentOn && Number(match) === table.last_finished && round !== "over" && this.toldMatchEnd !== table.last_finished) this.fetchEnd(table);
    if (table.phase !== "lobby" || !(this.latest || this.fetching)) return;
    this.latest = null;
    this.enqueue(null);
  }

  /** The match that this device followed has ended meanwhile, and the table has gone on. @param {Table} table */
  async fetchEnd({ id, last_finished: match, seats }) {
    clearTimeout(this.timer);
    Object.assign(this, { toldMatchEnd: match, fetching: true, waiting: [], result: null });
    /** @type {Position | null} */
    const end = await ask(`tables/${id}/replay?match=${match}&move=${AFTER_ALL_MOVES}`).catch(() => null);
    // The seats may have changed since.
    const sat = end?.screen.players.map(({ name }, place) => seats.find((seat) => seat.name === name) ?? { ...GONE, name, place });
    if (end) this.waiting.unshift({ ...frameOf(null, { ...end, n: 0, match }, sat), ends: true });
    this.fetching = false;
    this.next();
  }

  /** @param {ViewMessage} message */
  add(message) {
    const [{ table }, { seat }] = [this, message.view];
    if (table && message.closing) {
      const closing = frameOf(this.latest, { ...message, ...message.closing }, table.seats, this.bySeat.get(seat));
      // A round is no news to a spectator who has just come, or to whoever plays on from a later one.
      const isOld = this.latest ? this.latest.match !== message.match && table.you.alone : table.you.person === null;
      if (isOld) keepClosedResult(tableKey(table.id), endOf(closing));
      if (this.isUntold(closing, table)) this.enqueueEnd(this.keep(closing));
    }
    const frame = this.keep(frameOf(this.latest, message, table?.seats, this.bySeat.get(seat)));
    if (table && frame.view.over && this.isUntold(frame, table)) this.enqueueEnd(frame);
    else this.enqueue(frame);
  }

  /** @param {Frame} frame */
  keep(frame) {
    this.bySeat.set(frame.view.seat, frame);
    return (this.latest = frame);
  }

  /** The number of the last event that this seat was shown in the match in play. @param {number} seat */
  lastTold(seat) {
    const own = this.bySeat.get(seat);
    return (own?.match === this.latest?.match ? own?.log.at(-1)?.n : undefined) ?? -1;
  }

  /** An open result that is told again, perhaps in another language, takes the new words. @param {Frame} frame @param {Table} table */
  isUntold(frame, table) {
    const [before, end] = [this.latestEnd, endOf(frame)];
    this.latestEnd = end;
    if (frame.view.over) this.toldMatchEnd = frame.match;
    if (this.result && endOf(this.result) === end) this.shown = this.result = { ...frame, news: [], ends: true };
    return end !== before && end !== closedResult(tableKey(table.id));
  }

  /** It takes the place of an earlier round's result that nobody has closed, but not of a match's. @param {Frame} frame */
  enqueueEnd(frame) {
    const last = this.waiting.findLastIndex((each) => each?.ends && !each.view.over);
    this.waiting = this.waiting.filter((each, at) => at > last || each?.view.over);
    if (this.result && !this.result.view.over) this.result = null;
    this.enqueue({ ...frame, ends: true });
  }

  /** @param {Frame | null} frame */
  enqueue(frame) {
    this.waiting.push(frame);
    if (this.timer || this.result || this.fetching) this.tell();
    else this.next();
  }

  next() {
    this.timer = 0;
    this.lingering = false;
    const end = this.waiting.findIndex((each) => each?.ends);
    const hurried = this.waiting.length > MOST_WAITING || document.hidden;
    const frames = this.waiting.splice(0, !hurried ? 1 : end < 0 ? Infinity : end + 1);
    const frame = frames.at(-1);
    if (frame === undefined) return this.tell();
    const id = this.table && tableKey(this.table.id);
    if (id && frame && !closedResult(id)?.startsWith(`${frame.match} `)) keepClosedResult(id, `${frame.match} 0`);
    // On a shared device a player sees the card that they drew before their hand is covered.
    const held = this.shown?.view.hand ?? [];
    const hasDrawn = this.waiting[0]?.view.seat === null && frame?.view.hand.some((card) => !held.includes(card));
    this.shown = frame && { ...frame, news: frames.flatMap((each) => (each?.match === frame.match ? each.news : [])) };
    this.lingering = Boolean(frame?.ends || this.shown?.news.some((entry) => ["trick_won", "round_over"].includes(entry.type)));
    this.timer = frame?.ends
      ? setTimeout(() => this.openResult(), ENDING_MS)
      : setTimeout(() => this.next(), this.lingering || hasDrawn ? LINGER_MS : this.stepMs);
    this.tell();
  }

  tell() {
    this.show(this.shown, this.lingering, { result: this.result, ownTurn: Boolean(this.latest?.view.legal.length) || this.latest?.pass_to !== undefined });
  }

  openResult() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.result = this.shown &&= { ...this.shown, ends: true };
    this.tell();
  }

  closeResult() {
    if (!this.result || !this.table) return;
    keepClosedResult(tableKey(this.table.id), endOf(this.result));
    this.shown &&= { ...this.shown, ends: false };
    this.result = null;
    this.next();
  }

  /** The player has acted, so has read enough. */
  hurry() {
    if (this.fetching || this.shown?.ends) return;
    clearTimeout(this.timer);
    this.next();
  }

  clear() {
    this.waiting = [];
    this.latest = this.shown = this.result = null;
    this.hurry();
  }
}

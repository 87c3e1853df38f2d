/** The socket to a table. It notices silence, reconnects, and keeps each command until it is answered. */
/** @import { Command } from "./types.js" */
import { isLocal, request, ROOT } from "./api.js";
import { transport } from "./transport.js";
import { _ } from "./words.js";

const PING_MS = 4000;
const ANSWER_MS = 3500;
const RETRY_MS = [200, 500, 1000, 2000];
// One socket may fail by chance although the server has just answered.
const BLOCKED_AFTER = 2;
/** These may wait for a connection. */
const PATIENT = ["move", "chat", "transfer", "hold"];
/** These do no harm if they arrive twice. */
const REPEATABLE = [...PATIENT, "leave"];

export class Link {
  /** @type {import("./transport.js").Socket | null} */
  socket = null;
  /** By id. @type {Map<string, { command: Command, settle: (done: boolean) => void }>} */
  unanswered = new Map();
  online = false;
  failures = 0;
  /** Sockets in a row that never opened, although the server answered in HTTP. */
  unopened = 0;
  /** Why there is no connection, if that is known. */
  cause = "";
  /** @type {AbortController | null} */
  asking = null;
  retry = 0;
  silence = 0;
  ended = new AbortController();

  /**
   * @param {string} table
   * @param {object} hello
   * @param {(message: any) => void} hear gets each message, and "link" when the state here changes
   */
  constructor(table, hello, hear) {
    this.url = new URL(`api/tables/${table}/socket`, ROOT).href.replace(/^http/, "ws");
    this.hello = hello;
    this.hear = hear;
    this.pulse = setInterval(() => this.probe(), PING_MS);
    const { signal } = this.ended;
    for (const change of ["online", "offline"]) addEventListener(change, () => this.connect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    this.connect();
  }

  /** The move that is on its way. */
  get pending() {
    return [...this.unanswered.values()].find(({ command }) => command.type === "move")?.command;
  }

  connect() {
    this.drop();
    if (!navigator.onLine && !isLocal(ROOT) && !transport.onDevice) {
      this.retry = setTimeout(() => this.connect(), PING_MS);
      return;
    }
    if (this.failures) this.askFirst();
    else this.open();
  }

  /** Firefox holds a socket back for up to a minute after failed ones, so none is tried in vain. */
  async askFirst() {
    const { signal } = (this.asking = new AbortController());
    this.expectAnswer(2 * ANSWER_MS);
    const refusal = await request("probe", {}, signal).then(() => null, (error) => error);
    if (signal.aborted) return;
    if (refusal) {
      this.unopened = 0;
      this.cause = refusal.code === "bad_origin" ? refusal.message : "";
      return this.lost();
    }
    if (this.unopened++ >= BLOCKED_AFTER) {
      this.cause = _("The server answers, but the table's WebSocket does not get through. A proxy on the way must pass on the Upgrade and Connection headers.");
    }
    this.drop();
    this.open();
  }

  open() {
    const socket = (this.socket = transport.socket(this.url));
    socket.onopen = () => {
      this.unopened = 0;
      this.cause = "";
      this.send({ type: "hello", ...this.hello });
      for (const { command } of this.unanswered.values()) this.send(command);
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lost();
    this.expectAnswer(2 * ANSWER_MS);
  }

  /** @param {any} message */
  receive(message) {
    // Only silence calls for a ping. The server sends its own, and hears the answers.
    clearInterval(this.pulse);
    this.pulse = setInterval(() => this.probe(), PING_MS);
    // A refused hello is no connection: the tries slow down, and a pending move keeps waiting.
    if (!this.online && message.type === "error" && !message.fatal) return this.hear(message);
    clearTimeout(this.silence);
    this.silence = this.failures = 0;
    if (message.type === "ping") this.send({ type: "pong" });
    if (message.code === "removed") this.settle((command) => command.type === "leave", true);
    // A person who left as the connection broke is back as a spectator.
    if (message.code === "not_seated" && this.settle((command) => command.type === "leave", true)) return;
    this.hear(message);
    if (message.fatal) return this.close();
    if (!this.online) this.report(true);
    if (message.type === "view") this.settle((command) => command.type === "move" && command.n !== message.n, true);
    else if (["done", "error"].includes(message.type)) this.settle((command) => command.id === message.id, message.type === "done");
  }

  /** @param {(command: Command) => boolean} such @param {boolean} done @returns {boolean} whether there was any */
  settle(such, done) {
    const found = [...this.unanswered].filter(([, { command }]) => such(command));
    for (const [id, { settle }] of found) {
      this.unanswered.delete(id);
      settle(done);
    }
    if (found.length) this.report(this.online);
    return found.length > 0;
  }

  /** @param {object} message @returns {boolean} whether it went out */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** Whether it was done. If not, `hear` has been told why. @param {Command} wanted @returns {Promise<boolean>} */
  command(wanted) {
    return new Promise((settle) => {
      // Sitting down opens a new socket, which is no outage.
      const isOpening = this.socket && !this.failures;
      if (!this.online && !isOpening && !PATIENT.includes(wanted.type)) {
        this.hear({ type: "error", message: _("The server cannot be reached.") });
        return settle(false);
      }
      const command = { ...wanted, id: Math.random().toString(36).slice(2) };
      this.unanswered.set(command.id, { command, settle });
      this.report(this.online);
      if (this.send(command)) this.expectAnswer(ANSWER_MS);
    });
  }

  /** The server plays a move with this `n` once, however often it arrives. @param {number} n @param {string} move */
  move(n, move) {
    this.command({ type: "move", n, move });
  }

  probe() {
    if (this.send({ type: "ping" })) this.expectAnswer(ANSWER_MS);
  }

  wake() {
    if (this.online) this.probe();
    else this.connect();
  }

  /** @param {number} within */
  expectAnswer(within) {
    if (!transport.onDevice) this.silence ||= setTimeout(() => this.lost(), within);
  }

  lost() {
    this.drop();
    this.retry = setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  drop() {
    clearTimeout(this.retry);
    clearTimeout(this.silence);
    this.silence = 0;
    this.asking?.abort();
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.report(false);
    if (this.settle((command) => !REPEATABLE.includes(command.type), false)) {
      this.hear({ type: "error", message: _("The connection broke, so that may not have arrived.") });
    }
  }

  /** @param {boolean} online */
  report(online) {
    this.online = online;
    const unanswered = [...this.unanswered.values()].map(({ command }) => command);
    this.hear({ type: "link", online, cause: this.cause, pending: this.pending?.move ?? null, unanswered });
  }

  close() {
    this.ended.abort();
    clearInterval(this.pulse);
    this.hear = () => {};
    this.drop();
    this.settle(() => true, false);
  }
}

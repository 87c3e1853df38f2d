/** The socket to a table. It notices silence, reconnects, and resends a move until it is answered. */
import { isLocal, request, ROOT } from "./api.js";
import { _ } from "./words.js";

const PING_MS = 4000;
const ANSWER_MS = 3500;
const RETRY_MS = [200, 500, 1000, 2000];
// One socket may fail by chance although the server has just answered.
const BLOCKED_AFTER = 2;

export class Link {
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {{ n: number, move: string } | null} */
  pending = null;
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

  connect() {
    this.drop();
    if (!navigator.onLine && !isLocal(ROOT)) {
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
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => {
      this.unopened = 0;
      this.cause = "";
      this.send({ type: "hello", ...this.hello });
      if (this.pending) this.send({ type: "move", ...this.pending });
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lost();
    this.expectAnswer(2 * ANSWER_MS);
  }

  /** @param {any} message */
  receive(message) {
    // A refused hello is no connection: the tries slow down, and a pending move keeps waiting.
    if (!this.online && message.type === "error" && !message.fatal) return this.hear(message);
    clearTimeout(this.silence);
    this.silence = this.failures = 0;
    if (message.type === "ping") this.send({ type: "pong" });
    const answered = message.type === "error" || (message.type === "view" && message.n !== this.pending?.n);
    this.hear(message);
    if (message.fatal) this.close();
    else if (!this.online || (this.pending && answered)) this.report(true, answered ? null : this.pending);
  }

  /** @param {object} message @returns {boolean} whether it went out */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** The server plays a move with this `n` once, however often it arrives. @param {number} n @param {string} move */
  move(n, move) {
    this.report(this.online, { n, move });
    if (this.send({ type: "move", n, move })) this.expectAnswer(ANSWER_MS);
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
    this.silence ||= setTimeout(() => this.lost(), within);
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
    this.report(false, this.pending);
  }

  /** @param {boolean} online @param {Link["pending"]} pending */
  report(online, pending) {
    this.online = online;
    this.pending = pending;
    this.hear({ type: "link", online, cause: this.cause, pending: pending?.move ?? null });
  }

  close() {
    this.ended.abort();
    clearInterval(this.pulse);
    this.hear = () => {};
    this.drop();
  }
}

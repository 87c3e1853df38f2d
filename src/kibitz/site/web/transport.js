/** The page's calls and sockets, as messages to the worker. `kibitz/site/host.py` is their other end. */
import { _ } from "../js/words.js";

/** @typedef {{ type: "begin" | "text" | "end", text: string, status: number, headers: Record<string, string> }} Told */
/** `stopped` is called if Kibitz starts again from what is saved. @typedef {{ hear: (told: Told) => void, stopped: (cause: string) => void }} Exchange */

/** How far Kibitz is. `trouble` is "download", "storage", "full" or "engine" once it has failed for good. Each change fires the event "engine". */
export const engine = { done: 0, total: 0, ready: false, hasRun: false, trouble: "", detail: "" };

/** @type {Map<number, Exchange>} */
const exchanges = new Map();
/** What waits for Kibitz to be ready. @type {object[]} */
const unsent = [];
/** @type {Worker} */
let worker;
let run = 0;
let lastId = 0;

/** @param {Partial<typeof engine>} news */
const report = (news) => (Object.assign(engine, news), dispatchEvent(new Event("engine")));

/** @param {object} message */
const send = (message) => (engine.ready ? worker.postMessage({ run, text: JSON.stringify(message) }) : unsent.push(message));

/** @param {string} cause */
export const complaint = (cause) =>
  cause === "full" ? _("That was not saved: this device's storage is full. Free some space, and try again.") : _("Kibitz could not start on this device.");

/** @param {string} cause */
function stopAll(cause) {
  unsent.length = 0;
  const stopped = [...exchanges.values()];
  exchanges.clear();
  for (const exchange of stopped) exchange.stopped(cause);
}

/** @param {any} news */
function hear(news) {
  if (news.type === "progress") report({ done: news.done, total: news.total });
  else if (news.type === "told") {
    for (const told of news.texts.map((/** @type {string} */ text) => JSON.parse(text))) {
      exchanges.get(told.id)?.hear(told);
      if (told.type === "end") exchanges.delete(told.id);
    }
  } else if (news.type === "ready") {
    run = news.run;
    report({ ready: true, hasRun: true });
    unsent.splice(0).forEach(send);
  } else {
    report({ ready: false, ...(news.type === "failed" && { trouble: news.cause, detail: news.detail }) });
    stopAll(news.cause);
  }
}

/** @param {string} cause @param {string} detail */
export const failEngine = (cause, detail) => hear({ type: "failed", cause, detail });

export function startEngine() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => failEngine(engine.ready ? "engine" : "download", message ?? "");
}

/** Gives a function that sends more of it. @param {object} first @param {Exchange} exchange */
function begin(first, exchange) {
  const id = ++lastId;
  if (engine.trouble) setTimeout(exchange.stopped, 0, engine.trouble);
  else exchanges.set(id, exchange), send({ id, ...first });
  /** @param {"text" | "end"} type @param {string} [text] */
  return (type, text) => {
    if (exchanges.has(id)) send({ id, type, text });
    if (type === "end") exchanges.delete(id);
  };
}

/** @param {string} url @param {RequestInit} options @returns {Promise<Response>} */
export const call = (url, options) =>
  new Promise((resolve, reject) => {
    const { method, headers, body: text, signal } = options;
    signal?.throwIfAborted();
    /** @type {ReadableStreamDefaultController | null} */
    let body = null;
    const more = begin({ type: "call", url, method, headers, text }, {
      hear({ type, text, status, headers }) {
        if (type === "begin") resolve(new Response(new ReadableStream({ start: (controller) => (body = controller) }), { status, headers }));
        else if (type === "text") body?.enqueue(new TextEncoder().encode(text));
        else if (body) body.close();
        else reject(new Error("no answer"));
      },
      stopped(cause) {
        if (body) body.error(new Error(cause));
        else if (cause === "outdated") resolve(call(url, options));
        else resolve(Response.json({ code: "unavailable", message: complaint(cause) }, { status: 503 }));
      },
    });
    signal?.addEventListener("abort", () => (more("end"), body?.error(signal.reason), reject(signal.reason)));
  });

/** @param {string} url @returns {import("../js/transport.js").Socket} */
export function openSocket(url) {
  /** @type {unknown} */
  let lastCommand;
  /** @type {any} */
  const socket = {
    readyState: WebSocket.CONNECTING,
    /** @param {string} text */
    send: (text) => ((lastCommand = JSON.parse(text).id ?? lastCommand), more("text", text)),
    close: () => more("end"),
  };
  const closed = () => ((socket.readyState = WebSocket.CLOSED), socket.onclose?.());
  const more = begin({ type: "socket", url }, {
    hear({ type, text }) {
      if (type === "begin") (socket.readyState = WebSocket.OPEN), socket.onopen?.();
      else if (type === "text") socket.onmessage?.({ data: text });
      else closed();
    },
    stopped(cause) {
      // After another tab's change the page sends its move again. One that cannot be saved is refused.
      if (cause !== "outdated") socket.onmessage?.({ data: JSON.stringify({ type: "error", code: "unavailable", message: complaint(cause), id: lastCommand }) });
      closed();
    },
  });
  return socket;
}

/** HTTP calls. All addresses are relative to where Kibitz is served, so a prefix works. */
import { deviceEnded, deviceUnknown, me, prefs, seatTokens } from "./device.js";
import { transport } from "./transport.js";
import { _ } from "./words.js";

export const ROOT = new URL("../../../", import.meta.url);
const PATIENCE_MS = 15_000;
// The server gives its coach 30 seconds.
const COACH_PATIENCE_MS = 35_000;
const FILE_PATIENCE_MS = 900_000;

/** @param {string} path */
const patienceFor = (path) => (/^people\/(data|import)$/.test(path) ? FILE_PATIENCE_MS : path.startsWith("coach/") ? COACH_PATIENCE_MS : PATIENCE_MS);

class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** Whether this address leads every device to itself. @param {URL} url */
export const isLocal = ({ hostname }) => /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/.test(hostname);

/** @param {string} path */
export function apiUrl(path) {
  const url = new URL(`api/${path}`, ROOT);
  url.searchParams.set("language", prefs.language);
  if (prefs.suits) url.searchParams.set("suits", prefs.suits);
  return url.href;
}

const unreachable = () => new Refusal("unreachable", _("The server cannot be reached."));

/**
 * Gives a call up when its caller does, or when the server is silent for too long. `heard` starts that time anew.
 * @template T @param {string} path @param {AbortSignal | undefined} wanted @param {(signal: AbortSignal, heard: () => void) => Promise<T>} call
 */
async function inTime(path, wanted, call) {
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  let timer = 0;
  function heard() {
    clearTimeout(timer);
    if (!transport.onDevice) timer = setTimeout(giveUp, patienceFor(path));
  }
  heard();
  if (wanted?.aborted) giveUp();
  wanted?.addEventListener("abort", giveUp);
  try {
    return await call(limit.signal, heard);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw limit.signal.aborted ? new Refusal("unreachable", _("The server takes too long to answer.")) : unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** A text is sent as it is. @param {string} path @param {object | string | undefined} body @param {AbortSignal} signal */
async function fetched(path, body, signal) {
  const { id, device } = me() ?? {};
  const headers = { ...(device && { "Kibitz-Device": device }), ...(body && { "Content-Type": "application/json" }) };
  const sent = typeof body === "object" ? JSON.stringify(body) : body;
  const response = await transport.fetch(apiUrl(path), { signal, headers, ...(sent !== undefined && { method: "POST", body: sent }) });
  if (response.ok) return response;
  const error = await response.json();
  if (error?.code === "bad_device") deviceEnded(device);
  if (error?.code === "no_device") deviceUnknown(id);
  throw error?.message ? new Refusal(error.code, error.message) : unreachable();
}

/** A GET, or with a body a POST. Throws a Refusal. @param {string} path @param {object} [body] @param {AbortSignal} [wanted] */
export const request = (path, body, wanted) => inTime(path, wanted, (signal) => fetched(path, body, signal));

/** The same, for JSON. @param {string} path @param {object | string} [body] @param {AbortSignal} [wanted] @returns {Promise<any>} */
export const ask = (path, body, wanted) => inTime(path, wanted, async (signal) => (await fetched(path, body, signal)).json());

/** It shows a private table's results only for a token of that table. @param {string} call @param {object} body @param {AbortSignal} [signal] */
export const askScoreboard = (call, body, signal) => ask(`scoreboard/${call}`, { ...body, tokens: seatTokens() }, signal);

/**
 * For an answer that comes after lines of JSON, which say how far the work is.
 * @param {string} path @param {object} body @param {AbortSignal} wanted @param {(news: any) => void} hear
 */
export const askSlowly = (path, body, wanted, hear) =>
  inTime(path, wanted, async (signal, heard) => {
    const reader = (await fetched(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece; (piece = (await reader?.read())?.value) !== undefined; heard()) {
      const lines = (rest + piece).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) hear(JSON.parse(line));
    }
    const answer = JSON.parse(rest);
    if (answer.type === "error") throw new Refusal(answer.code, answer.message);
    return answer;
  });

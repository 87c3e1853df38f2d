/** Addresses and HTTP calls. All are relative to where Kibitz is served, so a prefix works. */
/** @import { Place } from "./types.js" */
import { prefs, seatTokens } from "./device.js";
import { _ } from "./words.js";

export const ROOT = new URL("../../../", import.meta.url);
const PATIENCE_MS = 15_000;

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

/** A GET, or with a body a POST. Throws a Refusal. @param {string} path @param {object} [body] */
export async function request(path, body, signal = AbortSignal.timeout(PATIENCE_MS)) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(apiUrl(path), { signal, ...(body && post) }).catch(() => null);
  if (response?.ok) return response;
  const error = await response?.json().catch(() => null);
  throw error?.message ? new Refusal(error.code, error.message) : unreachable();
}

/** @param {string} path @param {object} [body] @param {AbortSignal} [signal] @returns {Promise<any>} */
export const ask = async (path, body, signal) => (await request(path, body, signal)).json();

/** It shows a private table's results only for a token of that table. @param {string} call @param {object} body @param {AbortSignal} [signal] */
export const askScoreboard = (call, body, signal) => ask(`scoreboard/${call}`, { ...body, tokens: seatTokens() }, signal);

/**
 * For an answer that comes after lines of JSON, which say how far the work is.
 * @param {string} path @param {object} body @param {AbortSignal} signal @param {(news: any) => void} hear
 */
export async function askSlowly(path, body, signal, hear) {
  const reader = (await request(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, answer] = ["", /** @type {any} */ (null)];
  try {
    for (let piece; (piece = (await reader?.read())?.value) !== undefined; ) {
      const lines = (rest + piece).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) hear(JSON.parse(line));
    }
    answer = JSON.parse(rest);
  } catch {
    throw unreachable();
  }
  if (answer.type === "error") throw new Refusal(answer.code, answer.message);
  return answer;
}

/** @param {string} address @param {object | null} [state] */
function visit(address, state = null, toTop = true) {
  history.pushState(state, "", new URL(address, ROOT));
  dispatchEvent(new Event("popstate"));
  if (toTop) scrollTo(0, 0);
}

export const tableOnShow = () => location.pathname.slice(ROOT.pathname.length).match(/^t\/([\w-]+)/)?.[1];

/** The table from which the statistics were opened. Their address must not invite to it. @returns {string | undefined} */
export const tableLeft = () => history.state?.table;

/** Shows the home page, or a table. @param {string} [table] */
export const go = (table) => visit(table ? `t/${table}` : "");

/** Shows a game's course, or with a kind and a key one lesson or drill. @param {string[]} parts */
export const goLearn = (...parts) => visit(`#learn/${parts.join("/")}`);

/** Shows the statistics, or some part of them. @param {Place} [place] @param {boolean} [toTop] */
export function goStats(place = {}, toTop) {
  const query = `${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
  visit(query ? `#stats?${query}` : "#stats", { table: tableOnShow() ?? tableLeft() }, toTop);
}

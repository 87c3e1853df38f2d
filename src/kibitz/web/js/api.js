/** Addresses and HTTP calls. All are relative to where Kibitz is served, so a prefix works. */
import { prefs } from "./device.js";
import { _ } from "./words.js";

export const ROOT = new URL("../../../", import.meta.url);
const PATIENCE_MS = 15_000;

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path */
export function apiUrl(path) {
  const url = new URL(`api/${path}`, ROOT);
  url.searchParams.set("language", prefs.language);
  if (prefs.suits) url.searchParams.set("suits", prefs.suits);
  return url.href;
}

/** A GET, or with a body a POST. Throws a Refusal. @param {string} path @param {object} [body] */
export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const unreachable = new Refusal("unreachable", _("The server cannot be reached."));
  const response = await fetch(apiUrl(path), { signal, ...(body && post) }).catch(() => null);
  if (response?.ok) return response;
  const error = await response?.json().catch(() => null);
  throw error?.message ? new Refusal(error.code, error.message) : unreachable;
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export const ask = async (path, body) => (await request(path, body)).json();

/** Shows the home page, or a table. @param {string} [table] */
export function go(table) {
  history.pushState(null, "", new URL(table ? `t/${table}` : "", ROOT));
  dispatchEvent(new Event("popstate"));
}

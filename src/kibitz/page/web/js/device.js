/** What this device remembers: whose it is, preferences, house rules, progress, and its passes to tables. */
/** @import { Pass, Rules } from "./types.js" */
import { transport } from "./transport.js";

export const LANGUAGES = { en: "English", de: "Deutsch", cs: "Čeština" };
const MOST_PASSES = 40;
// As many as the server reads.
const MOST_TOKENS = 2000;

/** @param {string} key */
export const storageKey = (key) => transport.keyPrefix + key;

/** Stands in where storage is forbidden or full. @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? otherwise);
  try {
    return JSON.parse(localStorage.getItem(storageKey(key)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in LANGUAGES);

export const prefs = {
  name: "",
  language: spoken ?? "en",
  theme: "",
  suits: "",
  /** By game. */
  levels: /** @type {Record<string, string>} */ ({}),
  /** One bot for all games, as Kibitz once kept it. */
  level: "",
  largeCards: false,
  confirm: false,
  sound: false,
  tutor: false,
  ...recall("prefs", {}),
};

/** @param {Partial<typeof prefs>} changes */
export function prefer(changes) {
  remember("prefs", Object.assign(prefs, changes));
  dispatchEvent(new Event("prefs"));
}

// Or this tab would store its own again, with the name of a person who has left.
addEventListener("storage", ({ key }) => {
  if (key !== storageKey("prefs") && key !== storageKey("ended")) return;
  Object.assign(prefs, recall("prefs", {}));
  dispatchEvent(new Event("prefs"));
});

/** The person whose device this is, and its secret. @returns {{ id: string, device: string, adopting?: boolean } | null} */
export const me = () => recall("me", null);

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(transport.keyPrefix)).map((key) => key.slice(transport.keyPrefix.length));
  } catch {
    return [];
  }
}

/** Of what follows the person from device to device. */
export const itemKeys = () => [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => /^(rules|named|progress)\./.test(key));

/** Drops all but the device's settings. @param {string} [why] for the page to tell */
export function startAfresh(why = "") {
  unsaved.clear();
  for (const key of storedKeys()) localStorage.removeItem(storageKey(key));
  remember("ended", why);
  prefer({ name: "" });
}

/** This secret was ended. Another tab may have got a new one. @param {string | undefined} secret */
export const deviceEnded = (secret) => void (secret && secret === me()?.device && startAfresh("ended"));

/**
 * The server has another database, or an older one. The device keeps its things, and becomes a person anew.
 * It does so with the same secret, which proves its earlier person if that database comes back.
 * @param {string | undefined} id of the person that it took itself for
 */
export function deviceUnknown(id) {
  if (!id || id !== me()?.id) return;
  remember("secret", me()?.device);
  remember("me", null);
  for (const key of itemKeys()) remember(`synced.${key}`, null);
  for (const change of ["items", "prefs"]) dispatchEvent(new Event(change));
}

/** @param {string} key @param {unknown} value */
export function keepItem(key, value) {
  remember(key, value);
  dispatchEvent(new Event("items"));
}

/** @param {string} game @returns {Rules} */
export const houseRules = (game) => recall(`rules.${game}`, {});

/** @param {string} game @param {Rules} rules */
export const keepHouseRules = (game, rules) => keepItem(`rules.${game}`, rules);

/** As JSON, which only the server reads. @param {string} game */
function progressText(game) {
  const progress = recall(`progress.${game}`, null);
  return progress === null ? null : JSON.stringify(progress);
}

/** @param {string} game @param {object | null} progress */
export const keepProgress = (game, progress) => keepItem(`progress.${game}`, progress);

/**
 * Keeps the progress that `ask` answers with. If another tab changed it meanwhile, `ask` starts again from there.
 * @template {{ progress?: object | null }} T @param {string} game @param {(progress: string | null) => Promise<T>} ask
 */
export async function changeProgress(game, ask) {
  for (;;) {
    const sent = progressText(game);
    const answer = await ask(sent);
    if (!answer.progress) return answer;
    if (progressText(game) !== sent) continue;
    keepProgress(game, answer.progress);
    return answer;
  }
}

/** By table, the latest last. @returns {[string, Pass][]} */
export const passes = () => recall("passes", []);

/** @param {string} id @returns {Pass} */
export const passFor = (id) => passes().find(([table]) => table === id)?.[1] ?? {};

/** They prove where this device sat, so they outlive their tables. The latest last. @returns {string[]} */
export const seatTokens = () => [...new Set([...recall("tokens", []), ...passes().flatMap(([, pass]) => pass.token ?? [])])].slice(-MOST_TOKENS);

/** @param {string} id @param {Pass | null} changes null forgets the table */
export function keepPass(id, changes) {
  remember("tokens", seatTokens());
  const kept = passes().filter(([table]) => table !== id);
  if (changes) kept.push([id, { ...passFor(id), ...changes }]);
  remember("passes", kept.slice(-MOST_PASSES));
}

/** Plays with this token from now on. With a name, the seat held so far is kept under it. @param {string} id @param {string} token @param {string | null} name */
export function takeSeat(id, token, name) {
  const { token: held, others = [] } = passFor(id);
  keepPass(id, { token, others: [...others.filter((other) => other.token !== token), ...(held && name ? [{ token: held, name }] : [])] });
}

/** A host whose seat is unknown is still the host, and another seat of this device's takes over. @param {string} id @param {string} code why */
export function loseSeat(id, code) {
  const next = code !== "no_table" && passFor(id).others?.at(-1);
  if (next) takeSeat(id, next.token, null);
  else keepPass(id, code === "bad_token" ? { token: undefined } : null);
}

/** @returns {[string, number][]} */
const linesRead = () => recall("read", []);

/** The last chat line that was read at a table. @param {string} id @returns {number} */
export const chatRead = (id) => Object.fromEntries(linesRead())[id] ?? 0;

/** @param {string} id @param {number} line */
export const keepChatRead = (id, line) =>
  remember("read", [...linesRead().filter(([table]) => table !== id), [id, line]].slice(-MOST_PASSES));

/** By table, the latest last. @returns {[string, string][]} */
const closedResults = () => recall("results", []);

/** The latest result that was closed at a table: the match, then the round, 0 for none yet, or "over". @param {string} id */
export const closedResult = (id) => closedResults().find(([table]) => table === id)?.[1];

/** @param {string} id @param {string} result */
export const keepClosedResult = (id, result) =>
  remember("results", [...closedResults().filter(([table]) => table !== id), [id, result]].slice(-MOST_PASSES));

/** By table, the latest last. @returns {[string, string][]} */
const briefings = () => recall("briefed", []);

/** What was unusual at a table when this device last showed it. @param {string} id */
export const rulesRead = (id) => briefings().find(([table]) => table === id)?.[1];

/** @param {string} id @param {string} gist */
export const keepRulesRead = (id, gist) =>
  remember("briefed", [...briefings().filter(([table]) => table !== id), [id, gist]].slice(-MOST_PASSES));

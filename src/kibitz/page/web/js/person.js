/** The lasting person whose device this is, and what follows them: their name, house rules and progress. */
import { ask } from "./api.js";
import { itemKeys, me, passes, prefer, prefs, recall, remember, seatTokens, startAfresh } from "./device.js";
import { tableOnShow } from "./router.js";

/** @typedef {{ version: number, value: any }} Item As the server last had it. */

const OUT_OF_DATE = -1;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One at a time, as each goes on from what the last has stored. A device that turns out to be unknown starts it again.
 * @param {() => Promise<unknown>} work
 */
function inTurn(work) {
  const done = queue.then(work).catch((refusal) => (refusal.code === "no_device" ? work() : Promise.reject(refusal)));
  queue = done.catch(() => {});
  return done;
}

export const newSecret = () => Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} key @returns {Item} */
const synced = (key) => recall(`synced.${key}`, { version: 0, value: null });

/** @param {string} key */
const textOf = (key) => JSON.stringify(recall(key, null));

/** @param {string} key */
const isChanged = (key) => textOf(key) !== JSON.stringify(synced(key).value);

/** The items that the server would not take. They stay on this device, and are offered again. @type {Set<string>} */
export const refused = new Set();

/** @returns {string | null} */
const typedName = () => recall("typed", null);

/** It renames the person with the next call that is about them. @param {string} name */
export const typeName = (name) => (remember("typed", name), prefer({ name }));

const hasThings = () => Boolean(prefs.name || seatTokens().length || passes().length || itemKeys().length);

async function create() {
  // Stored first, so that another tab, or another try after a lost answer, makes the same person.
  const device = recall("secret", newSecret());
  remember("secret", device);
  const { id } = await ask("people/new", { name: prefs.name, device }).catch((refusal) => {
    if (refusal.code === "bad_device") startAfresh("ended");
    throw refusal;
  });
  if (!me()) remember("me", { id, device, adopting: true });
  remember("secret", null);
}

/** The person takes the place of this device's tokens. */
async function adopt() {
  const held = passes().map(([table, { token, host, others = [] }]) => ({ table, token, host, others: others.map((other) => other.token) }));
  const tokens = seatTokens();
  if (held.length || tokens.length) {
    await ask("people/adopt", { tokens, passes: held });
    remember("passes", []);
    remember("tokens", []);
  }
  if (me()) remember("me", { ...me(), adopting: undefined });
}

/** Sends a typed name and this item, and takes what other devices have changed. @param {string} [key] */
async function exchange(key) {
  const [device, name, value] = [me()?.device, typedName(), key && textOf(key)];
  const known = Object.fromEntries(itemKeys().map((each) => [each, synced(each).version]));
  const changed = key && { key, value, version: known[key], drills: synced(key).value?.drills };
  const answer = await ask("people/sync", { id: me()?.id, known, name, changed });
  if (me()?.device !== device) return;
  if (me()?.id !== answer.id) remember("me", { ...me(), id: answer.id });
  if (name !== null && typedName() === name) remember("typed", null);
  if (name === null && typedName() === null && prefs.name !== answer.name) prefer({ name: answer.name });
  const isTaken = key !== undefined && !answer.refused;
  if (key) refused[isTaken ? "delete" : "add"](key);
  if (isTaken && value) remember(`synced.${key}`, { version: OUT_OF_DATE, value: JSON.parse(value) });
  for (const [each, item] of Object.entries(answer.items)) {
    // What was changed here meanwhile goes to the server next, which joins the two.
    if (isChanged(each)) continue;
    // After a backup was restored the device is ahead, and sends its own.
    const isAhead = each !== key && item.version < known[each];
    if (!isAhead) remember(each, JSON.parse(item.value));
    remember(`synced.${each}`, { version: isAhead ? OUT_OF_DATE : item.version, value: JSON.parse(item.value) });
    if (isAhead) dispatchEvent(new Event("items"));
  }
}

async function exchangeAll() {
  const changed = itemKeys().filter(isChanged);
  for (const key of changed.length ? changed : [undefined]) await exchange(key);
}

async function become() {
  if (!me()) await create();
  if (me()?.adopting) await adopt();
}

/** Makes this device a person's, under the name that was typed. Await it before anything that is to be theirs. */
export const becomePerson = () =>
  inTurn(async () => {
    await become();
    if (typedName() !== null) await exchange();
  });

/** Brings the device and the server up to date with each other. It makes the person once there is something to keep. */
export const sync = () => inTurn(async () => (me() || hasThings()) && become().then(exchangeAll));

/** The same in the background, where it may fail. It ends no token, as some tab may be playing with one. */
export const trySync = () =>
  inTurn(async () => {
    if (!me() && !tableOnShow() && hasThings()) await create();
    if (me()) await exchangeAll();
  }).catch(() => {});

export function keepInSync() {
  for (const reason of ["items", "online"]) addEventListener(reason, trySync);
  document.addEventListener("visibilitychange", () => me() && trySync());
  if (me()) trySync();
}

/**
 * The only module that changes the history. The path and the hash name a screen, and each `open` in the
 * query a layer above it, as in t/ID?open=review+1&open=choice+mine+12. Every layer is an entry of its own.
 * A static host has no page at t/ID, so there a table is ?table=ID.
 */
/** @import { Place } from "./types.js" */
import { ROOT } from "./api.js";
import { transport } from "./transport.js";

const TRAVEL_MS = 1000;

/** How to close the dialogs that have no address, such as a result. They share one entry. @type {(() => unknown)[]} */
const unaddressed = [];
/** Going back takes a moment, so changes wait for each other. */
let changes = Promise.resolve();
/** @type {(() => void) | null} */
let arrived = null;
let draw = () => {};

/** From the lowest to the top one. */
export const layers = () => new URLSearchParams(location.search).getAll("open");

export const tableOnShow = () =>
  (transport.onDevice ? location.search.match(/^\?table=([\w-]+)/) : location.pathname.slice(ROOT.pathname.length).match(/^t\/([\w-]+)/))?.[1];

/** @param {string} table */
const tableAddress = (table) => (transport.onDevice ? `?table=${table}` : `t/${table}`);

/** The table from which the statistics were opened. Their address must not invite to it. @returns {string | undefined} */
export const tableLeft = () => history.state?.table;

const onSharedEntry = () => Boolean(history.state?.unaddressed);

/** @param {string[]} names */
function addressWith(names, table = tableOnShow()) {
  const address = new URL(`${table ? tableAddress(table) : ""}${location.hash}`, ROOT);
  for (const name of names) address.searchParams.append("open", name);
  return address;
}

/** @param {number} steps @returns {Promise<void>} */
const back = (steps) =>
  new Promise((done) => {
    const timer = setTimeout(() => arrived?.(), TRAVEL_MS);
    arrived = () => (clearTimeout(timer), (arrived = null), done());
    history.go(-steps);
  });

/** @param {() => unknown} step */
function change(step) {
  changes = changes.then(async () => {
    await step();
    if (unaddressed.length && !onSharedEntry()) history.pushState({ ...history.state, unaddressed: true }, "");
    else if (!unaddressed.length && onSharedEntry()) await back(1);
  }).catch(reportError);
}

/** @param {URL} address @param {string | undefined} table @param {boolean} [instead] of the entry on top */
function enter(address, table, instead) {
  history[instead || onSharedEntry() ? "replaceState" : "pushState"]({ table, depth: address.searchParams.getAll("open").length }, "", address);
  draw();
}

/** @param {string} name */
export const openLayer = (name) => change(() => layers().includes(name) || enter(addressWith([...layers(), name]), tableLeft()));

/** In place of the top one. @param {string} name */
export const swapLayer = (name) => change(() => enter(addressWith([...layers().slice(0, -1), name]), tableLeft(), layers().length > 0));

/** With all above it. @param {string | undefined} name */
export const closeLayer = (name) =>
  change(async () => {
    const kept = layers().indexOf(name ?? "");
    if (kept < 0) return;
    await back(layers().length - kept + Number(onSharedEntry()));
    if (layers().length > kept) enter(addressWith(layers().slice(0, kept)), tableLeft(), true);
  });

/** Lets Back close a dialog that has no address. Call the result once it is gone. @param {() => unknown} close */
export function closeOnBack(close) {
  unaddressed.push(close);
  change(() => {});
  return () => {
    if (unaddressed.includes(close)) unaddressed.splice(unaddressed.indexOf(close), 1);
    change(() => {});
  };
}

/** Takes a transfer code out of the address. */
export const dropHash = () => change(() => enter(Object.assign(new URL(location.href), { hash: "" }), tableLeft(), true));

/** Puts a table's new invitation in place of the old one, if that is still on show. @param {string} old @param {string} table */
export const renewAddress = (old, table) =>
  change(() => tableOnShow() === old && history.replaceState(history.state, "", addressWith(layers(), table)));

/** @param {string} address @param {string} [table] */
const visit = (address, table, toTop = true, instead = false) =>
  change(() => {
    enter(new URL(address, ROOT), table, instead);
    if (toTop) scrollTo(0, 0);
  });

/** Shows the home page, or a table. @param {string} [table] */
export const go = (table) => visit(table ? tableAddress(table) : "");

/** Shows the page of a hash such as "#pad/ID". @param {string} hash @param {boolean} [instead] of the page on show, to which Back then does not lead */
export const goHash = (hash, instead) => visit(hash, undefined, true, instead);

/** To the page that this one was opened from. */
export const goBack = () => change(() => back(1));

/** Shows a game's course, or with a kind and a key one lesson or drill. @param {string[]} parts */
export const goLearn = (...parts) => visit(`#learn/${parts.join("/")}`);

/** Shows the statistics, or some part of them. @param {Place} [place] @param {boolean} [toTop] */
export function goStats(place = {}, toTop) {
  const query = `${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
  visit(query ? `#stats?${query}` : "#stats", tableOnShow() ?? tableLeft(), toTop);
}

/** @param {() => void} drawPage is called whenever the address has changed */
export function followAddress(drawPage) {
  // A link to a layer gets the entries beneath it, so that Back closes it like any other.
  const names = layers();
  if (names.length && history.state?.depth !== names.length) {
    for (let depth = 0; depth <= names.length; depth++) enter(addressWith(names.slice(0, depth)), undefined, depth === 0);
  }
  draw = drawPage;
  addEventListener("popstate", () => {
    if (!arrived && !onSharedEntry()) unaddressed.pop()?.();
    draw();
    arrived?.();
    change(() => {});
  });
  // A dialog hears Escape by itself.
  addEventListener("keydown", (event) => event.key === "Escape" && !document.querySelector("dialog[open]") && closeLayer(layers().at(-1)));
  change(() => {});
}

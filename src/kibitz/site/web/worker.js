/** The Web Worker in which Kibitz runs. Nothing that it says reaches the page before its database is saved. */
import { startPython } from "./runtime.js";
import { Outdated, Store } from "./store.js";

const ROOT = new URL("../../../", import.meta.url);
const FILE = "/tmp/kibitz.db";
/** SQLite counts its commits there. */
const COUNTER_AT = 24;
const PAUSE_AFTER_FAILURE_MS = 3000;

const store = new Store(`kibitz ${ROOT.pathname}`);
/** @type {any} */
let python;
/** Python's `Host`, while one runs. @type {any} */
let host = null;
/** Messages count only for the host that the page knew when it sent them. */
let run = 0;
/** @type {string[]} */
let untold = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** One step at a time. @param {() => unknown} step */
const inTurn = (step) => (queue = queue.then(step).catch(fail));

/** @param {any} error */
function fail(error) {
  host = null;
  console.error(error);
  const isDownloaded = python || error instanceof WebAssembly.CompileError;
  postMessage({ type: "failed", cause: isDownloaded ? (error instanceof DOMException ? "storage" : "engine") : "download", detail: `${error}` });
}

async function begin() {
  python.FS.writeFile(FILE, await store.load());
  /** @param {string} text */
  const tell = (text) => untold.push(text) === 1 && inTurn(saveAndTell);
  host = python.pyimport("kibitz.site.host").Host(ROOT.href, FILE, tell, () => queue);
  await host.start();
  postMessage({ type: "ready", run: ++run });
}

/** Goes on from what is saved. @param {"outdated" | "full"} cause */
async function beginAgain(cause) {
  await host.stop();
  host.destroy();
  [host, untold] = [null, []];
  postMessage({ type: "stopped", cause });
  store.close();
  if (cause === "full") await new Promise((done) => setTimeout(done, PAUSE_AFTER_FAILURE_MS));
  await begin();
}

function hasChanged() {
  const counter = new Uint8Array(4);
  const stream = python.FS.open(FILE, "r");
  python.FS.read(stream, counter, 0, counter.length, COUNTER_AT);
  python.FS.close(stream);
  return counter.some((byte, at) => byte !== store.saved[COUNTER_AT + at]);
}

async function saveAndTell() {
  const texts = untold.splice(0);
  if (!host || !texts.length) return;
  try {
    // No transaction waits for anything, so the file is whole whenever JavaScript runs.
    if (hasChanged()) await store.save(python.FS.readFile(FILE));
  } catch (error) {
    return beginAgain(error instanceof Outdated ? "outdated" : "full");
  }
  postMessage({ type: "told", texts });
}

addEventListener("message", ({ data }) =>
  inTurn(async () => {
    if (host && (await store.isOutdated())) await beginAgain("outdated");
    if (data.run === run) host?.hear(data.text);
  }),
);

inTurn(async () => {
  python = await startPython((done, total) => postMessage({ type: "progress", done, total }));
  await begin();
});

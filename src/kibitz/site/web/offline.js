/** Has `sw.js` keep the site on this device, and lets a new version take over when no tab is in use. */
import { ROOT } from "../js/api.js";

const NAME = `kibitz ${ROOT.pathname}`;
const SCRIPT = new URL("sw.js", ROOT).href;
const EDITION = import.meta.url.split("/").at(-3);
const LOOK_MS = 1000;

/** Each change fires the event "offline-copy". */
export const copy = {
  state: /** @type {"" | "loading" | "kept" | "broken" | "full" | "impossible"} */ (""),
  /** Of the download. */
  share: 0,
  /** Whether the browser has promised not to delete the data. */
  lasting: true,
  hasUpdate: false,
};

/** Ends this tab's claim on the version that runs. @type {(() => void) | null} */
let release = null;
let hasAsked = false;
/** Whether another version has taken over since this page was loaded. */
let isOutdated = false;

/** @type {Set<Cache>} */
const openCaches = new Set();

/** @param {Partial<typeof copy>} news */
const report = (news) => void (Object.assign(copy, news), dispatchEvent(new Event("offline-copy")));

const isServed = () => navigator.serviceWorker.controller?.scriptURL === SCRIPT;

/** Whether loading the page again would lose nothing, not even a tap. */
const isIdle = () => !release && !document.querySelector("[aria-busy=true], input:focus, dialog");

/** No tab changes the version while one is in use. @param {boolean} inUse */
export function setInUse(inUse) {
  release?.();
  release = null;
  if (!inUse) return;
  if (isOutdated) return location.reload();
  const released = new Promise((done) => (release = () => done(null)));
  navigator.locks?.request(NAME, { mode: "shared" }, () => released).catch(() => {});
  // Firefox puts the question to the person, so it waits until there is something to keep.
  if (!hasAsked) navigator.storage?.persist?.().then((lasting) => report({ lasting }), () => {});
  hasAsked = true;
}

/** @param {ServiceWorkerRegistration} registration */
function look({ installing, waiting, active }) {
  // A browser ends a worker that hears nothing for long, even in a download.
  (installing ?? (copy.state === "loading" ? active : null))?.postMessage("keep");
  const hasUpdate = Boolean(waiting && active);
  if (hasUpdate !== copy.hasUpdate) report({ hasUpdate });
  if (!isIdle()) return;
  if (isOutdated) location.reload();
  else if (hasUpdate) navigator.locks?.request(NAME, { ifAvailable: true }, (lock) => lock && waiting?.postMessage("take over"));
}

/** Until it serves this page, or has failed. @param {ServiceWorker} worker @returns {Promise<void>} */
const installed = (worker) =>
  new Promise((done) => {
    navigator.serviceWorker.addEventListener("controllerchange", () => done());
    worker.addEventListener("statechange", () => worker.state === "redundant" && done());
    worker.addEventListener("statechange", () => worker.state === "activated" && setTimeout(done, LOOK_MS));
  });

/**
 * A download leaves 60 MB in the worker that made it, and only the browser can end a service worker. So the first one,
 * which the engine's start follows, is made by the same script in a plain worker. What fails is left to the service worker.
 */
async function downloadFirst() {
  // WebKit, where it stores in memory, empties a cache once its last user has ended.
  openCaches.add(await caches.open(NAME));
  const worker = new Worker(SCRIPT);
  worker.postMessage("download");
  await new Promise((done) => (worker.onmessage = worker.onerror = done));
  worker.terminate();
}

async function register() {
  const workers = navigator.serviceWorker;
  workers.oncontrollerchange = () => workers.controller?.postMessage("which");
  workers.onmessage = ({ data: edition }) => (isOutdated = edition !== EDITION);
  new BroadcastChannel(NAME).onmessage = ({ data: { edition, ...news } }) => edition === EDITION && report(news);
  if (!isServed()) await downloadFirst();
  const registration = await workers.register(SCRIPT, { updateViaCache: "none" });
  setInterval(() => look(registration), LOOK_MS);
  // An installed app may stay open for weeks.
  const lookForUpdate = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
  const first = !registration.active && (registration.installing ?? registration.waiting);
  if (first) await installed(first);
  registration.active?.postMessage("keep");
  if (!registration.active && copy.state !== "full") report({ state: "broken" });
}

/** Returns when the engine can start: on the first visit after the download, so that nothing is fetched twice. */
export async function keepCopy() {
  navigator.storage?.persisted?.().then((lasting) => report({ lasting }), () => {});
  if (!navigator.serviceWorker) return report({ state: "impossible" });
  const registered = register().catch((error) => report({ state: error instanceof TypeError ? "broken" : "impossible" }));
  if (!isServed()) await registered;
}

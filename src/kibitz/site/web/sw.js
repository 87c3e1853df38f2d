/**
 * The service worker of one version. It is installed only once it has all of that version's files, each checked.
 * Versions share one cache, whose keys hold the hashes, so a file that has not changed is not fetched again.
 */

/** The build fills it in. The HTML is here as some hosts add to it. @type {{ edition: string, html: string, files: Record<string, { hash: string, bytes: number }> }} */
const VERSION = JSON.parse("{}");
/** A browser has six connections to an HTTP/1.1 host, and the page needs some. */
const LANES = 4;
const NEWS_MS = 100;

/** The page's types do not know a service worker. @type {any} */
const scope = self;
const root = new URL("./", location.href);
const cacheName = `kibitz ${root.pathname}`;
const tabs = new BroadcastChannel(cacheName);
/** @type {Promise<void> | null} */
let keeping = null;
let [doneBytes, allBytes, lastNews] = [0, 0, 0];

/** @param {string} name */
const keyOf = (name) => `${root}${name}?${VERSION.files[name].hash}`;

/** @param {object} news */
const tellTabs = (news) => tabs.postMessage({ edition: VERSION.edition, ...news });

/** @param {number} bytes */
function count(bytes) {
  doneBytes += bytes;
  if (Date.now() - lastNews < NEWS_MS) return;
  lastNews = Date.now();
  tellTabs({ state: "loading", share: doneBytes / allBytes });
}

/** Null if it has come spoilt. @param {string} name @param {RequestCache} cache */
async function checked(name, cache) {
  const response = await fetch(root + name, { cache });
  const pieces = [];
  for (let reader = response.body?.getReader(), piece; (piece = (await reader?.read())?.value); count(piece.length)) pieces.push(piece);
  const content = await new Blob(pieces).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash === VERSION.files[name].hash) return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  count(-content.byteLength);
  return null;
}

async function fetchMissing() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(VERSION.files).filter((name) => !kept.has(keyOf(name)));
  [doneBytes, allBytes] = [0, missing.reduce((sum, name) => sum + VERSION.files[name].bytes, 0)];
  // Each lane ends by itself, so that the next try has less to fetch.
  const lanes = await Promise.allSettled(Array.from({ length: LANES }, async () => {
    for (let name; (name = missing.pop()); ) {
      const response = (await checked(name, "default")) ?? (await checked(name, "reload"));
      if (!response) throw new Error(`${name} is not the file that was published.`);
      await cache.put(keyOf(name), response);
    }
  }));
  for (const lane of lanes) if (lane.status === "rejected") throw lane.reason;
}

const keepAll = () =>
  (keeping ??= fetchMissing().then(
    () => tellTabs({ state: "kept" }),
    (error) => {
      tellTabs({ state: error.name === "QuotaExceededError" ? "full" : "broken" });
      throw error;
    },
  ).finally(() => (keeping = null)));

async function dropOtherVersions() {
  // A still newer version needs its files, and does this in its turn.
  if (scope.registration.installing || scope.registration.waiting) return;
  const [cache, own] = [await caches.open(cacheName), new Set(Object.keys(VERSION.files).map(keyOf))];
  await Promise.all((await cache.keys()).filter(({ url }) => !own.has(url)).map((key) => cache.delete(key)));
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());

scope.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherVersions().finally(() => scope.clients.claim()));

scope.onmessage = (/** @type {any} */ event) => {
  if (event.data === "download") fetchMissing().catch(() => {}).then(() => scope.postMessage("")); // In a plain worker: see `offline.js`.
  else if (event.data === "which") event.source.postMessage(VERSION.edition);
  else if (event.data === "take over") scope.skipWaiting();
  else event.waitUntil(keepAll().catch(() => {}));
};

scope.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== root.origin || !pathname.startsWith(root.pathname)) return;
  const name = pathname.slice(root.pathname.length);
  if (name === "" || name === "index.html") event.respondWith(new Response(VERSION.html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  else if (Object.hasOwn(VERSION.files, name)) event.respondWith(caches.match(keyOf(name), { cacheName }).then((kept) => kept ?? fetch(event.request)));
};

/** Starts the page with Kibitz on this device. */
import { transport } from "../js/transport.js";
import { call, failEngine, openSocket, startEngine } from "./transport.js";

const ROOT = new URL("../../../", import.meta.url);

/** The build has written some answers down: see `kibitz/site/answers.py`. @param {string} url @param {RequestInit} options */
async function answer(url, options) {
  const { pathname, searchParams } = new URL(url);
  const [name, language, suits] = [pathname.slice(`${ROOT.pathname}api/`.length), searchParams.get("language"), searchParams.get("suits")];
  if (!["texts", "games"].includes(name)) return call(url, options);
  return fetch(new URL(`answers/${[name, language, name === "games" && suits].filter(Boolean).join("-")}.json`, import.meta.url), { signal: options.signal });
}

/** Without it the device would forget whose it is, and with that all its matches. */
function hasStorage() {
  try {
    localStorage.setItem(`${transport.keyPrefix}trial`, "x".repeat(1000));
    localStorage.removeItem(`${transport.keyPrefix}trial`);
    return true;
  } catch (/** @type {any} */ error) {
    failEngine(error.name === "QuotaExceededError" ? "full" : "storage", `${error}`);
    return false;
  }
}

// The page's modules read these as they load.
Object.assign(transport, { onDevice: true, keyPrefix: `kibitz ${ROOT.pathname} `, fetch: answer, socket: openSocket });
const [{ keepCopy }, { surround }] = await Promise.all([import("./offline.js"), import("./surround.js")]);
transport.surround = surround;
if (hasStorage()) keepCopy().then(startEngine);
await import("../js/main.js");

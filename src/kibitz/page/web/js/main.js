/** Starts the page, and draws it again when the address or a preference changes. */
/** @import { Catalog } from "./types.js" */
import { h, render } from "preact";
import { analysis } from "./analysis.js";
import { ask } from "./api.js";
import { prefs } from "./device.js";
import { guardInput } from "./guard.js";
import { Home } from "./home.js";
import { learning } from "./learn.js";
import { takeCode } from "./own-link.js";
import { tableKey } from "./pacer.js";
import { scorePad } from "./pad.js";
import { keepInSync } from "./person.js";
import { followAddress, goHash, tableOnShow } from "./router.js";
import { statistics } from "./statistics.js";
import { TablePage } from "./table.js";
import { transport } from "./transport.js";
import { speak } from "./words.js";
import { personal } from "./you.js";

const RETRY_MS = 2000;

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Catalog | undefined} */
let catalog;
let spokenAs = "";

async function loadWords() {
  const wanted = (spokenAs = prefs.language + prefs.suits);
  try {
    const [texts, games] = await Promise.all([ask("texts"), ask("games")]);
    if (wanted !== spokenAs) return;
    speak(prefs.language, texts);
    catalog = games;
    draw();
  } catch {
    setTimeout(loadWords, RETRY_MS);
  }
}

function draw() {
  if (spokenAs !== prefs.language + prefs.suits) loadWords();
  document.documentElement.dataset.theme = prefs.theme || (darkSystem.matches ? "dark" : "light");
  document.documentElement.classList.toggle("large-cards", prefs.largeCards);
  const withoutCode = takeCode(location.hash);
  if (withoutCode) goHash(withoutCode, true);
  else if (catalog) render(transport.surround(page(location.hash, catalog)), app);
}

/** @param {string} hash @param {Catalog} catalog */
function page(hash, catalog) {
  const id = tableOnShow();
  return personal(hash) ?? (id ? h(TablePage, { key: tableKey(id), invitation: id, catalog }) : statistics(hash) ?? learning(hash, catalog) ?? analysis(hash, catalog) ?? scorePad(hash, catalog) ?? h(Home, { catalog }));
}

// Browsers look the icon up again when the address changes, so its own must not be relative.
for (const link of document.querySelectorAll("link")) if (link.rel === "icon") link.href = `${link.href}`;
darkSystem.addEventListener("change", draw);
for (const change of ["prefs", "resize"]) addEventListener(change, draw);
guardInput();
keepInSync();
followAddress(draw);
draw();

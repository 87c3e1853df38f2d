/** What only the site shows: how far Kibitz is, whether it works offline, and how to host several phones. */
/** @import { ComponentChildren } from "preact" */
import { h } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { closeLayer, layers, tableOnShow } from "../js/router.js";
import { Addressed, button, classes, Dialog } from "../js/ui.js";
import { _, percent } from "../js/words.js";
import { copy, setInUse } from "./offline.js";
import { engine } from "./transport.js";

const NEWS_MS = 5000;

const tryAgain = (kind = "") => button(_("Try again"), () => location.reload(), kind);

function trouble() {
  const text = {
    download: _("The download broke off, or a file arrived damaged. Check your connection."),
    storage: _("This browser does not let Kibitz store anything. Allow this site to keep data, or leave private browsing."),
    full: _("This device's storage is full. Free some space."),
  }[engine.trouble] ?? _("Kibitz has stopped. What you have played is saved.");
  return h("div", { class: "page" },
    h("header", { class: "bar" }, h("h1", { class: "brand" }, "Kibitz")),
    h("main", null, h("div", { class: "message", role: "alert" }, h("p", null, text), tryAgain("primary"), h("small", { lang: "en" }, engine.detail))));
}

function progress() {
  // With no service worker the engine does its own download.
  const share = copy.state === "loading" ? copy.share : copy.state !== "kept" && engine.done < engine.total ? engine.done / engine.total : null;
  const text = share === null ? _("Starting Kibitz…") : _("Downloading Kibitz: {share}", { share: percent(Math.min(share, 1)) });
  return [h("p", null, text), h("progress", { key: share === null, "aria-label": text, ...(share !== null && { value: share }) })];
}

function readiness() {
  switch (copy.state) {
    case "kept": return h("p", null, "✓ ", _("Ready to play offline."));
    case "broken": return [h("p", null, _("Not ready to play offline: the download broke off.")), tryAgain()];
    case "full": return [h("p", null, _("Not ready to play offline: this device's storage is full.")), tryAgain()];
    case "impossible": return h("p", null, _("This works only online here. To play offline, open it over https, and not in private browsing."));
    default: return null;
  }
}

/** @param {{ layer: string }} props */
const Friends = ({ layer }) =>
  h(Addressed.Provider, { value: true }, h(Dialog, { title: _("Play with friends"), close: () => closeLayer(layer) },
    h("p", null, _("Here Kibitz runs on this device alone. Several people can share it: choose “Play on one phone”.")),
    h("p", null, _("For a table of several phones, a computer in the same Wi-Fi is the host. Install Kibitz there, and run:")),
    h("code", null, "kibitz serve --lan"),
    h("p", null, _("On Windows, double-click Kibitz.cmd instead. Then each phone scans the QR code."))));

/** @param {{ children?: ComponentChildren }} props */
function Surround({ children }) {
  const [, redraw] = useState({});
  const [isNews, setIsNews] = useState(false);
  const isHome = !tableOnShow() && !location.hash;
  const inUse = !engine.trouble && (!isHome || layers().length > 0);
  const friends = layers().find((layer) => layer.startsWith("friends "));
  useLayoutEffect(() => {
    for (const change of ["engine", "offline-copy"]) addEventListener(change, () => redraw({}));
  }, []);
  useLayoutEffect(() => setInUse(inUse), [inUse]);
  // What a download has come to stays in sight for a moment.
  useEffect(() => {
    if (copy.state === "loading") return setIsNews(true);
    const timer = engine.ready ? setTimeout(setIsNews, NEWS_MS, false) : 0;
    return () => clearTimeout(timer);
  }, [copy.state, engine.ready]);

  if (engine.trouble) return trouble();
  const isStarting = !engine.hasRun;
  return [
    children,
    (isStarting || isHome) && h("footer", { class: classes("site-state", (isStarting || isNews) && "in-sight"), "data-copy": copy.state, "data-ready": engine.ready },
      isStarting ? progress() : h("div", { role: "status" }, readiness()),
      !isStarting && !isNews && [
        copy.hasUpdate && h("p", null, _("A new version is ready. It starts when Kibitz shows its home page in every tab.")),
        !copy.lasting && h("p", null, _("The browser may delete your matches to make room. Adding Kibitz to the home screen helps, and so does downloading your data.")),
      ]),
    friends && h(Friends, { layer: friends }),
  ];
}

/** @param {ComponentChildren} screen */
export const surround = (screen) => h(Surround, null, screen);

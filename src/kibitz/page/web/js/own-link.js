/** A person's link: showing one, pasting one, and what happens on the device that opens it. */
import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ask } from "./api.js";
import { me, prefer, prefs, remember, startAfresh } from "./device.js";
import { newSecret, sync, trySync } from "./person.js";
import { goHash } from "./router.js";
import { localNote, Shared } from "./sharing.js";
import { button, Dialog, errorLine, failure, field, form, useLoaded, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** @typedef {{ url: string, qr: string, seconds: number | null }} MadeLink */

const SECRET_HASH = /#(me|owner)\/([\w-]+)/;
let personCode = "";
let latestOwnerCode = "";

/** Takes the code from a person's or the owner's link, whatever address it has. Gives the page that it leads to. @param {string} link */
export function takeCode(link) {
  const [, kind, code] = link.match(SECRET_HASH) ?? [];
  if (kind === "me") personCode = code;
  if (kind === "owner") keepOwnerCode(code);
  return kind && (kind === "me" ? "#link" : "#owner");
}

/** For this tab alone, as a family may share the computer. @param {string} code */
function keepOwnerCode(code) {
  latestOwnerCode = code;
  try {
    sessionStorage.setItem("kibitz.owner", code);
  } catch {
    // It then lasts until the page is loaded again.
  }
}

export function ownerCode() {
  try {
    return latestOwnerCode || (sessionStorage.getItem("kibitz.owner") ?? "");
  } catch {
    return "";
  }
}

/** @param {string} name */
export const shownName = (name) => name || _("no name");

/** @param {{ title: string, link: MadeLink, text: string, footer?: import("preact").ComponentChildren, close: () => void }} props */
export function LinkDialog({ title, link: { url, qr }, text, footer, close }) {
  const picture = useMemo(() => URL.createObjectURL(new Blob([qr], { type: "image/svg+xml" })), [qr]);
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);
  return h(Dialog, { title, close, footer, kind: "own-link" },
    h("p", null, text), h(Shared, { url, picture }), h("p", { class: "printed" }, url),
    localNote(url));
}

/** @param {{ close: () => void }} props */
export function PasteLink({ close }) {
  const [{ text, error }, setState] = useState({ text: "", error: "" });
  function open() {
    const page = takeCode(text);
    if (page) goHash(page, true);
    else setState({ text, error: _("This is not a person's link. Those have #me/ in them.") });
  }
  const onInput = (/** @type {Event} */ event) => setState({ text: valueOf(event), error: "" });
  return h(Dialog, { title: _("Played here before?"), close },
    h("p", null, _("Paste your link, even if it has an old address. With no link, make one on your other device, or ask whoever runs this server.")),
    form(open, "inline join", field(_("Link"), h("input", { value: text, onInput, autocomplete: "off", autocapitalize: "none", inputMode: "url" })),
      h("button", { class: "button primary" }, _("Open"))),
    errorLine(error));
}

export const linkOpened = () => h(OpenedLink, { key: personCode, code: personCode });

/** @param {{ code: string }} props */
function OpenedLink({ code }) {
  const [error, setError] = useState("");
  const device = useMemo(newSecret, []);
  const loaded = useLoaded(() => trySync().then(() => ask("people/whose_link", { code })), []);
  const home = () => ((personCode = ""), goHash("", true));

  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => () => work().then(trySync).then(home, (refusal) => setError(refusal.message));
  async function become() {
    await sync();
    const { id, name } = await ask("people/add_device", { code, device });
    startAfresh();
    remember("me", { id, device });
    prefer({ name });
  }

  /** @param {{ id: string, name: string }} person */
  function choices({ id, name }) {
    const names = { name: shownName(name), own: shownName(prefs.name) };
    if (me()?.id === id) return [h("p", null, _("This device is {name}'s already.", names)), button(_("All games"), home, "primary")];
    const cancel = button(_("Cancel"), home, "quiet");
    if (!me()) return [h("p", null, _("This is {name}'s link.", names)), button(_("Go on as {name}", names), attempt(become), "primary"), cancel];
    return [
      h("p", null, _("This is {name}'s link, but this device is {own}'s.", names)),
      button(_("Both are me: merge them"), attempt(() => ask("people/merge", { code }))),
      h("p", { class: "aside" }, _("For good. The devices of each then open the things of both.")),
      button(_("Switch to {name}", names), attempt(become)),
      h("p", { class: "aside" }, _("{own}'s things stay on the server. A link of theirs, or one from whoever runs the server, brings them back.", names)),
      cancel,
    ];
  }

  return h("div", { class: "page" },
    h("header", { class: "bar" }, h("h1", { class: "brand" }, "Kibitz")),
    h("main", { class: "person" }, h("section", { class: "panel" },
      loaded.value && choices(loaded.value),
      loaded.code === "bad_code" ? [h("p", { role: "alert" }, loaded.error), button(_("All games"), home, "primary")] : failure(loaded),
      errorLine(error))));
}

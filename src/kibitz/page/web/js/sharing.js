/** Links to hand to another phone, with their QR codes. */
/** @import { Pass, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { apiUrl, isLocal, request } from "./api.js";
import { keepPass, me } from "./device.js";
import { tableKey } from "./pacer.js";
import { renewAddress, tableOnShow } from "./router.js";
import { transport } from "./transport.js";
import { button, Dialog, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {{ url: string, picture?: string }} props */
export function Shared({ url, picture }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  function copy() {
    // Plain http has no navigator.clipboard, but this works there too.
    input.current?.select();
    setCopied(document.execCommand("copy"));
  }
  return h("div", { class: "shared" },
    picture && h("img", { class: "qr", src: picture, alt: _("QR code of the link"), width: 200, height: 200 }),
    h("div", { class: "inline" },
      h("input", { ref: input, value: url, readOnly: true, "aria-label": _("Link") }),
      button(copied ? _("Copied") : _("Copy"), copy)));
}

/** For a link into this server. Without its picture the link still serves. @param {string} url */
export const useQrCode = (url) =>
  useLoaded(async () => (url && !transport.onDevice ? URL.createObjectURL(await (await request("qr", { text: url })).blob()) : ""), [url]).value;

/** The command stays in one piece, or a line may end between its dashes. @param {string} url */
export function localNote(url) {
  const [before, command, after] = _("Only this computer can open the link. For phones, start Kibitz with: kibitz serve --lan").split(/(kibitz serve --lan)/);
  return isLocal(new URL(url)) && !transport.onDevice && h("p", { class: "aside" }, before, h("code", { class: "unbroken" }, command), after);
}

/** @param {{ id: string, url: string }} table */
export function invitation({ id, url }) {
  return [
    h(Shared, { url, picture: apiUrl(`tables/${id}/qr.svg`) }),
    localNote(url),
  ];
}

/** People share what the address bar shows. Back can lead to an old address again, so this runs after each drawing. @param {Table | null} table @param {Pass} pass */
export function useNewestInvitation(table, pass) {
  useEffect(() => {
    const shown = tableOnShow();
    if (!table || !shown || shown === table.id || tableKey(shown) !== tableKey(table.id)) return;
    if (pass.token || pass.host) keepPass(table.id, pass);
    renewAddress(shown, table.id);
  });
}

/** @param {{ session: Session, table: Table, close: () => void }} props */
export function Invite({ session, table, close }) {
  const replace = () => confirm(_("Replace the invitation? The old link then opens nothing. The people at the table stay.")) && session.send({ type: "new_invitation" });
  return h(Dialog, { title: _("Scan or share to join"), close },
    invitation(table),
    table.you.may.includes("new_invitation") && button(_("Replace the invitation"), replace, "quiet"));
}

/** @param {{ session: Session, close: () => void }} props */
export function Transfer({ session, close }) {
  const [stale] = useState(session.transferCode);
  const [refused, setRefused] = useState(false);
  useEffect(() => void (refused || session.send({ type: "transfer" }).then((done) => setRefused(!done))), [refused]);
  const url = session.transferCode === stale ? "" : `${session.table?.url}#${session.transferCode}`;
  const picture = useQrCode(url);
  return h(Dialog, { title: _("Move to another device"), close },
    h("p", null, _("Open this link there. It works once, and this device then gives up the seat.")),
    me() && h("p", { class: "aside" }, _("This moves the seat only. Your own link, on the home page, also brings your statistics and progress.")),
    url ? h(Shared, { url, picture })
      : refused ? button(_("Try again"), () => setRefused(false))
      : h("p", { class: "aside", role: "status" }, session.online ? _("Sending…") : _("No connection. Trying again…")));
}

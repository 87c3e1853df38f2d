/** A person's own page: their name, devices, links and data. */
/** @import { MadeLink } from "./own-link.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { me, prefs, recall, remember, startAfresh } from "./device.js";
import { useTitle } from "./learner.js";
import { ImportData, SaveData } from "./own-data.js";
import { LinkDialog, linkOpened, shownName } from "./own-link.js";
import { Owner } from "./owner.js";
import { becomePerson, sync } from "./person.js";
import { go, tableOnShow } from "./router.js";
import { nameInput } from "./settings.js";
import { transport } from "./transport.js";
import { button, download, failure, field, homeButton, Notice, useLoaded, useNotice } from "./ui.js";
import { _, _n, day } from "./words.js";

/** @typedef {{ id: string, label: string, added: string, own: boolean }} Device */

function You() {
  const [notice, tell] = useNotice();
  const [link, setLink] = useState(/** @type {MadeLink | null} */ (null));
  /** @returns {Promise<{ devices: Device[], lasting_link: string | null }>} */
  const load = () => becomePerson().then(() => ask("people/devices"));
  const loaded = useLoaded(load, [link]);
  const since = loaded.value?.lasting_link;
  useTitle(_("You and your devices"));

  /** @param {() => Promise<unknown>} work @param {string | false | null} [question] */
  const attempt = (work, question) => () => (!question || confirm(question)) && work().catch((refusal) => tell(refusal.message));
  /** @param {boolean} lasting */
  const makeLink = (lasting) => () => sync().then(() => ask("people/link", { lasting })).then(setLink);
  /** @param {string} call @param {string} why */
  const leave = (call, why) => ask(`people/${call}`, {}).then(() => (startAfresh(why), go()));

  /** @param {Device} device */
  const row = ({ id, label, added, own }) =>
    h("li", { key: id },
      h("span", { class: "name" }, label || _("A program"), h("small", null, own ? _("this device") : _("since {day}", { day: day(added, { timeStyle: "short" }) }))),
      own ? button(_("Sign out"), attempt(() => sync().then(() => leave("sign_out", "")), _("Sign out here? To come back, you need a link.")))
        : button(_("End"), attempt(() => ask("people/end_device", { id }).then(loaded.retry), _("End this device? It loses all access, and your links stop working too."))));

  /** @param {MadeLink} made */
  function dialog(made) {
    const shared = { link: made, close: () => setLink(null) };
    if (made.seconds) {
      const text = _n("Open this link there. It works once, within {n} minute.", "Open this link there. It works once, within {n} minutes.", Math.ceil(made.seconds / 60));
      return h(LinkDialog, { ...shared, title: _("Add a device"), text });
    }
    const text = _("Whoever has this link is {name} here, so keep it to yourself. If the server's address changes, paste it on the new home page.", { name: shownName(prefs.name) });
    const keep = () => download(new Blob([`${text}\n\n${made.url}\n`], { type: "text/plain" }), "kibitz-my-link.txt");
    return h(LinkDialog, { ...shared, title: _("Your lasting link"), text, footer: [button(_("Print"), () => print()), button(_("Save"), keep, "primary")] });
  }

  return h("div", { class: "page" },
    h("header", { class: "bar" }, homeButton(), h("h1", null, _("You and your devices"))),
    h("main", { class: "person" },
      h("section", { class: "panel" }, field(_("Your name"), nameInput()),
        h("p", { class: "aside" }, _("Your tables, statistics, house rules and progress follow you to each of your devices."))),
      !transport.onDevice && h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Your lasting link")),
        h("p", null, since ? _("You made one on {day}.", { day: day(since) }) : _("Save or print it. It brings your things back if you lose this device, or the server gets another address.")),
        button(since ? _("Make a new link") : _("Make my link"), attempt(makeLink(true), since && _("Make a new link? The earlier one stops working.")), since ? "" : "primary")),
      !transport.onDevice && h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Devices")),
        failure(loaded), h("ul", { class: "rows" }, loaded.value?.devices.map(row)),
        button(_("Add a device"), attempt(makeLink(false)))),
      h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Your data")),
        h("div", { class: "buttons" }, h(SaveData, { attempt }), h(ImportData, null),
          button(_("Forget me"), attempt(() => leave("forget", "forgotten"), _("Forget you, with your statistics, house rules and progress, on all your devices? This cannot be undone.")))),
        h("p", { class: "aside" }, _("Your id is {id}.", { id: me()?.id.slice(0, 6) ?? "…" }))),
      h(Notice, { notice })),
    link && dialog(link));
}

/** @param {string} why */
const ended = (why) =>
  h("div", { class: "page" },
    h("header", { class: "bar" }, h("h1", { class: "brand" }, "Kibitz")),
    h("main", null, h("div", { class: "message", role: "status" },
      h("p", null, why === "forgotten" ? _("This server has forgotten you.")
        : _("This device has been signed out, and keeps none of your things. To get them back, open a link from another of your devices, or from whoever runs this server.")),
      button(_("Start afresh"), () => (remember("ended", ""), go(tableOnShow())), "primary"))));

/** The page for #me, #link or #owner, or the word that this device has ended. Else null. @param {string} hash */
export function personal(hash) {
  if (hash === "#link" && !transport.onDevice) return linkOpened();
  if (hash === "#owner" && !transport.onDevice) return h(Owner, null);
  const why = recall("ended", "");
  if (why && !me()) return ended(why);
  return hash === "#me" ? h(You, null) : null;
}

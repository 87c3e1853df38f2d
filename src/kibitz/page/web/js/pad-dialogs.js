/** A pad's link, its players with their claims, and its menu. */
/** @import { Pad, SendChange } from "./pad-types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { apiUrl, ask, request } from "./api.js";
import { prefs } from "./device.js";
import { nameInputs } from "./pad-setup.js";
import { becomePerson, typeName } from "./person.js";
import { goHash, openLayer } from "./router.js";
import { localNote, Shared } from "./sharing.js";
import { button, Dialog, download, form } from "./ui.js";
import { _ } from "./words.js";

/** @typedef {{ id: string, pad: Pad, send: SendChange, call: (path: string, body: object) => Promise<unknown>, tell: (text: string) => void, close: () => void }} Props */

/** @param {Props} props */
export const PadLink = ({ id, pad: { url }, close }) =>
  h(Dialog, { title: _("Let others follow"), close },
    h("p", null, _("With this link anybody can read along and claim their column.")),
    h(Shared, { url, picture: apiUrl(`pads/${id}/qr.svg`) }),
    localNote(url));

/** @param {Props} props */
export function Columns({ pad: { names, claimed, claimants, you }, call, tell, close }) {
  /** @param {number} seat */
  async function claim(seat) {
    if (!prefs.name) typeName(names[seat]);
    await becomePerson();
    await call("/claim", { seat });
    close();
  }
  /** @param {string} name @param {number} seat */
  function row(name, seat) {
    const isClaimed = claimed.includes(seat);
    const whose = seat === you.seat ? _("Your column") : claimants[seat] ? _("claimed by {name}", { name: claimants[seat] }) : _("claimed");
    const act = () => (isClaimed ? call("/release", { seat }) : claim(seat)).catch((refusal) => tell(refusal.message));
    return h("li", null,
      h("span", { class: "name" }, name, isClaimed && h("small", { class: "pad-whose" }, whose)),
      isClaimed ? (you.keeper || seat === you.seat) && button(_("Release"), act) : you.seat === null && button(_("That is me"), act));
  }
  return h(Dialog, { title: _("Whose column?"), close },
    h("p", { class: "aside" }, _("A column counts in the statistics of whoever claims it on their own device.")),
    h("ul", { class: "rows" }, names.map(row)));
}

/** @param {Props} props */
export function Names({ pad, send, close }) {
  const [names, setNames] = useState(pad.names);
  return h(Dialog, { title: _("Correct the names"), close },
    form(async () => (await send({ type: "rename", names })) && close(), "pad-names",
      nameInputs(names, setNames), h("button", { type: "submit", class: "button primary" }, _("Save"))));
}

/** @param {Props} props @param {string} [kind] */
export const csvButton = ({ id, pad, tell }, kind) =>
  button(_("Download as CSV"), () => request(`pads/${id}/csv`)
    .then(async (answer) => download(await answer.blob(), `kibitz-${pad.game}.csv`)).catch((refusal) => tell(refusal.message)), kind);

/** @param {Props} props */
export function PadMenu(props) {
  const { id, pad: { finished, stopped, scored, question, you }, send, tell, close } = props;
  const discard = () => confirm(_("Throw this pad away, with all its entries?")) &&
    ask(`pads/${id}/discard`, {}).then(() => (close(), goHash("", true)), (refusal) => tell(refusal.message));
  return h(Dialog, { title: _("Score pad"), close },
    h("div", { class: "buttons" },
      button(_("Whose column?"), () => openLayer("columns")),
      button(_("How to play"), () => openLayer("guide")),
      button(_("Settings"), () => openLayer("settings")),
      scored > 0 && csvButton(props),
      you.keeper && [
        button(_("Correct the names"), () => openLayer("names")),
        (stopped || (question && scored > 0)) &&
          button(stopped ? _("Go on with the match") : _("End the match now"), async () => (await send({ type: "stop", stopped: !stopped })) && close()),
        !finished && button(_("Throw the pad away"), discard),
      ]),
    you.keeper && h("p", { class: "aside" }, _("Tap any entry to correct it.")));
}

/** The host's dialogs about people: removing one, giving a seat to another device, and handing over the role. */
/** @import { Command, Send, Table } from "./types.js" */
import { h } from "preact";
import { peopleAt } from "./host.js";
import { transport } from "./transport.js";
import { button, Dialog } from "./ui.js";
import { _ } from "./words.js";

/** Those who are here on a device of their own. @param {Table} table */
export const keepers = (table) => peopleAt(table).filter(({ present, shares }) => present && !shares);

/** The dialog that a layer names, or null if it has nothing to offer. @param {string} layer @param {Table} table @param {Send} send @param {() => void} close */
export function powerDialog(layer, table, send, close) {
  const [power, number] = [layer.split(" ")[0], Number(layer.split(" ")[1])];
  const { you, seats } = table;
  /** @param {string} label @param {Command} command @param {string} [kind] */
  const choice = (label, command, kind) => button(label, () => send(command).then((done) => done && close()), kind);

  const leaver = power === "remove" && you.host && peopleAt(table).find(({ person }) => person === number);
  if (leaver) {
    const command = { type: "remove", person: number };
    const title = _("Remove {name} from the table?", { name: leaver.name });
    if (transport.onDevice) return h(Dialog, { title, close, footer: choice(_("Remove"), command, "primary") });
    const footer = [choice(_("Remove"), command), choice(_("Remove, and replace the invitation"), { ...command, new_invitation: true }, "primary")];
    return h(Dialog, { title, close, footer },
      h("p", null, _("Whoever has the invitation can watch and join again. A new one shuts them out, and the others stay.")));
  }
  if (power === "give" && you.may_give.includes(number)) {
    const give = (/** @type {unknown} */ person) => ({ type: "give_seat", seat: number, person });
    const others = keepers(table).filter(({ person }) => person !== seats[number].shares);
    const takers = table.waiting.filter((one) => others.includes(one));
    return h(Dialog, { title: _("The seat of {name}", { name: seats[number].name }), close },
      h("p", null, _("Everybody is told. A match in play is then unrated for this seat.")),
      !takers.length && h("p", { class: "aside" }, _("A new phone opens the invitation and joins. It is then listed here.")),
      h("div", { class: "buttons" },
        takers.map(({ person, name, claims }) => claims === number
          ? choice(_("Give it to the new phone ({name})", { name }), give(person), "primary")
          : choice(_("Give it to {name}", { name }), give(person))),
        others.filter((one) => !takers.some(({ person }) => person === one.person))
          .map(({ person, name }) => choice(_("Play it on the phone of {name}", { name }), give(person)))));
  }
  if (power === "host" && you.may.includes("make_host")) {
    return h(Dialog, { title: _("Choose another host"), close },
      h("div", { class: "buttons" }, keepers(table).filter(({ person }) => person !== you.person).map(({ person, name }) => choice(name ?? "", { type: "make_host", person }))));
  }
  return null;
}

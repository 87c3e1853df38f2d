/** The one file that takes all of a person's things to another device or server. */
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask } from "./api.js";
import { prefer, prefs } from "./device.js";
import { becomePerson, sync } from "./person.js";
import { transport } from "./transport.js";
import { button, Dialog, download } from "./ui.js";
import { _ } from "./words.js";

/** @typedef {Record<"matches" | "unfinished" | "pads" | "items" | "known" | "only_on_device" | "need_mods", number>} Counts */

// As the server's limit.
const MOST_KIB = 65_536;
const SETTINGS = /** @type {const} */ (["theme", "suits", "largeCards", "confirm", "sound", "tutor"]);

export async function saveData() {
  await sync();
  const settings = { ...Object.fromEntries(SETTINGS.map((key) => [key, prefs[key]])), levels: prefs.levels };
  const text = JSON.stringify({ ...(await ask("people/data")), settings });
  download(new Blob([text], { type: "application/json" }), "kibitz-my-data.json");
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > MOST_KIB * 1024) throw new Error(_("The file is larger than the limit of {size} KiB.", { size: MOST_KIB }));
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(_("This is not UTF-8 or UTF-16 text. Save the file as UTF-8."));
  }
}

/** What was chosen on this device stays. @param {File} file @returns {Promise<Counts>} */
async function importFile(file) {
  const text = await textOf(file);
  await becomePerson().then(sync);
  const { settings, ...counts } = await ask("people/import", text);
  if (settings) prefer({ ...Object.fromEntries(SETTINGS.map((key) => [key, prefs[key] || settings[key]])), levels: { ...settings.levels, ...prefs.levels } });
  await sync();
  return counts;
}

/** @param {Counts} counts */
function told(counts) {
  /** @type {[string, number][]} */
  const lines = [
    [_("Finished matches"), counts.matches],
    [_("Unfinished matches"), counts.unfinished],
    [_("Score pads"), counts.pads],
    [_("Sets of house rules or progress"), counts.items],
    [_("Here already"), counts.known],
    [_("Left out: unfinished matches, which a server does not take"), counts.only_on_device],
    [_("Left out: needs a mod that is not here"), counts.need_mods],
  ];
  const isNew = counts.matches + counts.unfinished + counts.pads + counts.items > 0;
  return [
    h("p", { role: "status" }, isNew ? _("This was added to your things.") : _("The file has nothing new.")),
    h("ul", { class: "rows" }, lines.map(([label, count]) => count > 0 && h("li", null, h("span", { class: "name" }, label), h("b", null, count)))),
    !transport.onDevice && counts.matches + counts.pads > 0 && h("p", { class: "aside" }, _("Only you see imported matches, and they are not rated.")),
  ];
}

export function ImportData() {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [shown, show] = useState(/** @type {{ counts?: Counts, fault?: string } | null} */ (null));
  function onChange() {
    const file = input.current?.files?.[0];
    if (!file) return;
    show({});
    // Emptied, so that the same file can be chosen again.
    importFile(file).then((counts) => show({ counts }), (refusal) => show({ fault: `${file.name}: ${refusal.message}` })).finally(() => input.current && (input.current.value = ""));
  }
  return [
    button(_("Import a file"), () => input.current?.click()),
    h("input", { ref: input, type: "file", hidden: true, onChange }),
    shown && h(Dialog, { title: _("Import a file"), close: () => show(null) },
      shown.counts ? told(shown.counts)
        : shown.fault ? h("p", { class: "error", role: "alert" }, shown.fault)
        : h("p", { role: "status" }, _("The file is being checked. A large one takes a few minutes."))),
  ];
}

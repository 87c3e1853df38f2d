/** The one file that takes all of a person's things to another device or server. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { prefer, prefs } from "./device.js";
import { bytesIn, FileButton } from "./file-input.js";
import { inParts, MOST_KIB } from "./file-parts.js";
import { becomePerson, sync } from "./person.js";
import { transport } from "./transport.js";
import { button, Dialog, download, errorLine } from "./ui.js";
import { _ } from "./words.js";

/** @typedef {Record<"matches" | "unfinished" | "pads" | "items" | "known" | "only_on_device" | "need_mods" | "mistakes_left_out", number>} Counts */

const SETTINGS = /** @type {const} */ (["theme", "suits", "largeCards", "confirm", "sound", "tutor"]);

async function ownFiles() {
  await sync();
  const settings = { ...Object.fromEntries(SETTINGS.map((key) => [key, prefs[key]])), levels: prefs.levels };
  return inParts({ ...(await ask("people/data")), settings });
}

/** Browsers allow one download for each tap. @param {{ attempt: (work: () => Promise<unknown>) => () => unknown }} props */
export function SaveData({ attempt }) {
  const [parts, offer] = useState(/** @type {Blob[]} */ ([]));
  const save = () => ownFiles().then((files) => (files.length > 1 ? offer(files) : download(files[0], "kibitz-my-data.json")));
  return [
    button(_("Download my data"), attempt(save)),
    parts.length > 0 && h(Dialog, { title: _("Download my data"), close: () => offer([]) },
      h("p", null, _("Your data is too large for one file. Download every part, and import them one by one.")),
      h("div", { class: "buttons" }, parts.map((part, at) =>
        button(_("Part {number}", { number: at + 1 }), () => download(part, `kibitz-my-data-${at + 1}-of-${parts.length}.json`))))),
  ];
}

/** @param {File} file */
async function textOf(file) {
  const bytes = await bytesIn(file, MOST_KIB);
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
    [_("Left out: mistakes to practise, as your list is full"), counts.mistakes_left_out],
  ];
  const isNew = counts.matches + counts.unfinished + counts.pads + counts.items > 0;
  return [
    h("p", { role: "status" }, isNew ? _("This was added to your things.") : !counts.mistakes_left_out && _("The file has nothing new.")),
    h("ul", { class: "rows" }, lines.map(([label, count]) => count > 0 && h("li", null, h("span", { class: "name" }, label), h("b", null, count)))),
    counts.mistakes_left_out > 0 && h("p", { class: "aside" }, _("Keep the file, and import it again once you have mended some mistakes.")),
    !transport.onDevice && counts.matches + counts.pads > 0 && h("p", { class: "aside" }, _("Only you see imported matches, and they are not rated.")),
  ];
}

export function ImportData() {
  const [shown, show] = useState(/** @type {{ counts?: Counts, fault?: string } | null} */ (null));
  /** @param {File} file */
  async function open(file) {
    show({});
    show({ counts: await importFile(file) });
  }
  return [
    h(FileButton, { label: _("Import a file"), open, fail: (fault) => show({ fault }) }),
    shown && h(Dialog, { title: _("Import a file"), close: () => show(null) },
      shown.counts ? told(shown.counts)
        : shown.fault ? errorLine(shown.fault)
        : h("p", { role: "status" }, _("The file is being checked. A large one takes a few minutes."))),
  ];
}

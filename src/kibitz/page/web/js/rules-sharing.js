/** Naming rules, and handing them on by link or file. */
/** @import { Catalog, NamedRules, Settled } from "./types.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "./api.js";
import { prefs } from "./device.js";
import { bytesIn, FileButton } from "./file-input.js";
import { chooseRules, editionOf, forgetNamed, keepNamed, LONGEST_NAME, namedRules, sameRules } from "./own-rules.js";
import { refused, trySync } from "./person.js";
import { goHash } from "./router.js";
import { changedOptions, settle } from "./rules.js";
import { localNote, Shared, useQrCode } from "./sharing.js";
import { button, Dialog, download, errorLine, failure, field, useLoaded, valueOf } from "./ui.js";
import { _ } from "./words.js";

export const LINK_START = "#rules";
// As the server's limit.
const MOST_KIB = 64;

/** @param {string} name @param {(name: string) => void} type */
const nameField = (name, type) =>
  field(_("Name of these rules"), h("input", { value: name, maxLength: LONGEST_NAME, autocomplete: "off", onInput: (/** @type {Event} */ event) => type(valueOf(event)) }));

/** @param {{ url: string }} props */
function RulesLink({ url }) {
  const picture = useQrCode(url);
  useEffect(() => void document.querySelector(".keeping .shared")?.scrollIntoView({ block: "nearest" }), [picture]);
  return [h(Shared, { url, picture }), localNote(url)];
}

/** `latest` waits for what was typed into the form, and gives null if that is refused. @param {{ settled: Settled, latest: () => Promise<Settled | null> }} props */
export function KeepAndShare({ settled, latest }) {
  const { game, rules } = settled;
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [error, setError] = useState("");
  const [shared, setShared] = useState({ url: "", of: "" });
  useLoaded(trySync, [JSON.stringify(namedRules(game))]);
  const name = typed ?? namedRules(game).findLast((each) => sameRules(each.rules, rules))?.name ?? "";
  const isKept = namedRules(game).some((each) => each.name === name.trim() && sameRules(each.rules, rules));

  /** The form is drawn again afterwards, as it lists the names. @param {(now: Settled) => unknown} work */
  const attempt = (work) => () =>
    latest().then((now) => now && work(now)).then(() => setError(""), (refusal) => setError(refusal.message)).then(latest);
  /** @param {Settled} now */
  const packed = (now) => ask("rules/share", { game, rules: now.rules, name });
  const link = attempt(async (now) => setShared({ url: (await packed(now)).url, of: JSON.stringify([name, now.rules]) }));
  const file = attempt((now) => packed(now).then((sent) => download(new Blob([sent.file], { type: "application/toml" }), sent.file_name)));
  const forget = attempt(() => confirm(_("Delete your rules “{name}”?", { name })) && (forgetNamed(game, name.trim()), setTyped(null)));
  return h("section", { class: "keeping" },
    h("h3", null, _("Keep and share")),
    nameField(name, setTyped),
    error && errorLine(error),
    refused.has(`named.${game}`) && errorLine(_("Your devices together have too many sets of rules, so new ones stay on this device. Delete some.")),
    isKept
      ? h("div", { class: "inline" }, h("p", { role: "status" }, _("Kept under this name.")), button(_("Delete"), forget))
      : button(_("Keep under this name"), attempt((now) => keepNamed(game, name, now.rules))),
    shared.of === JSON.stringify([name, rules]) ? h(RulesLink, { key: shared.url, url: shared.url }) : button(_("Show the link"), link),
    button(_("Download a rule file"), file));
}

/** The server reads the bytes, as it does for `--rules`. @param {File} file */
async function openFile(file) {
  const bytes = Array.from(await bytesIn(file, MOST_KIB), (byte) => String.fromCharCode(byte));
  goHash((await ask("rules/open", { file: btoa(bytes.join("")) })).link);
}

/** It leads to the same question as a link does. */
export function OpenRuleFile() {
  const [fault, setFault] = useState("");
  return [
    h(FileButton, { label: _("Open a rule file"), open: openFile, fail: setFault }),
    fault && h(Dialog, { title: _("These rules cannot be opened"), close: () => setFault("") }, errorLine(fault)),
  ];
}

/** What a link holds. Nothing is kept until the person says so. @param {{ link: string, catalog: Catalog }} props */
export function OfferedRules({ link, catalog }) {
  const loaded = useLoaded(async () => {
    /** @type {NamedRules & { game: string }} */
    const { game, rules, name } = await ask("rules/open", { link });
    return { name, settled: await settle(game, rules) };
  }, [link, prefs.language, prefs.suits]);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [error, setError] = useState("");
  const close = () => goHash("", true);
  const game = catalog.games.find((each) => each.name === loaded.value?.settled.game);
  if (!loaded.value || !game) {
    return h(Dialog, { title: loaded.error ? _("These rules cannot be opened") : _("House rules"), close },
      loaded.code === "bad_rules" ? errorLine(loaded.error) : failure(loaded));
  }
  const { settled } = loaded.value;
  const [, title] = editionOf(game, settled.rules);
  const name = typed ?? (loaded.value.name || title);
  /** @param {boolean} inForce */
  const keep = (inForce) => () => {
    try {
      if (!keepNamed(game.name, name, settled.rules)) return;
      if (inForce) chooseRules(game, settled.rules);
      close();
    } catch (fault) {
      setError(/** @type {Error} */ (fault).message);
    }
  };
  const footer = [errorLine(error), button(_("Only keep"), keep(false)), button(_("Keep and use"), keep(true), "primary")];
  return h(Dialog, { title: _("Shared rules"), close, footer },
    h("p", null, h("b", null, settled.title), ` · ${_("Players")}: ${settled.rules.players}`),
    changedOptions(settled) || h("p", null, _("Nothing is changed.")),
    nameField(name, setTyped),
    h("p", { class: "aside" }, _("You find kept rules under “House rules”. If you use them, they replace your present ones for {game}.", { game: title })));
}

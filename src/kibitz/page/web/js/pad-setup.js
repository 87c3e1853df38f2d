/** Sets a pad up: the players, who deals first, and the rules. */
/** @import { Catalog, GameInfo, Settled } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { prefs, recall, remember } from "./device.js";
import { useTitle } from "./learner.js";
import { becomePerson, typeName } from "./person.js";
import { closeLayer, goHash, layers, openLayer } from "./router.js";
import { RulesForm } from "./rules-form.js";
import { changedOptions, ownRules, settle } from "./rules.js";
import { LONGEST_NAME } from "./settings.js";
import { Addressed, button, errorLine, failure, field, form, homeButton, icon, iconButton, select, useLoaded, valueOf } from "./ui.js";
import { _, sameName } from "./words.js";

/** @param {number} at */
const numbered = (at) => _("Player {number}", { number: at + 1 });

/** @param {string[]} names @param {(names: string[]) => void} change @param {(at: number) => unknown} [after] */
export const nameInputs = (names, change, after) =>
  h("ol", { class: "pad-names" }, names.map((name, at) => h("li", { class: "inline" },
    h("input", {
      value: name, required: true, maxLength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", placeholder: numbered(at), "aria-label": numbered(at),
      onInput: (/** @type {Event} */ event) => change(names.map((old, place) => (place === at ? valueOf(event) : old))),
    }),
    /** @type {any} */ (after?.(at)))));

/** The same people tend to meet again. @returns {string[]} */
const lastNames = () => recall("pad.names", [prefs.name]);

/** @param {{ game: GameInfo, catalog: Catalog, start: Settled }} props */
function SetupForm({ game, catalog, start }) {
  const [settled, setSettled] = useState(start);
  const [typed, setTyped] = useState(lastNames);
  // Unless somebody else is chosen the last one deals, so that the first one starts.
  const [dealer, setDealer] = useState(Infinity);
  const [own, setOwn] = useState(() => (prefs.name ? typed.findIndex((name) => sameName(name, prefs.name)) : 0));
  const [error, setError] = useState("");
  const { rules, lengths, length } = settled;
  const names = Array.from({ length: Number(rules.players) }, (_name, at) => typed[at] ?? "");
  const [dealing, keeper] = [Math.min(dealer, names.length - 1), own < names.length ? own : -1];

  /** @param {Promise<unknown>} work */
  const attempt = (work) => work.then(() => setError(""), (refusal) => setError(refusal.message));
  /** @param {{ players?: number, length?: number }} change */
  const resettle = (change) => settle(game.name, rules, change).then(setSettled);
  /** @param {number} at */
  async function remove(at) {
    await resettle({ players: names.length - 1 });
    setTyped((now) => now.filter((_name, place) => place !== at));
    setDealer(dealer === at ? Infinity : dealer - Number(dealer > at));
    setOwn(keeper === at ? -1 : keeper - Number(keeper > at));
  }
  async function begin() {
    if (!prefs.name && keeper >= 0) typeName(names[keeper]);
    await becomePerson();
    const { id } = await ask("pads", { game: game.name, rules, names, dealer: dealing, own: keeper < 0 ? null : keeper });
    remember("pad.names", names);
    goHash(`#pad/${id}`, true);
  }

  /** @type {[string, string][]} */
  const players = names.map((name, at) => [`${at}`, name || numbered(at)]);
  /** @type {[string, string][]} */
  const spans = lengths.map((title, at) => [`${at}`, title]);
  if (length === null) spans.push(["null", _("as the house rules say")]);
  const close = () => closeLayer("rules");
  return [
    form(() => attempt(begin()), "pad-setup",
      h("section", { class: "panel" },
        h("h2", { class: "minor" }, _("Players, in the order of play")),
        nameInputs(names, setTyped, (at) => names.length > game.fewest && iconButton("minus", _("Remove {name}", { name: players[at][1] }), () => attempt(remove(at)))),
        names.length < game.most && button([icon("plus"), _("Add a player")], () => attempt(resettle({ players: names.length + 1 })), "quiet")),
      h("section", { class: "panel" },
        field(_("Deals first"), select(players, `${dealing}`, (at) => setDealer(Number(at)))),
        field(_("Your column"), select([...players, ["-1", _("I only keep the score")]], `${keeper}`, (at) => setOwn(Number(at)))),
        field(_("Length"), select(spans, `${length}`, (at) => at === "null" || attempt(resettle({ length: Number(at) })))),
        h("div", { class: "inline" }, h("span", null, settled.presets[`${rules.preset}`]), button(_("House rules"), () => openLayer("rules"))),
        changedOptions(settled),
        errorLine(error),
        h("button", { type: "submit", class: "button primary" }, _("Start")))),
    layers().includes("rules") && h(Addressed.Provider, { value: true },
      h(RulesForm, { load: async () => settled, catalog, close, save: (chosen) => (setSettled(chosen), close()) })),
  ];
}

/** @param {{ game: GameInfo, catalog: Catalog }} props */
export function Setup({ game, catalog }) {
  const known = lastNames().length;
  const loaded = useLoaded(() => ownRules(game.name, known > 1 ? Math.max(game.fewest, Math.min(known, game.most)) : undefined), []);
  useTitle(_("Score pad"));
  return h("div", { class: "page" },
    h("header", { class: "bar" }, homeButton(), h("h1", null, game.title, h("small", null, _("Score pad for real cards")))),
    h("main", null, failure(loaded, "message"), loaded.value && h(SetupForm, { game, catalog, start: loaded.value })));
}

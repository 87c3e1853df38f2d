/** The rules in force, to read. The server settles and explains them. */
/** @import { Rules, Settled } from "./types.js" */
import { h } from "preact";
import { ask } from "./api.js";
import { sentence } from "./card.js";
import { houseRules, me, prefs } from "./device.js";
import { trySync } from "./person.js";
import { Dialog, failure, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {string} game @param {Rules} rules @param {{ players?: number, length?: number }} [change] @returns {Promise<Settled>} */
export const settle = (game, rules, change) => ask("rules", { game, rules, ...change });

/** The person's house rules, or the usual ones if those cannot be played. @param {string} game @param {number} [players] */
export async function ownRules(game, players, chosen = () => houseRules(game)) {
  if (me()) await trySync();
  return settle(game, chosen(), { players })
    .catch(() => settle(game, { preset: chosen().preset }, { players }))
    .catch(() => settle(game, {}, { players }));
}

/** @param {Settled} settled */
export function changedOptions(settled) {
  const changed = settled.options.filter((option) => option.changed);
  return changed.length > 0 && h("ul", { class: "tags", "aria-label": _("House rules") },
    changed.map((option) => h("li", null, `${option.label}: ${option.shown}`)));
}

/** With no rules, the person's own. @param {{ game: string, rules?: Rules, close: () => void }} props */
export function Guide({ game, rules, close }) {
  const loaded = useLoaded(() => (rules ? settle(game, rules) : ownRules(game)), [game, JSON.stringify(rules), prefs.language, prefs.suits]);
  const { value } = loaded;
  return h(Dialog, { title: value?.title ?? _("Rules"), close },
    failure(loaded),
    value && changedOptions(value),
    value?.guide.map(([title, text]) => h("section", null, h("h3", null, title), h("p", null, sentence(text, value.faces)))));
}

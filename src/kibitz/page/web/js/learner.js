/** What the pages for learning share. The device sends the progress with each call. */
/** @import { ComponentChildren } from "preact" */
/** @import { Rules } from "./types.js" */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "./api.js";
import { thinking } from "./coach.js";
import { changeProgress, houseRules, keepProgress, me, prefs, storageKey } from "./device.js";
import { trySync } from "./person.js";
import { goLearn } from "./router.js";
import { button, iconButton } from "./ui.js";
import { _ } from "./words.js";

/** Stands in where storage is forbidden. @type {Map<string, Rules | null>} */
const studied = new Map();

/** @param {string} game @returns {Rules | null} Others than the house rules. They hold in this tab, until those change. */
export function rulesStudied(game) {
  try {
    const [house, rules] = JSON.parse(sessionStorage.getItem(storageKey(`studied.${game}`)) ?? "");
    return house === JSON.stringify(houseRules(game)) ? rules : null;
  } catch {
    return studied.get(game) ?? null;
  }
}

/** @param {string} game @param {Rules | null} rules */
export function learnUnder(game, rules) {
  try {
    sessionStorage.setItem(storageKey(`studied.${game}`), JSON.stringify([JSON.stringify(houseRules(game)), rules]));
  } catch {
    studied.set(game, rules);
  }
}

/** Opens a lesson or a drill under these rules. @param {string} game @param {Rules} rules @param {string} kind @param {string} key */
export const study = (game, rules, kind, key) => (learnUnder(game, rules), goLearn(game, kind, key));

/** @param {string} call @param {string} game @param {object} [more] @param {AbortSignal} [signal] */
export async function askCoach(call, game, more, signal) {
  if (me()) await trySync();
  return changeProgress(game, (progress) => {
    /** @param {object} rules */
    const under = (rules) => ask(`coach/${call}`, { game, rules, name: prefs.name, progress, ...more }, signal);
    return under(rulesStudied(game) ?? houseRules(game)).catch((refusal) => (refusal.code === "bad_rules" ? under({}) : Promise.reject(refusal)));
  });
}

/** In place of what is not there yet. @param {string} game @param {{ error?: string, code?: string, retry: () => void }} loaded @param {string} [text] */
export function awaited(game, { error, code, retry }, text = _("The coach thinks…")) {
  const forget = () => confirm(_("Delete your progress in this game?")) && (keepProgress(game, null), retry());
  return h("div", { class: "message", role: "status" },
    error ? h("p", null, error) : thinking(text),
    error && (["bad_progress", "too_large"].includes(code ?? "") ? button(_("Start afresh"), forget) : button(_("Try again"), retry, "primary")));
}

/** A page with a table. @param {{ game: string, title: string, below?: string, children?: ComponentChildren }} props */
export function Practice({ game, title, below, children }) {
  useTitle(title);
  return h("div", { class: "page at-table" },
    h("header", { class: "bar" }, iconButton("back", _("Back"), () => goLearn(game)), h("h1", null, title, below && h("small", null, below))),
    h("main", null, children));
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = `${title} · Kibitz`;
    return () => void (document.title = "Kibitz");
  }, [title]);
}

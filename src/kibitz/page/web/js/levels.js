/** The computer's level: choosing one for a game, and the one that Kibitz proposes. */
/** @import { Catalog, GameInfo, Rules, Send, Suitable, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { ask } from "./api.js";
import { changeProgress, prefer, prefs, recall } from "./device.js";
import { button, select, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {GameInfo} game */
export const levelFor = (game) => game.levels_alike[prefs.levels[game.name] ?? prefs.level] ?? game.usual_level;

/** @param {string} game @param {string} level */
export const chooseLevel = (game, level) => prefer({ levels: { ...prefs.levels, [game]: level } });

/** By game, for those that have results. @param {[string, Rules][]} played @returns {Record<string, Suitable | null>} */
export function useSuitableLevels(played) {
  const games = played.flatMap(([name, rules]) => {
    const { kibitz, results } = recall(`progress.${name}`, /** @type {{ kibitz?: number, results?: object }} */ ({}));
    return results ? { game: name, rules, progress: JSON.stringify({ kibitz, results }) } : [];
  });
  return useLoaded(async (signal) => (games.length ? ask("coach/levels", { games }, signal) : {}), [JSON.stringify(games), prefs.language]).value ?? {};
}

/** @param {Suitable} suitable @param {() => unknown} take */
export const proposedLevel = ({ text, offer }, take) => h("div", { class: "suitable" }, h("p", { class: "aside" }, text), button(offer, take));

/** @param {GameInfo} game @param {Catalog} catalog */
export function levelChoice(game, catalog) {
  const levels = Object.entries(catalog.levels);
  /** @param {string} level @param {number} at */
  const explained = (level, at) =>
    at === 0 ? _("{level}: for a small child", { level }) : at === levels.length - 1 ? _("{level}: the strongest", { level }) : level;
  return h("div", { class: "level-choice" },
    h("span", { "aria-hidden": "true" }, _("Computer")),
    select(levels.map(([bot, level], at) => [bot, explained(level, at)]), levelFor(game), (level) => chooseLevel(game.name, level),
      `${game.title}: ${_("The computer's level")}`));
}

/** Keeps the result of a match against bots alone. Gives the proposal of another level, if one is due. @param {Session} session */
export function useLevelAfterMatch({ table, token, send, online }) {
  const match = table?.phase === "finished" && table.you.alone ? table.match : 0;
  const { value } = useLoaded(async (signal) => {
    if (!table || !match || !online) return null;
    const answer = await changeProgress(table.game, (progress) => ask("coach/result", { table: table.id, token, match, progress }, signal));
    return { match, proposal: /** @type {Suitable | undefined} */ (answer.proposal) };
  }, [match, online, prefs.language]);
  const proposal = value?.match === match && value.proposal;
  if (!table || !proposal || !table.you.may.includes("start")) return null;
  return proposedLevel(proposal, () => playAt(send, table, proposal.level));
}

/** Starts a match with every bot at this level. @param {Send} send @param {Table} table @param {string} level */
export async function playAt(send, { game, rules, seats }, level) {
  chooseLevel(game, level);
  const sitters = seats.map((seat) => seat.person ?? (seat.kind === "human" ? seat.kind : level));
  if (await send({ type: "configure", game, rules, seats: sitters })) await send({ type: "start" });
}

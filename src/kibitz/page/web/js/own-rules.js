/** A person's rules: those in force for each game, those of its other editions, and those with a name. */
/** @import { GameInfo, NamedRules, Rules } from "./types.js" */
import { houseRules, keepHouseRules, keepItem, recall } from "./device.js";
import { _ } from "./words.js";

export const LONGEST_NAME = 40;
const MOST_NAMED = 20;

/** Its name and title: the game's, or those of a preset that players know as a game of its own. @param {GameInfo} game @param {Rules} rules */
export const editionOf = ({ editions }, rules) => editions.find(([name]) => name === rules.preset) ?? editions[0];

/** @param {GameInfo} game @param {string} edition @returns {Rules} */
export function editionRules(game, edition) {
  const now = houseRules(game.name);
  if (editionOf(game, now)[0] === edition) return now;
  return recall(`rules.${game.name}.${edition}`, edition === game.name ? {} : { preset: edition });
}

/** Puts them in force. Another edition's are put aside for its next turn. @param {GameInfo} game @param {Rules} rules */
export function chooseRules(game, rules) {
  const before = houseRules(game.name);
  const [left] = editionOf(game, before);
  if (left !== editionOf(game, rules)[0]) keepItem(`rules.${game.name}.${left}`, before);
  keepHouseRules(game.name, rules);
}

/** @param {string} game @returns {NamedRules[]} */
export const namedRules = (game) => recall(`named.${game}`, []);

/** @param {string} game @param {string} name */
export const forgetNamed = (game, name) => keepItem(`named.${game}`, namedRules(game).filter((each) => each.name !== name));

/** @param {Rules} kept @param {Rules} rules */
export const sameRules = (kept, rules) => Object.keys(kept).every((option) => `${kept[option]}` === `${rules[option]}`);

/** At a table the seats decide the number of players. @param {Rules} kept @param {Rules} rules */
export const sameButPlayers = (kept, rules) => sameRules(kept, { ...rules, players: kept.players });

/** False if the person would rather not replace others of that name. Throws what is wrong. @param {string} game @param {string} typed @param {Rules} rules */
export function keepNamed(game, typed, rules) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name) throw new Error(_("Give these rules a name first."));
  const old = namedRules(game).find((each) => each.name === name);
  if (!old && namedRules(game).length >= MOST_NAMED) throw new Error(_("You can keep {most} sets of rules for a game. Delete one first.", { most: MOST_NAMED }));
  if (old && !sameRules(old.rules, rules) && !confirm(_("Replace your rules “{name}”?", { name }))) return false;
  keepItem(`named.${game}`, [...namedRules(game).filter((each) => each.name !== name), { name, rules }]);
  return true;
}

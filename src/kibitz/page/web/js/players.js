/** How the statistics name a player. */
/** @import { PlayerKind } from "./types.js" */
import { h } from "preact";
import { goStats } from "./router.js";
import { button } from "./ui.js";
import { _ } from "./words.js";

/** The tag that tells namesakes apart stays whole when a long name is cut. @param {string} player @param {string} [game] */
export function playerLink(player, game) {
  const [name, tag] = player.split(/(?=#[0-9a-f]{4,}$)/);
  return button([h("span", { class: "name" }, name), tag && h("small", null, tag)], () => goStats({ game, player }), "link");
}

/** What is said of a player who is not known by a device of their own. @param {PlayerKind} kind */
export const kindNote = (kind) => ({ person: "", guest: _("name only"), terminal: _("terminal") })[kind];

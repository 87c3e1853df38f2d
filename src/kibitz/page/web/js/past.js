/** Where a replay or a review gets its match from: a table, or the scoreboard. */
/** @import { Past, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { analyse } from "./analysis.js";
import { ask, askScoreboard } from "./api.js";
import { seatTokens } from "./device.js";
import { becomePerson } from "./person.js";
import { closeLayer, go, layers } from "./router.js";
import { button, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {Session} session @param {Table} table @param {number} match @returns {Past} */
export function atTable({ token, send, tell }, table, match) {
  /** @param {number} move */
  function playOn(move) {
    if (table.phase === "playing" && !confirm(_("Take back every move from here on?"))) return;
    return send({ type: "play_on", match, move }).then((done) => done && closeLayer(layers()[0]));
  }
  const record = () => ask(`tables/${table.id}/record?match=${match}`);
  return {
    record,
    name: `kibitz-${match}`,
    asked: { table: table.id, token, match },
    // The table may have gone on to another game since.
    learnedGame: async () => (match > table.last_finished ? table : await record()).game,
    step: (move, seat) => ask(`tables/${table.id}/replay?match=${match}&move=${move}${seat === null ? "" : `&seat=${seat}`}`),
    playOn: table.you.alone && table.match === match ? playOn : undefined,
    tell,
  };
}

/** @param {string} id */
export const storedRecord = (id) => askScoreboard("record", { id });

/** A review begins with `seat`. @param {string} id @param {number | null} seat @param {Past["tell"]} tell @returns {Past} */
export function onScoreboard(id, seat, tell) {
  async function learnedGame() {
    const { game, seats } = await askScoreboard("match", { id });
    return seat !== null && seats[seat]?.you ? game : null;
  }
  return {
    name: fileName(id),
    asked: { id, seat, tokens: seatTokens() },
    learnedGame,
    record: () => storedRecord(id),
    step: (move, seenFrom) => askScoreboard("replay", { id, move, seat: seenFrom }),
    tell,
  };
}

/** Only against bots alone. A match that its table cannot take up gets a new one. @param {{ past: Past, move: number, kind: string }} props */
function PlayOn({ past, move, kind }) {
  const kinds = useLoaded(async () => (past.playOn ? [] : (await past.record()).seats), [past.name, !past.playOn]).value;
  const atNewTable = () => becomePerson().then(() => ask("coach/play_on", { ...past.asked, move })).then(
    ({ id }) => go(id),
    (refusal) => past.tell(refusal.message));
  const offered = past.playOn || kinds?.filter((each) => each === "human").length === 1;
  return offered && button(_("Play on from here"), () => (past.playOn ?? atNewTable)(move), kind);
}

/** @param {Past} past @param {number} move @param {string} kind */
export const playOnButton = (past, move, kind) => h(PlayOn, { past, move, kind });

/** For a finished match. @param {Past} past @param {number} move @param {string} kind */
export const analyseButton = (past, move, kind) =>
  button(_("Try moves"), () => analyse("match", { ...past.asked, move }).catch((refusal) => past.tell(refusal.message)), kind);

/** @param {string} id */
export const fileName = (id) => `kibitz-${id.slice(0, 8)}`;

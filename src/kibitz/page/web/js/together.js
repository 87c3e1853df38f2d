/** Cards that are picked together but played as one move each, of which each promises the next. */
/** @import { Action, Frame } from "./types.js" */
import { useEffect, useRef } from "preact/hooks";

/** The move that plays this card and promises another. @param {Action[]} actions @param {string} card */
export const promising = (actions, card) => actions.find((action) => action.partners.length && action.cards[0] === card);

/**
 * Gives a function that plays such cards. Each move is sent only once the table shows the one before it,
 * so a lost connection neither drops nor repeats one. `choose` gets the cards at which the player has to decide.
 * @param {Frame} frame @param {(move: string) => void} play @param {(cards: string[]) => void} choose @param {string | null} [pending]
 */
export function useTogether(frame, play, choose, pending) {
  const { match, n, view: { seat, legal }, screen: { actions } } = frame;
  const queue = useRef(/** @type {{ turn: string, cards: string[] } | null} */ (null));
  /** @param {number} moves */
  const turnAt = (moves) => `${match} ${seat} ${moves}`;

  /** @param {string[]} cards */
  function send([card, ...rest]) {
    const promise = promising(actions, card);
    const ways = actions.filter((action) => action.cards[0] === card && !action.partners.length);
    queue.current = rest.length && promise ? { turn: turnAt(n + 1), cards: rest } : null;
    if (rest.length && promise) play(promise.move);
    else if (ways.length === 1) play(ways[0].move);
    else choose([card]);
  }

  useEffect(() => {
    if (pending || queue.current?.turn !== turnAt(n)) return;
    const { cards } = queue.current;
    queue.current = null;
    // A clock or a stand-in may have moved instead.
    if (!actions.some((action) => action.follows && action.cards[0] === cards[0])) return;
    if (actions.some((action) => action.standing && legal.includes(action.move))) choose(cards);
    else send(cards);
  }, [frame, pending]);

  return send;
}

/** All that the page knows about one table, kept up to date from its socket. */
/** @import { ChatLine, Command, Frame, Pass, Send, Table } from "./types.js" */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { deviceEnded, deviceUnknown, loseSeat, me, passFor, prefs } from "./device.js";
import { Link } from "./link.js";
import { Pacer, tableKey } from "./pacer.js";
import { useNotice } from "./ui.js";

const CHAT_LENGTH = 100;

const BLANK = {
  table: /** @type {Table | null} */ (null),
  /** When the turn clock runs out, by this device's time. */
  deadline: /** @type {number | null} */ (null),
  frame: /** @type {Frame | null} */ (null),
  lingering: false,
  result: /** @type {Frame | null} */ (null),
  ownTurn: false,
  online: false,
  offlineCause: "",
  pending: /** @type {string | null} */ (null),
  unanswered: /** @type {Command[]} */ ([]),
  fatal: /** @type {{ code: string, message: string } | null} */ (null),
  chat: /** @type {ChatLine[]} */ ([]),
  transferCode: "",
};

/** @typedef {ReturnType<typeof useSession>} Session */

/** `id` is the invitation in the address, which the host may have replaced since. @param {string} id @param {Pass} pass */
export function useSession(id, pass) {
  const [state, setState] = useState(BLANK);
  const [notice, tell] = useNotice();
  /** @param {Partial<typeof BLANK>} changes */
  const update = (changes) => setState((old) => ({ ...old, ...changes }));
  const pacer = useMemo(() => new Pacer((frame, lingering, story) => update({ frame, lingering, ...story })), []);
  const device = me()?.device;
  const link = useRef(/** @type {Link | null} */ (null));

  /** @param {any} message */
  function hear(message) {
    switch (message.type) {
      case "link":
        return update({ online: message.online, offlineCause: message.cause, pending: message.pending, unanswered: message.unanswered });
      case "view":
        return pacer.add(message);
      case "table":
        pacer.follow(message);
        return update({ table: message, deadline: message.seconds_left && Date.now() + 1000 * message.seconds_left });
      case "chat":
        return setState((old) => ({
          ...old,
          chat: [...old.chat.filter((line) => line.id < message.id), message].slice(-CHAT_LENGTH),
        }));
      case "transfer":
        return update({ transferCode: message.code });
      case "error":
        if (message.code === "bad_device") deviceEnded(device);
        else if (message.code === "no_device") deviceUnknown(me()?.id);
        // Another tab may have got a newer pass.
        else if (message.fatal && passFor(id).token === pass.token) loseSeat(id, message.code);
        return message.fatal ? update({ fatal: message }) : tell(message.prose ? { text: message.message, prose: message.prose, faces: message.faces } : message.message);
    }
  }

  useEffect(() => {
    const { language, suits } = prefs;
    const opened = (link.current = new Link(id, { ...pass, device, language, suits, screen: true }, hear));
    update({ fatal: null });
    return () => opened.close();
  }, [id, pass, device, prefs.language, prefs.suits]);

  /** @type {Send} */
  const send = async (command) => Boolean(await link.current?.command(command));

  /** @param {string} move */
  function play(move) {
    const { frame } = state;
    if (!frame || frame.ends || link.current?.pending || frame.n !== pacer.latest?.n || frame.view.seat !== pacer.latest.view.seat) return;
    tell(null);
    link.current?.move(frame.n, move);
    pacer.hurry();
  }

  return { ...state, id: tableKey(id), address: id, pacer, token: pass.token, notice, send, play, tell };
}

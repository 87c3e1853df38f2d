/** Keeps a pad up to date, and brings each of the keeper's changes to the server exactly once. */
/** @import { Pad, SendChange, Sent } from "./pad-types.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "./api.js";
import { me, prefs, recall, remember } from "./device.js";
import { transport } from "./transport.js";
import { _ } from "./words.js";

const LOOK_MS = 1000;
// A request that flaky Wi-Fi has swallowed is not worth the usual patience.
const PATIENCE_MS = 5000;
const PASSING = ["unreachable", "unavailable", "too_fast"];

/** @param {{ code: string, message: string }} refusal */
const outage = ({ code, message }) => (code === "unavailable" ? message : _("No connection. Trying again…"));

const pause = () => new Promise((done) => setTimeout(done, LOOK_MS));

/** By pad, the change that is not answered yet. It outlives a reload. @returns {Record<string, Sent>} */
const unsent = () => recall("pad.unsent", {});

/** @param {string} id @param {Sent} [sent] */
const keepUnsent = (id, sent) => remember("pad.unsent", { ...unsent(), [id]: sent });

/** @param {string} id @param {(text: string) => void} tell */
export function usePad(id, tell) {
  const link = useRef({ pad: /** @type {Pad | null} */ (null), error: "", offline: "", sending: false, open: true }).current;
  const [, redraw] = useState({});
  /** @param {Partial<typeof link>} news */
  const set = (news) => Object.entries(news).some(([key, value]) => link[/** @type {keyof typeof link} */ (key)] !== value) && (Object.assign(link, news), redraw({}));

  /** Answers can overtake each other. @param {string} path @param {object} [body] @returns {Promise<Pad | null>} */
  async function call(path, body) {
    const [before, limit] = [link.pad, new AbortController()];
    const timer = setTimeout(() => transport.onDevice || limit.abort(), PATIENCE_MS);
    const pad = await ask(`pads/${id}${path}`, body, limit.signal).finally(() => clearTimeout(timer));
    set({ offline: "", error: "", pad: pad && (link.pad === before || pad.version >= (link.pad?.version ?? 0)) ? pad : link.pad });
    return pad;
  }

  /** @param {Sent} sent */
  async function deliver(sent) {
    keepUnsent(id, sent);
    set({ sending: true });
    /** @param {boolean} done */
    const settled = (done) => (keepUnsent(id), set({ sending: false }), done);
    while (link.open) {
      try {
        await call("/changes", sent);
        return settled(true);
      } catch (/** @type {any} */ refusal) {
        if (!PASSING.includes(refusal.code)) return tell(refusal.message), settled(false);
        set({ offline: outage(refusal) });
        await pause();
      }
    }
    return false;
  }

  useEffect(() => {
    if (unsent()[id]) deliver(unsent()[id]);
    return () => void (link.open = false);
  }, []);

  useEffect(() => {
    let wanted = true;
    (async () => {
      for (let drawn = false; wanted; await pause()) {
        if (drawn && (document.hidden || link.sending)) continue;
        try {
          await call(drawn ? `?version=${link.pad?.version}` : "");
          drawn = true;
        } catch (/** @type {any} */ refusal) {
          set(PASSING.includes(refusal.code) ? { offline: outage(refusal) } : { error: refusal.message });
          if (refusal.code === "not_found") return;
        }
      }
    })();
    return () => void (wanted = false);
  }, [prefs.language, prefs.suits, me()?.device]);

  /** @type {SendChange} */
  const send = async (change) => !link.sending && deliver({ id: crypto.getRandomValues(new Uint32Array(2)).join("-"), n: link.pad?.n ?? 0, change });
  return { ...link, send, call };
}

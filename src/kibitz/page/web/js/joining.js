/** How this device comes by a seat at a table: by joining, or by a link from another device. */
/** @import { Pass } from "./types.js" */
/** @import { Session } from "./session.js" */
import { useEffect, useRef } from "preact/hooks";
import { ask } from "./api.js";
import { keepPass, me, passFor, prefs, takeSeat } from "./device.js";
import { becomePerson } from "./person.js";
import { closeLayer, dropHash } from "./router.js";
import { _ } from "./words.js";

/** Gives the call that joins. @param {Session} session @param {(pass: Pass) => void} setPass */
export function useJoining({ address: id, table, online, fatal, tell }, setPass) {
  const code = location.hash.slice(1);
  const tried = useRef("");

  async function takeOver() {
    const own = !fatal && table?.you.name ? table.you : null;
    const question = me()
      ? _("You sit here as {name}. Take the seat of this link too? The two then share this device.", { name: own?.name })
      : _("You sit here as {name}. Take the seat of this link too? The menu then switches between them.", { name: own?.name });
    if (own && !confirm(question)) return;
    const { token, seat, host_token: host } = await ask(`tables/${id}/transfers`, { code });
    if (token) takeSeat(id, token, own && (seat === null || seat !== own.seat) ? own.name : null);
    if (host) keepPass(id, { host });
    setPass(passFor(id));
  }

  // Not only at the start: a link to the table on show does not load the page again.
  const ready = Boolean(fatal || (online && table));
  useEffect(() => {
    if (!code || !ready || tried.current === code) return;
    tried.current = code;
    takeOver().then(dropHash, (refusal) => {
      tell(refusal.message);
      if (refusal.code !== "unreachable") dropHash();
    }).finally(() => (tried.current = ""));
  }, [code, ready]);

  return async function join(/** @type {boolean | undefined} */ returning) {
    try {
      // Another tab may have joined already. A person gets one seat however often they ask.
      await becomePerson();
      await ask(`tables/${table?.id ?? id}/seats`, { name: prefs.name, wait: true, returning });
      setPass(passFor(id));
      closeLayer("join");
    } catch (refusal) {
      tell(/** @type {Error} */ (refusal).message);
    }
  };
}

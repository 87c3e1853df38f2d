/** The lasting person whose device this is. */
import { ask } from "./api.js";
import { me, prefs, remember } from "./device.js";

/** Makes this device a person's, under the name that was typed. Await it before anything that is to be theirs. */
export async function becomePerson() {
  if (me()) return;
  const { id, device } = await ask("people/new", { name: prefs.name });
  remember("me", { id, device });
}

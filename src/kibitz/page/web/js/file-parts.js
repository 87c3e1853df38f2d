/** A person's data that is more than one import takes becomes several files. */

// As the limits in `server/own_data/file.py`.
export const MOST_KIB = 65_536;
const MOST = { matches: 10_000, pads: 1_000, unfinished: 1_000 };

/** @param {unknown} value */
const bytesOf = (value) => new TextEncoder().encode(JSON.stringify(value)).length;

/** Each can be imported by itself, in any order. @param {Record<string, any>} data */
export function inParts(data) {
  /** @returns {Record<string, any>} */
  const fresh = () => ({ ...data, matches: [], pads: [], unfinished: [] });
  const [parts, room] = [[fresh()], MOST_KIB * 1024 - bytesOf(fresh())];
  let used = 0;
  for (const [kind, most] of Object.entries(MOST)) {
    for (const entry of data[kind]) {
      const bytes = bytesOf(entry) + ",".length;
      if (used + bytes > room || parts[0][kind].length === most) parts.unshift(fresh()), (used = 0);
      parts[0][kind].push(entry);
      used += bytes;
    }
  }
  return parts.reverse().map((part) => new Blob([JSON.stringify(part)], { type: "application/json" }));
}

/**
 * Keeps the database's file in IndexedDB, in pieces. Each save is one transaction with a new stamp, and goes
 * through only if the stamp is still the one that this tab knows. So two tabs never mix their changes.
 */

const PIECE_BYTES = 16_384;
const PIECES = "pieces";
const STAMP = "stamp";

/** Another tab has saved since this one loaded. */
export class Outdated extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Uint8Array} one @param {Uint8Array} other */
function areSame(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class Store {
  /** @type {IDBDatabase | null} */
  database = null;
  /** @type {string | undefined} */
  stamp;
  /** @type {Uint8Array} */
  saved = new Uint8Array();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {IDBTransactionMode} mode */
  async pieces(mode) {
    if (!this.database) {
      const opening = indexedDB.open(this.name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(PIECES);
      this.database = await answerTo(opening);
      this.database.onversionchange = this.database.onclose = () => this.close();
    }
    return this.database.transaction(PIECES, mode, { durability: "strict" }).objectStore(PIECES);
  }

  close() {
    this.database?.close();
    this.database = null;
  }

  /** The file, which is empty at first. */
  async load() {
    const pieces = await this.pieces("readonly");
    const [stamp, parts] = await Promise.all([pieces.get(STAMP), pieces.getAll(IDBKeyRange.bound(0, Infinity))].map(answerTo));
    const file = new Uint8Array(parts.reduce((/** @type {number} */ sum, /** @type {Uint8Array} */ part) => sum + part.length, 0));
    for (const [number, part] of parts.entries()) file.set(part, number * PIECE_BYTES);
    [this.stamp, this.saved] = [stamp, file];
    return file;
  }

  async isOutdated() {
    return (await answerTo((await this.pieces("readonly")).get(STAMP))) !== this.stamp;
  }

  /** Throws Outdated, or what the browser says, and then nothing is saved. @param {Uint8Array} file */
  async save(file) {
    const pieces = await this.pieces("readwrite");
    const { transaction } = pieces;
    if ((await answerTo(pieces.get(STAMP))) !== this.stamp) throw new Outdated();
    const stamp = crypto.getRandomValues(new Uint32Array(4)).join();
    const count = Math.ceil(file.length / PIECE_BYTES);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        for (let number = 0; number < count; number++) {
          const [from, to] = [number * PIECE_BYTES, (number + 1) * PIECE_BYTES];
          if (!areSame(file.subarray(from, to), this.saved.subarray(from, to))) pieces.put(file.slice(from, to), number);
        }
        pieces.delete(IDBKeyRange.bound(count, Infinity));
        pieces.put(stamp, STAMP);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
    [this.stamp, this.saved] = [stamp, file];
  }
}

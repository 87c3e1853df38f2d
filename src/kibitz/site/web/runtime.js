/** Starts Pyodide with Kibitz in it. */

/** @param {(done: number, total: number) => void} progress in bytes @returns {Promise<any>} */
export async function startPython(progress) {
  throw new Error(`not built: ${progress}`);
}

/** Starts Pyodide with Kibitz in it, from the files that `scripts/tooling/site_runtime.py` has packed. */

const ROOT = new URL("../../../", import.meta.url);
const TAR_BLOCK = 512;

/** @typedef {{ path: string, bytes: number, unpacked: number }} File */

/** @param {URL} url */
async function answerFrom(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${url}: ${answer.status}`);
  return answer;
}

/** Unpacking checks gzip's checksum, so a damaged file throws. @param {File} file @param {(bytes: number) => void} count */
async function unpacked(file, count) {
  const { body } = await answerFrom(new URL(file.path, ROOT));
  let bytes = 0;
  const counting = new TransformStream({ transform: (piece, next) => ((bytes += piece.length), count(piece.length), next.enqueue(piece)) });
  // Joining the pieces afterwards would take twice the memory.
  const whole = new Uint8Array(file.unpacked);
  const reader = body?.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, piece; (piece = (await reader?.read())?.value); at += piece.length) whole.set(piece, at);
  if (bytes !== file.bytes) throw new Error(`${bytes} bytes, not ${file.bytes}`);
  return whole;
}

/** The files stay where they are in the archive. @param {any} FS @param {string} folder @param {Uint8Array} tar */
function addFiles(FS, folder, tar) {
  const decoder = new TextDecoder();
  /** @param {number} from @param {number} length */
  const field = (from, length) => decoder.decode(tar.subarray(from, from + length)).split("\0", 1)[0];
  let made = "";
  for (let at = 0; tar[at]; ) {
    const path = `${folder}/${field(at + 345, 155)}/${field(at, 100)}`;
    const size = parseInt(field(at + 124, 12), 8);
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) FS.mkdirTree((made = parent));
    at += TAR_BLOCK;
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

/** @param {Uint8Array<ArrayBuffer>} source */
async function imported(source) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** @param {Map<string, any>} parts @param {object} info @returns {Promise<any>} */
async function start(parts, info) {
  const [loader, emscripten] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => imported(parts.get(name))));
  const [usualFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  // Pyodide takes its binary and its standard library only from `fetch`, and waits for ever if the browser refuses the binary.
  globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? parts.get("python_stdlib.zip") : null);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_answer, imports) =>
      WebAssembly.instantiate(/** @type {BufferSource} */ (parts.get("pyodide.asm.wasm")), imports).catch((error) => (reject(error), Promise.reject(error)));
    loader.loadPyodide({
      indexURL: ROOT.href,
      packageBaseUrl: ROOT.href,
      lockFileContents: { info, packages: {} },
      createPyodideModule: emscripten.default,
      /** @param {any} FS @param {{ sitePackages: string }} places */
      fsInit(FS, { sitePackages }) {
        for (const [name, part] of parts) if (name.endsWith(".tar")) addFiles(FS, sitePackages, part);
      },
    }).then(resolve, reject);
  }).finally(() => {
    [globalThis.fetch, WebAssembly.instantiateStreaming] = [usualFetch, instantiateStreaming];
    parts.clear(); // Pyodide keeps `fsInit`.
  });
}

/** A browser that is too old throws a WebAssembly.CompileError. @param {(done: number, total: number) => void} progress in bytes */
export async function startPython(progress) {
  /** @type {{ files: Record<string, File>, info: object }} */
  const { files, info } = await (await answerFrom(new URL("runtime.json", import.meta.url))).json();
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => progress(Math.min((done += bytes), total), total);
  count(0);
  const parts = new Map();
  await Promise.all(Object.entries(files).map(async ([name, file]) => {
    parts.set(name, await unpacked(file, count).catch((cause) => Promise.reject(new Error(`${file.path}: ${cause}`, { cause }))));
  }));
  return start(parts, info);
}

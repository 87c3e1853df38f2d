/** Choosing a file on this device, and reading it. */
import { h } from "preact";
import { useRef } from "preact/hooks";
import { button } from "./ui.js";
import { _ } from "./words.js";

/** @param {{ label: string, open: (file: File) => Promise<unknown>, fail: (text: string) => void }} props */
export function FileButton({ label, open, fail }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  function onChange() {
    const file = input.current?.files?.[0];
    // Emptied, so that the same file can be chosen again once it is mended.
    if (file) open(file).catch((refusal) => fail(`${file.name}: ${refusal.message}`)).finally(() => input.current && (input.current.value = ""));
  }
  return [button(label, () => input.current?.click()), h("input", { ref: input, type: "file", hidden: true, onChange })];
}

/** @param {File} file @param {number} mostKib */
export async function bytesIn(file, mostKib) {
  if (file.size > mostKib * 1024) throw new Error(_("The file is larger than the limit of {size} KiB.", { size: mostKib }));
  return new Uint8Array(await file.arrayBuffer());
}

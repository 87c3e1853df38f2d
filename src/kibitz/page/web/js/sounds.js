/** A few quiet tones, made on the spot. */
import { prefs } from "./device.js";

const TUNES = { card: [196], turn: [523, 659], end: [392, 523, 659, 784] };
const NOTE_SECONDS = 0.1;

/** @type {AudioContext | undefined} */
let speaker;

// Browsers let sound start only from a touch or a key.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => prefs.sound && (speaker ??= new AudioContext()).resume());
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!prefs.sound || speaker?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = speaker.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(speaker, { type: "triangle", frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

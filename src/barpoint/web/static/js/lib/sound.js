// Sounds, synthesised: wood is a burst of filtered noise, a signal is a sine.

import { prefs } from "./prefs.js";

/** @type {AudioContext | null} */
let audio = null;

/** Restart the audio. Besides "suspended", Safari has "interrupted": after a call, a locked screen or another app. */
function resume() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

// Browsers allow sound only after a gesture. Starting the device is slow, so it waits for the gesture's end.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => {
    if (!prefs.muted) audio ??= new AudioContext();
    resume();
  });
}
document.addEventListener("visibilitychange", () => document.hidden || resume());

/**
 * @param {AudioContext} context
 * @param {AudioNode} source
 * @param {number} start
 * @param {number} seconds
 * @param {number} volume
 */
function fade(context, source, start, seconds, volume) {
  const gain = new GainNode(context);
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(gain).connect(context.destination);
}

/** @param {AudioContext} context @param {number} delay @param {number} frequency @param {number} volume */
function knock(context, delay, frequency, volume) {
  const buffer = context.createBuffer(1, Math.round(context.sampleRate * 0.08), context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  const noise = new AudioBufferSourceNode(context, { buffer });
  const wood = noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 4 }));
  fade(context, wood, context.currentTime + delay, 0.08, volume);
  noise.start(context.currentTime + delay);
}

/** @param {AudioContext} context @param {number} delay @param {number} frequency @param {number} seconds */
function tone(context, delay, frequency, seconds) {
  const sine = new OscillatorNode(context, { frequency });
  fade(context, sine, context.currentTime + delay, seconds, 0.09);
  sine.start(context.currentTime + delay);
  sine.stop(context.currentTime + delay + seconds);
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  dice(context) {
    for (const delay of [0, 0.06, 0.13, 0.22, 0.28])
      knock(context, delay, 2200 + Math.random() * 1200, 0.9 - 2 * delay);
  },
  checker: (context) => knock(context, 0, 1000, 1.4),
  hit(context) {
    knock(context, 0, 1500, 2);
    knock(context, 0.08, 480, 2.5);
  },
  turn(context) {
    tone(context, 0, 660, 0.25);
    tone(context, 0.11, 880, 0.4);
  },
  notice(context) {
    tone(context, 0, 1047, 0.3);
    tone(context, 0.14, 784, 0.5);
  },
  low(context) {
    for (const delay of [0, 0.2, 0.4]) tone(context, delay, 1175, 0.14);
  },
};

/** Play a sound, unless sounds are muted. @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // An interruption stops the audio clock, so sounds started during one would all be heard at its end.
  if (audio && audio.state !== "interrupted" && !prefs.muted) SOUNDS[name](audio);
}

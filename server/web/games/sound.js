// Sounds, made from notes. There is none until the player asks for them.

import { load, save } from "../state/storage.js";
import { screen } from "../state/store.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";

/**
 * A wave, the seconds that each note lasts, the notes in hertz, and the factor by which each one's pitch slides.
 * @satisfies {Record<string, [OscillatorType, number, number[], number]>}
 */
const SOUNDS = {
  tap: ["triangle", 0.05, [660], 1],
  roll: ["square", 0.04, [190, 260, 170, 300, 210], 0.7],
  step: ["triangle", 0.07, [440], 1.3],
  call: ["sine", 0.18, [784, 1047, 784, 1047], 1],
  win: ["square", 0.13, [523, 659, 784, 1047, 784, 1047, 1319], 1],
  lose: ["triangle", 0.28, [392, 370, 349, 262], 0.97],
  water: ["sine", 0.07, [300, 420, 260, 520], 2.2],
  fire: ["sawtooth", 0.06, [140, 190, 120, 170, 90], 0.5],
  grass: ["triangle", 0.06, [1500, 1900, 1300], 0.4],
  strong: ["square", 0.14, [220, 330], 0.4],
  critical: ["sawtooth", 0.13, [1400, 1800, 160], 0.3],
  miss: ["sine", 0.35, [900], 0.3],
  faint: ["square", 0.55, [440], 0.12],
  switch: ["triangle", 0.09, [392, 587], 1.2],
};
const VOLUME = 0.12;

/** @type {AudioContext | undefined} */
let speaker;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Notes given to a speaker that is still locked would all come at once, later.
  if (load("hasSound") && speaker?.state === "running") playNotes(speaker, SOUNDS[name]);
}

/** @param {AudioContext} context @param {[OscillatorType, number, number[], number]} sound */
function playNotes(context, [type, seconds, notes, slide]) {
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * seconds;
    const [note, volume] = [new OscillatorNode(context, { type }), new GainNode(context)];
    note.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(frequency * slide, start + seconds);
    volume.gain.setValueAtTime(VOLUME, start).linearRampToValueAtTime(0, start + seconds);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + seconds);
  });
}

/** A browser lets sound start only during a tap or a key, and an iPhone stops it again whenever it is locked. */
async function unlock() {
  if (!load("hasSound")) return;
  speaker ??= new AudioContext();
  if (speaker.state !== "running") await speaker.resume();
}

export function soundButton() {
  const isOn = Boolean(load("hasSound"));
  const toggle = () => {
    save("hasSound", !isOn);
    unlock().then(() => playSound("tap"));
    screen.redraw();
  };
  const waves = isOn ? "M15 9q3 3 0 6m3-9q6 6 0 12" : "M15 9l6 6m0-6-6 6";
  return h(
    "button.small.quiet.sound",
    { type: "button", "aria-label": t("Sound"), title: t("Sound"), "aria-pressed": isOn, onclick: toggle },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: `M2 9h4l5-4v14l-5-4H2z${waves}` })),
  );
}

for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, unlock, { capture: true });

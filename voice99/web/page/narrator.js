/** Plays the sounds, and speaks. Words go either to the live regions, which a screen reader reads,
 * or to the browser's own voice. They never go to both. */

import { element, make } from "./dom.js";
import { player } from "./memory.js";

const LIVE_MS = 20_000;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();
/** @type {AudioContext | undefined} */
let audio;
let soundsEndAt = 0;
/** @type {{text: string, done: () => void, timer?: number, blocked?: boolean} | null} */
let speaking = null;

export const canSpeak = "speechSynthesis" in window;

/** Calls `done` when the browser's voice has finished, but not if it was cut short or is off.
 * @param {Partial<SpokenLine> & {text: string}} speech */
export function say({ text, sound, pan = 0, urgent }, done = () => {}) {
  if (sound) play(sound, pan).catch(() => sounds.delete(sound));
  if (player.speaks) {
    speak(text, done);
  } else if (text) {
    const line = make("p", "", text);
    element(urgent ? "urgent" : "polite").append(line);
    setTimeout(() => line.remove(), LIVE_MS);
  }
}

export function hush() {
  clearTimeout(speaking?.timer);
  if (speaking) speechSynthesis.cancel();
  speaking = null;
}

/** @param {string} text @param {() => void} done */
function speak(text, done) {
  hush();
  if (!text) return done();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en";
  utterance.rate = player.preferences?.rate ?? 1;
  utterance.volume = player.preferences?.speech_volume ?? 1;
  const finish = () => {
    if (speaking !== mine) return;
    clearTimeout(mine.timer);
    speaking = null;
    done();
  };
  // Some browsers never report the end of the speech, so a generous estimate stands in for it.
  const timer = setTimeout(finish, 3000 + (150 * text.length) / utterance.rate);
  const mine = { text, done, timer, blocked: false };
  speaking = mine;
  utterance.onend = finish;
  utterance.onerror = (event) => {
    mine.blocked = event.error === "not-allowed";
    if (mine.blocked) clearTimeout(timer);
    else finish();
  };
  speechSynthesis.speak(utterance);
}

/** @param {string} name @param {number} pan */
async function play(name, pan) {
  const context = audio;
  if (context?.state !== "running") return;
  const load = async () => {
    const response = await fetch(`sounds/${name}.wav`);
    return context.decodeAudioData(await response.arrayBuffer());
  };
  const loading = sounds.get(name) ?? load();
  sounds.set(name, loading);
  const buffer = await loading;
  const source = new AudioBufferSourceNode(context, { buffer });
  source
    .connect(new GainNode(context, { gain: player.preferences?.sound_volume ?? 0.6 }))
    .connect(new StereoPannerNode(context, { pan }))
    .connect(context.destination);
  const at = Math.max(soundsEndAt, context.currentTime);
  soundsEndAt = at + buffer.duration;
  source.start(at);
}

/** A browser makes no sound until the page has been touched, so a touch retries blocked speech. */
function unlock() {
  audio ??= new AudioContext();
  audio.resume();
  if (speaking?.blocked) speak(speaking.text, speaking.done);
}

addEventListener("click", unlock, true);
addEventListener("keyup", unlock, true);

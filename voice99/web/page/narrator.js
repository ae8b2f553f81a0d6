/** Plays the sounds, and speaks. Words go to the browser's own voice if that is on and works, and
 * otherwise to the live regions, which a screen reader reads. They never go to both. */

import { element, make } from "./dom.js";
import { player } from "./memory.js";
import { reply } from "./reply.js";

const LIVE_MS = 20_000;
const DROPPED_MS = 500;
const START_MS = 3000; // A voice may have to load first.
const MOST_MISSED = 3;
const NEEDS_A_TOUCH = "Touch the page to hear it read aloud.";
const NO_VOICE = "This browser's voice does not work. Try another browser, or a screen reader.";
/** @type {Record<string, string>} */
const EXCUSES = { "not-allowed": NEEDS_A_TOUCH, canceled: "", interrupted: "" };
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();
/** @type {AudioContext | undefined} */
let audio;
let soundsEndAt = 0;
/** @type {{text: string, done: () => void, timers: number[]} | null} */
let speaking = null;
let hasSpoken = false; // The browser's voice has been heard since the page was loaded.
/** @type {string[]} */
let missed = []; // What the voice will say at the first touch, having been kept from it until then.
let excuse = "";

export const canSpeak = "speechSynthesis" in window;

/** The game's lines come with `done`, which is called when the browser's voice has finished one.
 * The page's own sentences wait for that, since the game says no more until it is called.
 * @param {Partial<SpokenLine> & {text: string}} speech @param {() => void} [done] */
export function say({ text, sound, pan = 0, urgent }, done) {
  if (sound) play(sound, pan).catch(() => sounds.delete(sound));
  const afterwards = speaking?.done;
  if (!player.speaks) announce(text, urgent);
  else if (speaking && !done) speaking.done = () => speak(text, afterwards);
  else speak(text, done, urgent);
}

/** Says and shows why nothing was sent. @param {string} text */
export function refuse(text, { keepsReply = false } = {}) {
  say({ text, sound: "unclear" });
  reply(text, keepsReply);
  return false;
}

export function hush() {
  speaking?.timers.forEach(clearTimeout);
  if (speaking) speechSynthesis.cancel();
  speaking = null;
}

/** @param {string} text */
function announce(text, urgent = false) {
  if (!text) return;
  const line = make("p", "", text);
  element(urgent ? "urgent" : "polite").append(line);
  setTimeout(() => line.remove(), LIVE_MS);
}

/** @param {string} text @param {() => void} [done] */
function speak(text, done = () => {}, urgent = false) {
  hush();
  if (!text) return done();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en";
  utterance.rate = player.preferences?.rate ?? 1;
  utterance.volume = player.preferences?.speech_volume ?? 1;
  /** @param {string} [whyUnheard] */
  const finish = (whyUnheard) => {
    if (speaking !== mine) return;
    mine.timers.forEach(clearTimeout);
    speaking = null;
    if (whyUnheard) fallBack(text, urgent, whyUnheard);
    else hasSpoken = true;
    mine.done();
  };
  let hasStarted = false;
  // Until it is touched, an iPhone drops speech without any event.
  const isDropped = () => !hasSpoken && !speechSynthesis.speaking && !speechSynthesis.pending;
  const timers = [
    setTimeout(() => isDropped() && finish(NEEDS_A_TOUCH), DROPPED_MS),
    // Firefox with no voice sends no event either, and claims to be speaking.
    setTimeout(() => hasStarted || finish(NO_VOICE), excuse === NO_VOICE ? DROPPED_MS : START_MS),
    // Some browsers never report the end of the speech, so a generous estimate stands in for it.
    setTimeout(finish, START_MS + (150 * text.length) / utterance.rate, ""),
  ];
  const mine = { text, done, timers };
  speaking = mine;
  utterance.onstart = () => ([hasStarted, hasSpoken, excuse] = [true, true, ""]);
  utterance.onend = () => finish();
  utterance.onerror = ({ error }) => finish(EXCUSES[error] ?? NO_VOICE);
  speechSynthesis.speak(utterance);
}

/** Gives a screen reader what the voice did not say, and tells the player why, once.
 * @param {string} text @param {boolean} urgent @param {string} why */
function fallBack(text, urgent, why) {
  if (!text.trim()) return;
  if (why === NEEDS_A_TOUCH) missed = [...missed, text].slice(-MOST_MISSED);
  announce(text, urgent);
  if (why === excuse) return;
  excuse = why;
  announce(why);
  reply(why);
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

/** A browser makes no sound until the page has been touched. An iPhone also wants its first speech
 * to be asked for during the touch itself, so the voice says a blank if it has nothing to say. */
function unlock() {
  // Without this, an iPhone's silent switch mutes the sounds.
  if ("audioSession" in navigator)
    Object.assign(navigator.audioSession ?? {}, { type: "playback" });
  audio ??= new AudioContext();
  audio.resume();
  if (!player.speaks || hasSpoken) return;
  const text = [...missed.splice(0), speaking?.text].join(" ").trim();
  speak(text || " ", speaking?.done);
}

for (const touch of ["touchend", "click", "keyup"]) addEventListener(touch, unlock, true);

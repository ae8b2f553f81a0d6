/** Keeps what the player has typed in its field until the game has taken it. */

import { field } from "./dom.js";

const FIELDS = ["command", "number", "message"];
const LONGEST_SENT = 1000; // This is still long enough for the game to refuse it as too long.

/** @typedef {{texts: Record<string, string>, sent: (SentLine & {id: string})[],
 *   focus: string}} Drafts */

/** @type {Drafts["sent"]} */
let sent = []; // These are still in their fields, and wait for a receipt.
let lastNumber = 0;

/** Gives a field's text, less what is already on its way. @param {string} id */
export function unsent(id) {
  const lines = sent.filter((line) => line.id === id);
  const rest = lines.reduce((text, line) => text.replace(line.text, ""), field(id).value);
  return rest.trim().slice(0, LONGEST_SENT);
}

/** Notes that `text` is on its way, and gives it a number. That comes from the clock, so that it
 * is higher than any that this seat has used, even in another tab.
 * @param {string} id @param {string} text */
export function numbered(id, text) {
  lastNumber = Math.max(lastNumber + 1, Date.now());
  sent.push({ number: lastNumber, id, text });
  return lastNumber;
}

export const unanswered = () => sent;

/** @param {Receipt} receipt */
export function settle({ number, taken }) {
  const line = sent.find((each) => each.number === number);
  sent = sent.filter((each) => each !== line);
  if (line && taken) field(line.id).value = field(line.id).value.replace(line.text, "").trimStart();
}

/** @returns {Drafts} */
export function drafts() {
  const texts = FIELDS.map((id) => [id, field(id).value.slice(0, LONGEST_SENT)]);
  const focus = FIELDS.find((id) => field(id) === document.activeElement) ?? "";
  return { texts: Object.fromEntries(texts), sent, focus };
}

/** @param {Drafts} [saved] */
export function restore(saved) {
  for (const id of FIELDS) field(id).value = saved?.texts[id] ?? "";
  sent = saved?.sent ?? [];
}

// A line that the player has typed over or erased is gone, so its receipt must not touch the rest.
for (const id of FIELDS) {
  const box = field(id);
  box.addEventListener("beforeinput", () => {
    const replacesAll = box.selectionStart === 0 && box.selectionEnd === box.value.length;
    if (replacesAll) sent = sent.filter((line) => line.id !== id);
  });
  box.addEventListener("input", () => {
    sent = sent.filter((line) => line.id !== id || box.value.includes(line.text));
  });
}

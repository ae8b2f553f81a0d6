/** Sends typed lines, and keeps each in its field until the game has taken it. */

import { element, field, onSubmit } from "./dom.js";
import { now } from "./table.js";

const FIELDS = ["command", "number", "message"];
const LONGEST_SENT = 1000; // This is still long enough for the game to refuse it as too long.

/** @typedef {{texts: Record<string, string>, sent: (SentLine & {id: string})[],
 *   began: number | null, focus: string}} Drafts */

/** @type {Drafts["sent"]} */
let sent = []; // These are still in their fields, and wait for a receipt.
/** @type {Drafts["began"]} */
let began = null; // The moment that was on show when the player began the command in its field.
let lastNumber = 0;

/** @param {(line: Command | Chat, id: string) => void} send */
export function listenToTyping(send) {
  for (const id of FIELDS) {
    const box = field(id);
    // A line that the player has typed over or erased is gone, so its receipt must erase nothing.
    box.addEventListener("beforeinput", () => {
      if (isAllSelected(box)) sent = sent.filter((line) => line.id !== id);
    });
    box.addEventListener("input", () => {
      sent = sent.filter((line) => line.id !== id || box.value.includes(line.text));
    });
    onSubmit(box.form, () => {
      // A total is erased when another sum is asked, so it is always for the sum on show.
      const [text, moment] = [unsent(id), id === "command" ? (began ?? now()) : now()];
      if (id === "command") began = null; // If the text stays, sending it again is a new request.
      if (!box.value.trim()) return;
      send(id === "message" ? { type: "chat", text } : { type: "command", text, moment }, id);
    });
  }
  noteWhenCommandsBegin();
  // Many phones have no minus on their number keys.
  element("minus").onclick = () => {
    const box = field("number");
    box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

/** A command begins in an empty field, or when it takes the place of what was there. */
function noteWhenCommandsBegin() {
  const box = field("command");
  let before = "";
  /** A keyboard selects a word itself in order to correct or compose it, which begins nothing.
   * @param {Event} event */
  function editing(event) {
    const isKeyboards = event instanceof InputEvent && /Composition|Replace/.test(event.inputType);
    before = unsent("command");
    if (isAllSelected(box) && !isKeyboards) began = now();
  }
  box.addEventListener("beforeinput", editing);
  box.addEventListener("compositionstart", editing);
  box.addEventListener("input", () => {
    if (began === null || !isEditOf(before, unsent("command"))) began = now();
    before = unsent("command");
  });
}

/** @param {HTMLInputElement} box */
const isAllSelected = (box) => box.selectionStart === 0 && box.selectionEnd === box.value.length;

/** Whether at least half of the old letters are still there, as after a correction.
 * @param {string} old @param {string} text */
function isEditOf(old, text) {
  const kept = [...old.toLowerCase()].filter((letter) => text.toLowerCase().includes(letter));
  return old !== "" && 2 * kept.length >= old.length;
}

/** Gives a field's text, less what is already on its way. @param {string} id */
function unsent(id) {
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
  return { texts: Object.fromEntries(texts), sent, began, focus };
}

/** @param {Drafts} [saved] */
export function restore(saved) {
  for (const id of FIELDS) field(id).value = saved?.texts[id] ?? "";
  [sent, began] = [saved?.sent ?? [], saved?.began ?? null];
}

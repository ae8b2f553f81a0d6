/** Sends taps and typed lines. Each carries the moment that was on show when the player began it,
 * so that the game can refuse one that was meant for an earlier screen. */

import { judge, noteTap } from "./aim.js";
import { element, field, onSubmit } from "./dom.js";
import { unsent } from "./drafts.js";
import { say } from "./narrator.js";
import { expectReplyAt, reply } from "./reply.js";
import { shown } from "./table.js";

const UNSEEN = 0; // No screen has this moment, so the game takes only what is harmless with it.
const EXCUSES = {
  repeat: "",
  impatient: "That is still on its way.",
  stray: "The screen changed before you finished, so nothing was done.",
};

/** @typedef {(line: Command | Chat, id?: string) => boolean} Send Returns whether it was sent. */

const now = () => shown?.moment ?? UNSEEN;

/** @param {Event} event */
const buttonOf = ({ target }) =>
  target instanceof Element ? target.closest("button, [role=switch]") : null;

/** @param {Send} send */
export function listen(send) {
  listenToTaps(send);
  listenToField("say", "command", send);
  listenToField("sum", "number", send);
  listenToField("chat", "message", send);
  // Many phones have no minus on their number keys.
  element("minus").onclick = () => {
    const box = field("number");
    box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

/** @param {string} text */
function refuse(text) {
  if (!text) return;
  say({ text, sound: "unclear" });
  reply(text);
}

/** @param {Send} send */
function listenToTaps(send) {
  /** @type {{button: Element | null, moment: number, at: number} | null} */
  let press = null;
  let lastMoment = UNSEEN;

  /** @param {Event} event */
  function pressed(event) {
    const isHeld = event instanceof KeyboardEvent && event.repeat && event.key !== "Tab";
    if (isHeld && buttonOf(event)) event.preventDefault();
    else press = { button: buttonOf(event), moment: now(), at: event.timeStamp };
  }

  /** A screen reader may click without pressing first. The click's own moment then counts.
   * @param {MouseEvent} event */
  function clicked(event) {
    const button = buttonOf(event);
    const began = press?.button === button ? press : { moment: now(), at: event.timeStamp };
    press = null;
    if (!(button instanceof HTMLElement)) return;
    const control = /** @type {HTMLElement} */ (button.closest("#game form, label") ?? button);
    const isEnterInAField = !event.detail && button.matches("[type=submit]");
    if (isEnterInAField) return expectReplyAt(control);
    const text = button.dataset.command;
    const verdict = judge(event, button, began.at);
    if (verdict === "repeat" || verdict === "impatient" || (verdict === "stray" && !text)) {
      event.preventDefault();
      event.stopPropagation();
      return refuse(EXCUSES[verdict]);
    }
    expectReplyAt(control);
    if (text) button.focus({ preventScroll: true }); // Safari does not focus a clicked button.
    // A hasty tap keeps the moment of the one before, so it can't answer what appeared in between.
    if (verdict !== "hasty" || !lastMoment) lastMoment = began.moment;
    const moment = verdict === "stray" ? UNSEEN : lastMoment;
    noteTap(button, began.at, text ? send({ type: "command", text, moment }) : false);
  }

  addEventListener("pointerdown", pressed, true);
  addEventListener("keydown", pressed, true);
  addEventListener("click", clicked, true);
}

/** A line begins in an empty field, or when it takes the place of all that was there.
 * @param {string} form @param {string} id @param {Send} send */
function listenToField(form, id, send) {
  const box = field(id);
  /** @type {number | null} */
  let began = UNSEEN; // Text that an earlier page left in the field was not begun on this one.
  let before = "";

  /** A keyboard selects a word itself in order to correct or compose it, which begins nothing.
   * @param {Event} event */
  function editing(event) {
    before = unsent(id);
    const isAllSelected = box.selectionStart === 0 && box.selectionEnd === box.value.length;
    const isKeyboards = event instanceof InputEvent && /Composition|Replace/.test(event.inputType);
    if (isAllSelected && !isKeyboards) began = now();
  }

  box.addEventListener("beforeinput", editing);
  box.addEventListener("compositionstart", editing);
  box.addEventListener("input", () => {
    if (began === null || !isEditOf(before, unsent(id))) began = now();
    before = unsent(id);
  });
  onSubmit(form, () => {
    // A total is erased when another sum is asked, so it is always for the sum on show.
    const [text, moment] = [unsent(id), id === "number" ? now() : (began ?? now())];
    if (!box.value.trim()) return;
    send(id === "message" ? { type: "chat", text } : { type: "command", text, moment }, id);
    [began, before] = [null, ""]; // If the text stays, sending it again is a new request.
  });
}

/** Whether at least half of the old letters are still there, as after a correction.
 * @param {string} old @param {string} text */
function isEditOf(old, text) {
  const kept = [...old.toLowerCase()].filter((letter) => text.toLowerCase().includes(letter));
  return old !== "" && 2 * kept.length >= old.length;
}

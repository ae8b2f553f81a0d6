/** Sends taps and typed lines. Each carries the moment that was on show when the player began it,
 * so that the game can refuse one that was meant for an earlier turn or question. */

import { element, field, onSubmit } from "./dom.js";
import { shown } from "./table.js";

const DOUBLE_TAP_MS = 400;
const LONGEST_SENT = 1000; // This is still long enough for the game to refuse it as too long.

const now = () => shown?.moment ?? 0;

/** @param {Event} event */
const buttonOf = ({ target }) =>
  target instanceof Element ? target.closest("[data-command]") : null;

/** @param {(message: Input) => boolean | undefined} send Returns whether it was sent. */
export function listen(send) {
  /** @type {{button: Element | null, moment: number} | null} */
  let press = null;
  let last = { moment: 0, at: -DOUBLE_TAP_MS };

  /** @param {Event} event */
  function pressed(event) {
    const isHeld = event instanceof KeyboardEvent && event.repeat;
    if (isHeld && buttonOf(event)) event.preventDefault();
    else press = { button: buttonOf(event), moment: now() };
  }

  /** A screen reader may click without pressing first. The click's own moment then counts.
   * @param {Event} event */
  function clicked(event) {
    const button = buttonOf(event);
    let moment = press && press.button === button ? press.moment : now();
    press = null;
    if (!(button instanceof HTMLElement)) return;
    button.focus({ preventScroll: true }); // Safari does not focus a clicked button by itself.
    // The second tap of a double tap keeps the moment of the first. Otherwise it could play a card,
    // or answer a question, that appeared between the two.
    if (event.timeStamp - last.at < DOUBLE_TAP_MS) moment = last.moment;
    else last = { moment, at: event.timeStamp };
    send({ type: "command", text: button.getAttribute("data-command") ?? "", moment });
  }

  /** @param {string} form @param {string} id @param {(text: string, moment: number) => Input} as */
  function typed(form, id, as) {
    const box = field(id);
    /** @type {number | null} */
    let began = null;
    box.addEventListener("beforeinput", () => {
      if (!box.value) began = now();
    });
    onSubmit(form, () => {
      const text = box.value.trim().slice(0, LONGEST_SENT);
      if (text && send(as(text, began ?? now()))) [box.value, began] = ["", null];
    });
  }

  element("game").addEventListener("pointerdown", pressed);
  element("game").addEventListener("keydown", pressed);
  element("game").addEventListener("click", clicked);
  typed("say", "command", (text, moment) => ({ type: "command", text, moment }));
  typed("sum", "number", (text, moment) => ({ type: "command", text, moment }));
  typed("chat", "message", (text) => ({ type: "chat", text }));
}
